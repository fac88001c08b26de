"""Links, images, and words in brackets that take a colour or make a claim."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from planches.markup.emphasis import pair
from planches.markup.inline import Bracket, Inline, Passage, ProseInline, Read
from planches.markup.lines import LineProcessor, Lines, Located
from planches.markup.maths import plain_text
from planches.markup.tree import ATTRIBUTE, ATTRIBUTES, TOKEN, Piece, mistake, tokenless

_LONGEST_LABEL = 999
_TITLE = r"""(?P<title>"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|\((?:\\.|[^()\\])*+\))"""
_BARE = r"(?:\\[()]|[^\s()]|\((?:[^\s()]|\([^\s()]*+\))*+\))"
_DESTINATION = re.compile(
    rf"\(\s*+(?:<(?P<enclosed>[^<>\n]*+)>|(?P<bare>{_BARE}*+"
    # CommonMark allows no space here, but the name of a file is plainly one.
    rf"(?:(?: {_BARE}++){{1,20}}?(?<=\w)(?=\s*+\)|\s++[\"']))??))(?:\s++{_TITLE})?\s*+\)",
    re.DOTALL,
)
_FILE = re.compile(r"\.[a-zA-Z]\w{1,7}(?:#|$)")
_LABEL = re.compile(r"\[((?:\\.|[^\[\]\\])*+)\]")
_TERM = re.compile(r"\{([\w.-]+)\}")
_OWN_LINE_TITLE = re.compile(rf" *{_TITLE} *$")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w+;")
_ADDRESS = re.compile(r"""(?:[^\s<>()\[\]`"«»]|\([^\s<>()]*+\)|\[[^\s<>\[\]]*+\])++""")
_ATTRIBUTES = re.compile(ATTRIBUTES)
_LENGTH = re.compile(r"(\d*\.?\d+)(%|px|cm|mm|in|pt|r?em)?")
_MARGINS = {"left": "0 auto", "center": "auto", "right": "auto 0"}


class Links(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(Definition(md.parser), "reference", 15)
        md.inlinePatterns.register(Opening(md), "bracket", 161)
        md.inlinePatterns.register(Closing(md), "link", 160)
        md.inlinePatterns.register(Enclosed(md), "autolink", 120)
        md.inlinePatterns.register(BareAddress(md), "bare_address", 85)
        md.inlinePatterns.register(BareMail(md), "bare_mail", 84)
        md.treeprocessors.register(Definitions(md), "definitions", 15)


def _literal(typed: str) -> str:
    return _ESCAPED.sub(lambda found: found[1] or tokenless(unescape(found[0])), typed)


def _key(label: str) -> str:
    return " ".join(label.split()).casefold()


class Definition(LineProcessor):
    """`[label]: address "title"`, where the address and the title may each be on the next line."""

    START = re.compile(r" {0,3}\[(?![\^@])((?:\\.|[^\[\]\\])++)\]: *+")
    _REST = re.compile(rf" *+(?:<(?P<enclosed>[^<>]*+)>|(?P<bare>\S++))(?: ++{_TITLE})? *$")

    def interrupts(self, lines: Lines, index: int, start: re.Match[str]) -> bool:
        return bool(self._REST.match(start.string, start.end()))

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> bool:
        below = start.end() == len(start.string) and not self.interrupted(
            lines, lines.cursor.at + 1
        )
        rest = self._REST.match(lines[1] if below else start.string[start.end() :])
        if not rest or not (label := _key(start[1])):
            return False
        element = lines.add(parent, "#definition", label=label)
        element.line += below
        lines.cursor.at += 1 + below
        title = rest["title"] or ""
        if not title and lines and (own := _OWN_LINE_TITLE.match(lines[0])):
            title = own["title"]
            lines.take()
        self.parser.md.references.setdefault(label, (rest["bare"] or rest["enclosed"], title[1:-1]))
        return True


class Definitions(Treeprocessor):
    """Places a wrong address where it is defined, and refuses prose that reads as a definition."""

    def run(self, root: Element) -> None:
        if not self.md.references:
            return
        elements = [element for element in root.iter() if isinstance(element, Located)]
        defined = {e.attrib["label"]: e for e in elements[::-1] if e.tag == "#definition"}
        unused = set(defined)
        for element in elements:
            if element.piece:
                slots = [slot.copy() for slot in element.piece.slots]
                for slot in slots:
                    if slot["kind"] in ("link", "asset") and slot["text"]:
                        slot["line"] = defined[slot["text"]].line - element.line
                        unused.discard(slot["text"])
                element.piece = Piece(element.piece.html, slots)
        for label in unused:
            if re.fullmatch(r"[\w'’-]+[.!?]?", self.md.references[label][0]):
                cause = f"this defines the link [{label}], which nothing uses: for text, write \\["
                defined[label].piece = Piece("", [mistake(cause)])


class Opening(Inline):
    START = r"!\[(?!\^|-?@)|\["

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        bracket = Bracket(start[0] == "![", start.end(), len(passage.parts), len(passage.runs))
        passage.brackets.append(bracket)
        return start[0], start.end()


class Closing(Inline):
    START = r"\]"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        if not passage.brackets:
            return None
        bracket = passage.brackets.pop()
        words = passage.text[bracket.end : min(start.start(), bracket.end + _LONGEST_LABEL)]
        if words and (term := _TERM.match(passage.text, start.end())):
            _emphasise(passage, bracket)
            span = passage.slot("span", term[1], bracket.end - 1, " ".join(words.split()))
            passage.parts[bracket.part] = "!" * bracket.image + span
            return passage.slot("end", "", start.start()), term.end()
        if passage.tag == "#html" or (bracket.part < passage.linked and not bracket.image):
            return None
        target = self._target(passage.text, start.end(), words)
        if not target:
            return None
        address, title, label, end = target
        _emphasise(passage, bracket)
        while passage.unlinked and passage.unlinked[-1][0] > bracket.part:
            part, text = passage.unlinked.pop()
            passage.parts[part] = text
        kind = "asset" if bracket.image else "link"
        slot = passage.slot(kind, _literal(address), start.end(), label)
        title = title and f' title="{escape(_literal(title))}"'
        if bracket.image:
            description, refused = _description(passage, bracket)
            given = _ATTRIBUTES.match(passage.text, end)
            try:
                own = _image_attributes(given["attributes"] if given else "", passage, end)
            except ValueError as error:
                own, refused = {}, passage.refuse(str(error), end)
            alt, more = own.pop("alt", description), "".join(f' {k}="{v}"' for k, v in own.items())
            html = f'<img alt="{alt}" src="{slot}"{title}{more}>'
            return (passage.keep(html) if own else html) + refused, given.end() if given else end
        passage.parts[bracket.part], passage.linked = f'<a href="{slot}"{title}>', bracket.part
        return "</a>", end

    def _target(self, text: str, at: int, words: str) -> tuple[str, str, str, int] | None:
        """The address, the title, the label of their definition if any, and the link's end."""
        if found := _DESTINATION.match(text, at):
            bare = found["bare"] or ""
            if " " not in bare or _FILE.search(bare):
                return found["enclosed"] or bare, (found["title"] or "")[1:-1], "", found.end()
        named = _LABEL.match(text, at)
        label = _key((named and named[1]) or words)
        if self.md and label in self.md.references:
            address, title = self.md.references[label]
            return address, title or "", label, named.end() if named else at
        return None


def _emphasise(passage: Passage, bracket: Bracket) -> None:
    """Emphasis that starts between brackets ends there."""
    pair(passage.runs[bracket.runs :], passage.parts)
    del passage.runs[bracket.runs :]


def _description(passage: Passage, bracket: Bracket) -> tuple[str, str]:
    """Takes back an image's words as plain text, with errors for what cannot be text yet."""
    refused = []

    def words(found: re.Match[str]) -> str:
        kept = passage.kept[int(found[1])]
        if isinstance(kept, str) and not TOKEN.search(kept):
            return escape(plain_text(kept))
        cause = "an image's description holds no value, citation, footnote or colour"
        is_error = not isinstance(kept, str) and kept["kind"] == "error"
        refused.append(found[0] if is_error else passage.refuse(cause, bracket.end))
        return ""

    text = escape(plain_text("".join(passage.parts[bracket.part + 1 :])), quote=False)
    del passage.parts[bracket.part :]
    passage.linked = min(passage.linked, bracket.part)
    return TOKEN.sub(words, text).replace('"', "&quot;"), "".join(refused[:1])


def _image_attributes(typed: str, passage: Passage, at: int) -> dict[str, str]:
    """Those of Pandoc and Quarto, as HTML's."""
    html, style = {}, []
    for found in ATTRIBUTE.finditer(typed):
        key, value = found[1], (found[2] or "").strip("\"'")
        length = _LENGTH.fullmatch(value)
        if found[0][0] == "#":
            html["id"] = passage.slot("id", found[0][1:], at)
        elif key in ("alt", "fig-alt"):
            html["alt"] = escape(value)
        elif key == "width" and length:
            style.append(f"width:{length[1]}{length[2] or 'px'}")
        elif key == "height" and length and length[2] != "%":
            style.append(f"height:{length[1]}{length[2] or 'px'};object-fit:contain")
        elif key == "fig-align" and value in _MARGINS:
            style.append(f"display:block;margin-inline:{_MARGINS[value]}")
        else:
            known = '#label, width=50%, height=4cm, fig-align=left and fig-alt="…"'
            raise ValueError(f"an image takes attributes like {known}, not '{found[0]}'")
    return html | ({"style": ";".join(style)} if style else {})


def _automatic(passage: Passage, start: re.Match[str], address: str, shown: str) -> str:
    text = passage.keep(escape(shown, quote=False))
    passage.unlinked.append((len(passage.parts), text))
    return f'<a href="{passage.slot("link", address, start.start())}">{text}</a>'


class Enclosed(ProseInline):
    START = r"<(?:([a-zA-Z][a-zA-Z0-9+.-]{1,31}:[^\s<>]++)|([\w.+-]++@[\w.-]++))>"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        address = start[1] or f"mailto:{start[2]}"
        return _automatic(passage, start, address, start[0][1:-1]), start.end()


class BareAddress(ProseInline):
    START = r"(?<![^\W_])(?<![/.@])(?:https?://|ftps?://|(www\.))(?=[^\W_])"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        found = _ADDRESS.match(passage.text, start.start())
        shown = found[0].rstrip("?!.,:;*_~'…") if found else ""
        end = start.start() + len(shown)
        if passage.elements.get("a"):
            return passage.keep(escape(shown)), end
        return _automatic(passage, start, "http://" * bool(start[1]) + shown, shown), end


class BareMail(ProseInline):
    START = r"(?<![^\W_])(?<![-+./@])[^\W_][\w.+-]{0,63}+@(?:[\w-]{1,63}+\.){1,8}[a-zA-Z]{2,63}"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        if passage.elements.get("a"):
            return start[0], start.end()
        return _automatic(passage, start, f"mailto:{start[0]}", start[0]), start.end()
