"""Converts a run of Markdown. Formulas, code and marks are set aside first, so that neither
Markdown nor French typography can touch them."""

import re
import textwrap
from html import escape, unescape

from markdown import Markdown

from planches.french import typeset
from planches.markup.lists import TABLE_RULE, regular_lists
from planches.markup.maths import mathml, plain_text
from planches.markup.tree import TOKEN, Mark, Piece, token

CODE = (
    r"(?P<fenced>^(?P<indent> *)(?P<fence>`{3,}|~{3,}) *(?P<language>[\w+#-]*)[^`\n]*\n"
    r"(?P<program>(?:.*\n)*?) *(?P=fence)[`~]* *$)"
    r"|(?<![`\\])(?P<ticks>`+)(?!`)(?P<code>(?:.|\n(?! *\n))+?)(?<!`)(?P=ticks)(?!`)"
)
_ELEMENTS = """a abbr aside audio b big blockquote br button caption center cite code col colgroup
    dd del details dfn div dl dt em figcaption figure font h[1-6] hr i iframe img input ins kbd
    label li mark ol p picture q s samp section small source span strong sub summary sup table
    tbody td tfoot th thead time tr u ul var video wbr""".split()
_SPECIAL = re.compile(
    CODE + r"|(?P<raw>(?i:<(?P<element>script|style|svg|math|pre)\b[\s\S]*?</(?P=element)>))"
    r"""|\]\((?P<destination>(?!<)(?:[^\s()]|\([^\s()]*\))+)(?=\)|\s+["'])"""
    r"|(?P<address>https?://[^\s<>)\]]+|<[a-zA-Z][\w-]*\s[^<>$]*=[^<>]*>|\]\(<|<\S+[:@][^\s<>]+>)"
    # What is not HTML stays text: x<y et z>w, <nom>, #1.
    rf"|(?P<literal><(?=/?[a-zA-Z])(?!(?i:/?(?:{'|'.join(_ELEMENTS)})(?: open| ?/)? *>))|^#(?=\w))"
    r"|\\(?P<escaped>[$@])|(?P<newline>(?<!\\)\\$(?=\n *\S))"
    r"|(?P<environment>^ *\\begin\{(?P<env>(?:equation|align|gather|multline)\*?)\}"
    r"[\s\S]+?\\end\{(?P=env)\})"
    r"|\$\$(?P<display>[\s\S]+?)\$\$|^ *\\\[(?P<bracketed>[\s\S]+?)\\\] *$"
    # As in Pandoc: no space just inside the dollars, and no digit just after.
    r"|\$(?P<inline>(?!\s)(?:\\.|[^$\\\n]|\n(?! *\n))+?)(?<!\s)\$(?!\d)|\\\((?P<round>.+?)\\\)"
    # With spaces inside, only what is plainly TeX: "de 5 $ à 10 $" is a price.
    r"|(?<!\d\s)(?<!\d)\$(?P<spaced>(?=[^$\n]*(?:\\[a-zA-Z]|[_^=]))(?!\d)[^$\n`]+)\$(?![\w\\])"
    r"|(?P<unclosed>\$\$)"
    r"|\[(?P<cite>-?@[\w-]+(?:,[^@;\]]*)?(?:\s*;\s*@[\w-]+(?:,[^@;\]]*)?)*)\](?!\()"
    r"|\[\^(?P<footnote>[^\]\s]+)\]"
    r"|(?P<span>\[(?=(?P<words>(?:[^\[\]]|\[[^\[\]]*\])+)\]\{(?P<name>[\w.-]+)\}))"
    r"|(?P<end>\]\{[\w.-]+\})"
    r"|(?<![\w/.@])@(?P<ref>[a-zA-Z][\w-]*(?<!-))",
    re.MULTILINE,
)
_TAG = re.compile(r"<(?P<name>[a-zA-Z][\w-]*)\s[^>]*>")
_ADDRESS = re.compile(
    r"""(?<=\s)(href|src|srcset|poster|data|id) *= *(?:"([^"]*)"|'([^']*)'|([^\s>]+))""",
    re.IGNORECASE,
)
_STYLED = re.compile(r"""<style\b.*?</style>|\bstyle=(?:"[^"]*"|'[^']*')""", re.DOTALL)
_REMOTE_STYLE = re.compile(r"""(?:url\(|@import)\s*["']?((?:https?:)?//[^\s"')]+)""")
_UNWRAPPED = ("<pre", "<script", "<style")
_DISPLAYED = ("display", "bracketed", "environment")
_LONG_FORMULA = 22  # characters; a longer inline formula may not fit a phone
_MARKDOWN = Markdown(
    extensions=["tables", "sane_lists", "pymdownx.magiclink", "pymdownx.tilde"],
    extension_configs={"pymdownx.tilde": {"subscript": False}},
    output_format="html",
)


def convert(text: str, links: str = "", inline: bool = False) -> Piece:
    """`links` holds the page's link definitions. With `inline`, the text is a title."""
    run = _Run(text)
    source = _SPECIAL.sub(run.set_aside, text) + run.overfull_rows()
    # A leading token keeps a title such as "1. Deux nuages" from becoming a list.
    source = run.keep("") + source if inline else regular_lists(source)
    html = _MARKDOWN.reset().convert(f"{source}\n\n{links}")
    if inline:
        html = html.removeprefix("<p>").removesuffix("</p>")
    html = re.sub(f"<p>({TOKEN.pattern})</p>", run.unwrap, run.addresses(html))
    html = typeset(re.sub(r"(?s)<table\b.*?</table>", r'<div class="scroll">\g<0></div>', html))
    # Browsers may break a line between a formula and the punctuation that touches it.
    html = re.sub(rf"(\(|\b\w+’)?{TOKEN.pattern}([.,)]+|[\u00a0\u202f][:;?!])?", run.restore, html)
    return Piece(html, run.marks)


class _Run:
    """Marks and finished HTML share one numbering of tokens; only the marks' tokens survive."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.marks: list[Mark] = []
        self.aside: list[str] = []
        self.spans = 0
        self.places: dict[str, int] = {}

    def keep(self, html: str) -> str:
        self.aside.append(html)
        return token(len(self.aside) - 1)

    def mark(self, kind: str, target: str, at: int, text: str = "") -> str:
        line = self.text.count("\n", 0, max(at, 0))
        self.marks.append({"kind": kind, "target": target, "line": line, "text": text})
        return self.keep(token(len(self.marks) - 1))

    def set_aside(self, found: re.Match[str]) -> str:
        at = found.start()
        if found["fenced"]:
            block = self.keep(highlighted(textwrap.dedent(found["program"]), found["language"]))
            return f"\n{found['indent']}{block}\n"
        if found["raw"]:
            # A script's own text is not HTML, whatever it looks like.
            end = found[0].index(">") + 1 if found["element"] == "script" else len(found[0])
            html = TOKEN.sub(lambda m: self.aside[int(m[1])], self.addresses(found[0][:end]))
            return self.keep(html + found[0][end:])
        if found["destination"]:  # Bare, an address would end at its first apostrophe.
            return f"](<{found['destination']}>"
        if found["literal"]:
            return self.keep(escape(found[0]))
        if found["newline"]:
            return "  "
        if found["address"]:
            return found[0]
        if code := found["code"]:
            if len(found["ticks"]) == 1 and re.match(r"=\s+[a-zA-Z]", code):
                return self.mark("value", code[1:].strip(), at)
            return self.keep(f"<code>{escape(code.strip())}</code>")
        if found["escaped"]:
            return self.keep(found["escaped"])
        for kind in (*_DISPLAYED, "inline", "round", "spaced"):
            if found[kind]:
                return self.formula(found[kind], kind in _DISPLAYED, found.start(kind))
        if found["unclosed"]:
            return self.mark("error", "this $$ is never closed", at)
        if found["span"]:
            self.spans += 1
            return self.mark("span", found["name"], at, " ".join(found["words"].split()))
        if found["end"]:
            self.spans -= (opened := self.spans > 0)
            return self.mark("end", "", at) if opened else found[0]
        kind = next(kind for kind in ("cite", "footnote", "ref") if found[kind])
        return self.mark(kind, found[kind], at)

    def formula(self, tex: str, display: bool, at: int) -> str:
        try:
            html = mathml(tex, display)
        except ValueError as error:
            return self.mark("error", error.args[1], at + error.args[0])
        if display:
            return self.keep(f'<span class="formula scroll">{html}</span>')
        long = len(plain_text(html)) > _LONG_FORMULA
        return self.keep(f'<span class="long scroll">{html}</span>' if long else html)

    def overfull_rows(self) -> str:
        """Errors for the rows of a table whose last cells Markdown would silently drop."""
        if "|" not in self.text:
            return ""
        errors, columns = "", 0
        bare = _SPECIAL.sub(lambda found: "x" + "\n" * found[0].count("\n"), self.text)
        for number, line in enumerate(bare.split("\n")):
            cells = len(re.split(r"(?<!\\)\|", line.strip().strip("| ")))
            columns = cells if TABLE_RULE.match(line) else columns if line.strip() else 0
            if 0 < columns < cells:
                errors += self.mark("error", f"this row has {cells} cells, not {columns}", 0)
                self.marks[-1]["line"] = number
        return errors

    def addresses(self, html: str) -> str:
        """Turn every link, image and id into a mark, whether typed in Markdown or in HTML."""

        def tag(found: re.Match[str]) -> str:
            def attribute(pair: re.Match[str]) -> str:
                target = unescape(pair[2] or pair[3] or pair[4] or "")
                kind = "link" if found["name"].lower() == "a" else "asset"
                kind = "id" if pair[1].lower() == "id" else kind
                return f'{pair[1]}="{self.mark(kind, target, self.place(target))}"'

            # A formula or a value cannot stand in an attribute, such as an image's description.
            return _ADDRESS.sub(attribute, TOKEN.sub(self.words, found[0]))

        remote = [url for style in _STYLED.findall(html) for url in _REMOTE_STYLE.findall(style)]
        refused = "".join(self.mark("asset", url, self.place(url)) for url in remote)
        return _TAG.sub(tag, html) + refused

    def place(self, address: str) -> int:
        """Where an address was typed: its next use as one, else wherever its text is."""
        typed = re.compile(rf"""[(<"'=]{re.escape(address)}[)>"'\s]""")
        found = typed.search(self.text, self.places.get(address, 0))
        self.places[address] = found.end() if found else 0
        return found.start() if found else self.text.find(address)

    def words(self, found: re.Match[str]) -> str:
        return escape(TOKEN.sub("", plain_text(self.aside[int(found[1])])))

    def unwrap(self, found: re.Match[str]) -> str:
        return found[1] if self.aside[int(found[2])].startswith(_UNWRAPPED) else found[0]

    def restore(self, found: re.Match[str]) -> str:
        html = self.aside[int(found[2])]
        whole = (found[1] or "") + html + (found[3] or "")
        tied = html.startswith("<math") and whole != html
        return f'<span class="tied">{whole}</span>' if tied else whole


def highlighted(code: str, language: str) -> str:
    """A block of code; one in an unknown language is left uncoloured."""
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        html = highlight(code, get_lexer_by_name(language or "text"), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        html = escape(code)
    # Names, operators and punctuation keep the text's colour, so their spans are dead weight.
    html = re.sub(r'<span class="[nopw]">([^<]*)</span>', r"\1", html)
    return f'<pre class="scroll"><code>{html.rstrip()}</code></pre>'
