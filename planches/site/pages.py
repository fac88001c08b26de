"""Renders each page as one self-contained HTML file."""

import re
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateSyntaxError
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup

from planches.errors import Problem, UserError
from planches.locale import Shown, current, say, show
from planches.settings import SETTINGS, line_of
from planches.site.assets import fonts, macros
from planches.site.assets.assembly import PLACES, Assembly
from planches.site.baking.bakery import Bakery
from planches.site.cache import Cache, digest
from planches.site.linking.addresses import Unresolved, inlined
from planches.site.linking.body import Body
from planches.site.linking.outline import free, typeset_text
from planches.site.linking.previews import excerpt
from planches.site.memo import query
from planches.site.names import places, seen_from
from planches.text import decode

_FONT = "static/fonts/STIXTwoMath.ttf"


class Rendered(NamedTuple):
    """`text` is the HTML of the page's own text."""

    html: bytes
    problems: list[Problem]
    text: str = ""


class _Compiled(BytecodeCache):
    """Keeps compiled templates between builds."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(bytes.fromhex(self._cache.get(f"jinja-{bucket.key}") or ""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put(f"jinja-{bucket.key}", "", bucket.bytecode_to_string().hex())


class Pages(Assembly):
    def __init__(self, root: Path, cache: Cache) -> None:
        super().__init__(root, cache)
        self.bakery = Bakery(root, cache)
        # A preview does without: it is nearly all the cost of typing a new symbol.
        self.compress_fonts = True

    @query
    def templates(self) -> Environment:
        files = {n: self.read(f"templates/{n}") for n in self.listing("templates", ".html")}
        sources = {name: decode(data) for name, data in files.items() if data is not None}
        for name in macros.FILES:
            if self.own(f"templates/{name}"):
                sources |= macros.over_bundled(name, sources[name])

        def load(name: str) -> tuple[str, str, Callable[[], bool]] | None:
            return (sources[name], f"templates/{name}", lambda: True) if name in sources else None

        jinja = Environment(
            loader=FunctionLoader(load),
            bytecode_cache=_Compiled(self.cache),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        jinja.filters.update(show=show, typeset=typeset_text, inert=inert)
        jinja.globals.update(say=_say, lang=lambda: current().code)
        return jinja

    @query
    def font(self, page: str, characters: str) -> str:
        data = self.read(_FONT) or b""
        if not self.compress_fonts:
            return fonts.subset(data, characters, False)
        key = digest(data) + characters
        return self.cache.fetch(f"font-{page}", key, lambda: fonts.subset(data, characters, True))

    @query
    def preview(self, page: str, anchor: str, viewer: str) -> Markup:
        """What a link to another page shows before it is followed."""
        outline, parts = self.outline(page), self._module("parts.html")
        body = self._body(page, viewer)
        if anchor and (html := excerpt(body, self.page(page)["nodes"], anchor)):
            return Markup(html)
        titles = {heading.anchor: heading.html for heading in outline.headings}
        titles |= {f"planche-{name}": above for name, (_, above) in outline.plates.items()}
        return Markup(parts.preview(outline, Markup(body.linker.title(titles.get(anchor, "")))))

    @query
    def logo(self) -> str:
        file = self.settings().logo
        try:
            return file and inlined(self, places(file, "", ""), file, "image")
        except Unresolved as error:
            line = line_of("logo", decode(self.read(SETTINGS) or b""))
            raise UserError(Problem(SETTINGS, line, error.args[0])) from None

    @query
    def search_name(self) -> str:
        """That of the search page, which yields to any page of the author's, whatever its case."""
        return free(say("search.file"), {name.casefold() for name in self.pages()})

    def surroundings(self, name: str, alone: bool = False) -> dict[str, Any]:
        """What a template knows of the site. Pages are named as a link from this one would."""
        titles = {} if alone else self.navigation()
        return {
            "name": seen_from(name, name),
            "path": name,
            "site": self.settings(),
            "pages": {seen_from(name, other): title for other, title in titles.items()},
            "search": "" if alone else seen_from(name, self.search_name()),
            "logo": "" if alone else self.logo(),
        }

    def _module(self, name: str) -> Any:
        return self.templates().get_template(name).module

    def _body(self, name: str, viewer: str) -> Body:
        return Body(self, name, self._module("blocks.html"), self._module("parts.html"), viewer)

    @query
    def rendered(self, name: str, alone: bool = False) -> Rendered:
        """A page that stands `alone` has no navigation, and no file beside it to link to."""
        try:
            return self._render(name, alone)
        except UserError as error:
            return Rendered(b"", list(error.problems))
        except Exception as error:
            if problem := in_template(error):
                return Rendered(b"", [problem])
            raise

    def _render(self, name: str, alone: bool) -> Rendered:
        page, (outline, problems) = self.page(name), self.structure(name)
        body = self._body(name, name)
        content, notes, linker = body.page(page["nodes"]), body.footnotes(), body.linker
        listed, line = page["meta"].get("requires", ("", 0))
        requires, linker.addresses.file = [], self.file(name)
        for typed in re.findall(r"""[^\s,\[\]"']+""", listed):
            try:
                linker.addresses.of(other := linker.addresses.page(typed), "")
                requires.append(seen_from(name, other))
            except Unresolved as error:
                linker.problems.append(Problem(self.file(name), line, error.args[0]))
        if problems or linker.problems:
            return Rendered(b"", problems + linker.problems)
        plates = {plate: baked for plate in outline.plates if (baked := self.baked(plate))}
        previews = {a: self.preview(*to, name) for a, to in linker.addresses.previews.items()}
        text = "".join([*(part.html for part in content), *notes])
        characters = fonts.characters("".join([text, *previews.values()]))
        html = (
            self.templates()
            .get_template("page.html")
            .render(
                **self.surroundings(name, alone),
                outline=linker.linked_outline(),
                meta={key: typeset_text(value) for key, (value, _) in page["meta"].items()},
                requires=[] if alone else requires,
                content=content,
                notes=notes,
                works=sorted(linker.works.items(), key=lambda item: (str(item[1].year), item[0])),
                anchors={a: free(a, outline.anchors) for a in ("notes", "references")},
                previews=previews,
                plates=plates,
                font=characters and self.font(name, characters),
                style=PLACES["style"],
                script=PLACES["script"],
                vega=any(b["needs_vega"] for b in plates.values()) and PLACES["vega"],
            )
        )
        return Rendered(self.assembled(html).encode(), [], text)


def in_template(error: Exception) -> Problem | None:
    """The error at its last line in a template, if it comes from one."""
    places = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        # In a macro that Python calls, lines are still those of the compiled template.
        template = frame.f_globals.get("__jinja_template__")
        places.append(
            (
                frame.f_code.co_filename,
                template.get_corresponding_lineno(line) if template else line,
            )
        )
    if isinstance(error, TemplateSyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [place for place in places if place[0].startswith("templates/")]
    return Problem(*own[-1], f"{type(error).__name__}: {error}") if own else None


def _say(key: str, /, **values: Shown) -> Markup:
    """The language's words, for a template: all is escaped but the values that are HTML."""
    return Markup().join(current().pieces(key, values))


def inert(json: str) -> Markup:
    """JSON that is safe inside a script element, whatever its texts hold."""
    return Markup(json.replace("<", "\\u003c"))
