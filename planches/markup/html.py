"""HTML and comments. What only looks like HTML stays text: `x<y et z>w`, `<nom>`."""

import re
from html import unescape
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown

from planches.markup.inline import Inline, Passage, Read
from planches.markup.lines import LineProcessor, Lines, blank
from planches.markup.verbatim import RAW, last_line

_BLOCKS = """address article aside blockquote canvas caption center col colgroup dd details dialog
    div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr iframe legend li
    nav noscript object ol p section summary table tbody td tfoot th thead tr ul video""".split()
_ELEMENTS = {
    *_BLOCKS,
    *"""a abbr audio b bdi big br button cite code del dfn em font i img input ins kbd label mark
    meter optgroup option output picture progress q rp rt ruby s samp select small source span
    strike strong sub sup time tt u var wbr""".split(),
}
_NEED_AN_END = (*RAW.split("|"), "code", "kbd")
_FLAGS = """allowfullscreen alt async autoplay checked controls defer disabled download hidden loop
    markdown multiple muted nowrap open playsinline readonly required reversed selected""".split()
_ATTRIBUTE = re.compile(
    r"""\s++([a-zA-Z_:][\w:.-]*+)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>`]++)))?"""
)
_TAG = re.compile(
    rf"<(?P<slash>/?)(?P<name>[a-zA-Z][\w:-]*+)(?P<attributes>(?:{_ATTRIBUTE.pattern})*+)\s*+/?>"
)
_ADDRESSES = ("href", "xlink:href", "src", "srcset", "poster", "data")
_REMOTE_STYLE = re.compile(r"""(?:url\(|@import)\s*+["']?((?:https?:)?//[^\s"')]+)""")
_STRUCTURE = re.compile(r" *(?:///|#{1,6} |```|~~~|\[\^[^\]\s]+\]:)")


class Html(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(HtmlBlock(md.parser), "html_block", 60)
        md.inlinePatterns.register(Comment(md), "comment", 91)
        md.inlinePatterns.register(Tag(md), "html", 90)


def uncommented(line: str) -> str:
    """A line less the comment that ends it."""
    line = line.rstrip()
    before, opening, rest = line.rpartition("<!--")
    return before.rstrip() if opening and rest.find("-->") == len(rest) - 3 >= 0 else line


class HtmlBlock(LineProcessor):
    """As on GitHub, Markdown resumes after a blank line. Formulas and values work throughout."""

    START = re.compile(
        rf" {{0,3}}<(?:(!--|(?i:script|style|pre)(?![\w-]))|/?(?i:{'|'.join(_BLOCKS)})(?![^\s/>]))"
    )

    def interrupts(self, lines: Lines, index: int, start: re.Match[str]) -> bool:
        if start[1] != "!--":
            return True
        # A sentence may go on after a comment.
        last = last_line(lines, index, lambda *_: False)
        ended = lines.read(last)[0].partition("-->")
        return bool(ended[1]) and not uncommented(ended[2]).strip()

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> bool:
        if not self.interrupts(lines, lines.cursor.at, start):
            return False
        element = lines.add(parent, "#html")
        text: list[str] = []
        while not text or not (
            start[1] or not lines or blank(lines[0]) or _STRUCTURE.match(lines[0])
        ):
            last = last_line(lines, lines.cursor.at, self.interrupted)
            text += [lines.take() for _ in range(lines.cursor.at, last + 1)]
        element.text = "\n".join(text)
        return True


class Comment(Inline):
    START = "<!--"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        end = passage.ahead.find("-->", start.start() + 2)
        return ("", end + 3) if end >= 0 else None


class Tag(Inline):
    START = "</?[a-zA-Z]"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        tag = _TAG.match(passage.text, start.start())
        if not tag:
            return None
        name = tag["name"].lower()
        if tag["slash"]:
            is_html = name in _ELEMENTS or passage.elements.get(name, "-" in name)
            if name == "a":
                passage.elements["a"] = False
            return (tag[0], tag.end()) if is_html else None
        if name in _NEED_AN_END:
            end = passage.ahead.find(f"</{name}>", tag.end())
            if end >= 0 and name not in _ELEMENTS:
                end += len(f"</{name}>")
                return passage.keep(_raw(passage, tag, end)), end
            if end < 0 and not tag["attributes"]:  # "la balise <script>"
                return None
            if end < 0 and not tag[0].endswith("/>"):
                return passage.refuse(f"this <{name}> is never closed", tag.start()), tag.end()
        passage.elements[name] = _is_html(name, tag["attributes"])
        if not passage.elements[name]:
            return None
        html = _addressed(passage, tag)
        # Typography finds the end of a tag at its first >.
        return passage.keep(html) if ">" in tag[0][:-1] else html, tag.end()


def _is_html(name: str, attributes: str) -> bool:
    pairs = list(_ATTRIBUTE.finditer(attributes))
    if any(pair[2] is not None or pair[3] is not None for pair in pairs):  # a quoted value
        return True
    words = [pair[1].lower() for pair in pairs if not pair[4]]
    plausible = all(word in _FLAGS or "-" in word for word in words)
    return plausible and (name in _ELEMENTS or len(words) < len(pairs))


def _raw(passage: Passage, opening: re.Match[str], end: int) -> str:
    """An element whose content is not Markdown."""
    text, name = passage.text, opening["name"].lower()
    parts, at = [_addressed(passage, opening)], opening.end()
    # A script's own text is not HTML, whatever it looks like.
    if name in ("svg", "math", "pre"):
        for tag in _TAG.finditer(text, at, end):
            parts += text[at : tag.start()], _addressed(passage, tag)
            at = tag.end()
    remote = _remote(passage, opening.end(), end) if name in ("style", "svg") else ""
    return "".join(parts) + text[at:end] + remote


def _addressed(passage: Passage, tag: re.Match[str]) -> str:
    """The tag, with a slot for each link, image and id."""
    offset, remote = tag.start(), []

    def attribute(pair: re.Match[str]) -> str:
        name, at = pair[1].lower(), offset + pair.start(1)
        if name == "style":
            remote.append(_remote(passage, at, offset + pair.end()))
        if pair.lastindex == 1 or name not in (*_ADDRESSES, "id"):
            return pair[0]
        kind = "id" if name == "id" else "link" if tag["name"].lower() == "a" else "asset"
        slot = passage.slot(kind, unescape(pair[2] or pair[3] or pair[4] or ""), at)
        return f'{tag[0][pair.start() : pair.end(1)]}="{slot}"'

    return _ATTRIBUTE.sub(attribute, tag[0]) + "".join(remote)


def _remote(passage: Passage, start: int, end: int) -> str:
    """Slots, which will be refused, for what a style would fetch."""
    found = _REMOTE_STYLE.finditer(passage.text, start, end)
    return "".join(passage.slot("asset", url[1], url.start()) for url in found)
