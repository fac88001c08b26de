"""Splits a page into front matter, headings, blocks, footnotes and runs of prose."""

import re
import textwrap
import unicodedata
from html import escape

from planches.markup.lists import ITEM
from planches.markup.prose import CODE, convert
from planches.markup.tree import Document, Mark, Node, Piece

Runs = dict[str, Piece]

_COMMENT = re.compile(CODE + r"|(?P<comment><!--[\s\S]*?-->)", re.MULTILINE)
_FRONT = re.compile(r"\A\s*?^--- *\n((?:.*\n)*?)(?:---|\.\.\.) *$", re.MULTILINE)
_SETTING = re.compile(r"([\w-]+)\s*:\s*(.*)")
_FENCE = re.compile(r" *(`{3,}|~{3,})([^`]*)$")
_OPEN = re.compile(r" */{3,}\s*([^\s|/]+)\s*(?:\|\s*)?(.*)")
_CLOSE = re.compile(r" */{3,}$")
_HEADING = re.compile(r" {0,3}(#(?=\s)|#{2,6}(?!#))\s*(\S.*?)(?:\s+#+)?$")
_ANCHOR = re.compile(r"\s*\{:?\s*#([^\s{}]+)\s*\}$")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,})$")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\]\s?:\s*(.*)")
_LINK = re.compile(r"^ {0,3}\[[^\]^]+\]: +\S+.*$", re.MULTILINE)
_FOREIGN = re.compile(r" *(?::::+|!!!) *\{?\.?([a-z][\w-]*)")
# Read whole, whatever their lines look like.
_UNBROKEN = re.compile(r" *(?:(\$\$)|<(script|style|svg|pre)\b)")
_WRAPPER = re.compile(r"</?(?:details|summary|div|center|section|figure)\b.*>$")


def parse(source: str, file: str, earlier: Runs) -> tuple[Document, Runs]:
    """The page, and its converted runs of prose: given back as `earlier`, they are not redone.

    Never raises: a mistake becomes an `error` mark, reported with all the others.
    """
    # The private-use characters that stand for marks cannot come from the author.
    source = re.sub("[\0\ue000-\ue003]", "\ufffd", source).expandtabs(4)
    source = unicodedata.normalize("NFC", source)
    reader = _Reader(file, "\n".join(_LINK.findall(source)), earlier)
    meta = {}
    if front := _FRONT.match(source):
        meta = reader.front_matter(front[1], source.count("\n", 0, front.start(1)) + 1)
        source = _blank(front[0]) + source[front.end() :]
    elif re.match(r"\s*--- *\n[\w-]+\s*:", source):
        reader.error(1, "the front matter is never closed: add a line with ---")
    if "<!--" in source:
        source = _COMMENT.sub(lambda m: _blank(m[0]) if m["comment"] else m[0], source)
    reader.read(source.split("\n"))
    return {"meta": meta, "nodes": reader.top}, reader.runs


def _blank(text: str) -> str:
    """Removes `text` but keeps later line numbers right."""
    return "\n" * text.count("\n")


class _Reader:
    def __init__(self, file: str, links: str, earlier: Runs) -> None:
        self.file, self.links, self.earlier = file, links, earlier
        self.runs: Runs = {}
        self.top: list[Node] = []
        self.open: list[Node] = []
        self.run: list[str] = []
        self.start = 1

    def add(self, kind: str, line: int, html: str, marks: list[Mark], arg: str = "") -> Node:
        node: Node = {
            "kind": kind,
            "file": self.file,
            "line": line,
            "arg": arg,
            "level": 0,
            "html": html,
            "marks": marks,
            "children": [],
        }
        (self.open[-1]["children"] if self.open else self.top).append(node)
        return node

    def convert(self, text: str, inline: bool = False) -> Piece:
        key = f"{inline:d}{self.links}\0{text}"
        self.runs[key] = Piece(*self.earlier.get(key) or convert(text, self.links, inline))
        return self.runs[key]

    def error(self, line: int, cause: str) -> None:
        self.add("#text", line, "", [{"kind": "error", "target": cause, "line": 0, "text": ""}])

    def flush(self) -> None:
        text, self.run = "\n".join(self.run), []
        if text.strip():
            skipped = len(text) - len(text.lstrip("\n"))
            self.add("#text", self.start + skipped, *self.convert(text.strip("\n")))

    def front_matter(self, text: str, first: int) -> dict[str, tuple[str, int]]:
        """`key: value` lines. This is not YAML, which would refuse the colon in a French title."""
        meta: dict[str, tuple[str, int]] = {}
        key = ""
        for number, line in enumerate(text.split("\n"), first):
            if setting := _SETTING.match(line):
                key = setting[1]
                meta[key] = re.sub(r"^[>|]-?$", "", setting[2].strip()), number
            elif key and re.match(r"\s+\S|- ", line):
                more = re.sub(r"^- ", ", ", line.strip())
                meta[key] = f"{meta[key][0]} {more}".strip(), meta[key][1]
            elif line.strip() and not line.startswith("#"):
                self.error(number, "front matter lines read 'key: value'")
        return {k: (re.sub(r"""^(["'])(.*)\1$""", r"\2", v), n) for k, (v, n) in meta.items()}

    def read(self, lines: list[str]) -> None:
        at = 0
        while at < len(lines):
            if not self.run:
                self.start = at + 1
            at = self.step(lines, at)
        self.flush()
        unclosed, self.open = self.open, []
        for block in unclosed:
            self.error(block["line"], f"the block '{block['kind']}' is never closed: add ///")

    def step(self, lines: list[str], at: int) -> int:
        """Read what starts at `lines[at]`, and return where the next thing starts."""
        line, end = lines[at].rstrip(), at + 1
        after_blank = not (self.run and self.run[-1].strip())
        underlined = (
            after_blank and line and _UNDERLINE.match("".join(lines[end : end + 1]).strip())
        )
        if fence := _FENCE.match(line):
            closing = re.compile(rf" *{fence[1]}+ *$")
            end = next((n + 1 for n in range(end, len(lines)) if closing.match(lines[n])), 0)
            if not end:
                self.error(at + 1, f"this code block is never closed: add {fence[1]}")
                return at + 1
            self.run += lines[at:end]
        elif opened := _OPEN.match(line):
            self.flush()
            title = self.convert(opened[2], True)
            self.open.append(self.add(opened[1], at + 1, *title, opened[2]))
            _unindent(lines, end)
        elif foreign := _FOREIGN.match(line):
            self.error(at + 1, f"a block opens with '/// {foreign[1]}' and closes with '///'")
        elif _CLOSE.match(line):
            self.flush()
            if self.open:
                self.open.pop()
            else:
                self.error(at + 1, "this /// closes no block")
        elif heading := _HEADING.match(line):
            self.heading(at + 1, len(heading[1]), heading[2])
        elif underlined and not ITEM.match(line):
            self.heading(at + 1, 1 if "=" in lines[end] else 2, line)
            end += 1
        elif note := _FOOTNOTE.match(line):
            self.flush()
            while end < len(lines) and _continues(lines[end]):
                end += 1
            end = _indented_until(lines, end)
            text = note[2] + "\n" + textwrap.dedent("\n".join(lines[at + 1 : end]))
            self.add("#footnote", at + 1, *self.convert(text), note[1])
        elif after_blank and line.startswith("    ") and not any(map(ITEM.match, self.run)):
            self.flush()
            end = _indented_until(lines, end)
            code = escape(textwrap.dedent("\n".join(lines[at:end])).strip("\n"))
            self.add("#text", at + 1, f'<pre class="scroll"><code>{code}</code></pre>', [])
        else:
            end = _unbroken_until(lines, at)
            self.run += lines[at:end]
            # As on GitHub, Markdown resumes inside HTML after a blank line.
            if _WRAPPER.match(line) and not "".join(lines[end : end + 1]).strip():
                self.flush()
        return end

    def heading(self, line: int, level: int, title: str) -> None:
        self.flush()
        anchor = _ANCHOR.search(title)
        piece = self.convert(_ANCHOR.sub("", title), True)
        self.add("#heading", line, *piece, anchor[1] if anchor else "")["level"] = level


def _unindent(lines: list[str], at: int) -> None:
    """Remove the margin of a block whose body is indented."""
    first = next((line for line in lines[at:] if line.strip()), "")
    margin = len(first) - len(first.lstrip(" "))
    while margin and at < len(lines) and not lines[at][:margin].strip():
        lines[at] = lines[at][margin:]
        at += 1


def _continues(line: str) -> bool:
    """Whether this is the next line of a wrapped footnote."""
    starts = (_FOOTNOTE, _OPEN, _CLOSE, _HEADING, _FENCE, _LINK)
    return bool(line[:1].strip()) and not any(start.match(line) for start in starts)


def _unbroken_until(lines: list[str], at: int) -> int:
    """The end of the displayed formula or the raw element that opens here; else of this line."""
    opened = _UNBROKEN.match(lines[at])
    closing = opened and (opened[1] or f"</{opened[2]}>")
    if opened and closing and closing not in lines[at][opened.end() :]:
        for number in range(at + 1, len(lines)):
            if closing in lines[number]:
                return number + 1
            if opened[1] and re.match(r" *///|#+ ", lines[number]):
                break
    return at + 1


def _indented_until(lines: list[str], at: int) -> int:
    return next((n for n in range(at, len(lines)) if lines[n][:2].strip()), len(lines))
