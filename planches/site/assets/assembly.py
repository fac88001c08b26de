"""Gives each page the script and styles that it uses, and no others."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from planches.locale import script_json
from planches.site.assets.bundles import linked, required
from planches.site.assets.frozen import refuse_edited
from planches.site.assets.images import Images
from planches.site.assets.parts import PARTS, Part
from planches.site.cache import digest
from planches.site.memo import query
from planches.site.sources import Sources
from planches.text import decode

# What `page.html` is given. Which parts they stand for is only known once the page is written.
PLACES = {name: Markup(f"\0planches {name}\0") for name in ("style", "script", "vega")}

_CLASSES = re.compile(r"""class=(?:"([^"]*)|'([^']*)|([\w-]+))""")
_NODE = re.compile(r'\["(\w+)",\[')  # as `draw/graph.py` writes one
_ENDS_SCRIPT = re.compile(r"(?i)<(?=/script|!--)")


class Assembly(Sources):
    def assembled(self, html: str) -> str:
        """A rendered page, with its `PLACES` filled and its later scripts at the end."""
        if templates := self._own_templates():
            html = Images(self, templates).in_html(html)
        parts, own = _called_for(html), self._own_scripts()
        early = required(_scripts(p for p in parts if p.early), self._built)
        late = {n: c for n, c in required(_scripts(parts), self._built).items() if n not in early}
        operations = set(_NODE.findall(html))
        if PLACES["script"] in html:
            last = "".join(f"<script>{code}</script>" for code in [linked(late, operations), *own])
            before, end, after = html.rpartition("</body>")
            html = f"{before}{last}\n{end}{after}" if end else html + last
        if PLACES["vega"] in html:
            html = html.replace(PLACES["vega"], self._built("vega.js"))
        # An author's script may write any markup.
        sheets = {sheet for part in (PARTS if own else parts) for sheet in part.sheets}
        html = html.replace(PLACES["style"], self._style(frozenset(sheets)))
        first = f"globalThis.planchesLocale={script_json()};{linked(early, operations)}"
        return html.replace(PLACES["script"], first)

    @query
    def _built(self, name: str) -> str:
        return (self.read(f"static/built/{name}") or b"").decode()

    @query
    def _own_templates(self) -> list[str]:
        paths = (f"templates/{name}" for name in self.listing("templates", ".html"))
        return [path for path in paths if self.own(path)]

    @query
    def _own_scripts(self) -> list[str]:
        """The site's own, each for an element of its own: a mistake in one stops no other."""
        refuse_edited(texts := self._texts("static/js", ".js"))
        return [_ENDS_SCRIPT.sub(r"\\x3c", text) for text in texts.values()]

    @query
    def _style(self, wanted: frozenset[str]) -> str:
        unused = {f"static/css/{sheet}.css" for part in PARTS for sheet in part.sheets}
        unused -= {f"static/css/{sheet}.css" for sheet in wanted}
        # A site's own version of a sheet may hold rules for anything.
        sheets = self._texts("static/css", ".css") | self._texts("static/css/blocks", ".css")
        # By folders, so that `blocks/` comes before a site's own `blocks.css`.
        order = sorted(sheets, key=lambda path: path.split("/"))
        kept = {path: sheets[path] for path in order if path not in unused or self.own(path)}
        css = "\n".join(Images(self, [path]).in_css(text) for path, text in kept.items())

        def compiled() -> str:
            from rcssmin import cssmin

            from planches.site.assets.styles import with_fallbacks

            return with_fallbacks(cssmin(css))

        return self.cache.fetch(f"style {list(kept)}", digest(css.encode()), compiled)

    @query
    def _texts(self, folder: str, suffix: str) -> dict[str, str]:
        paths = (f"{folder}/{name}" for name in self.listing(folder, suffix))
        return {path: decode(data) for path in paths if (data := self.read(path))}


def _called_for(html: str) -> list[Part]:
    classes = {
        f".{name}" for found in set(_CLASSES.findall(html)) for name in "".join(found).split()
    }

    def shows(sign: str) -> bool:
        return sign in (classes if sign.startswith(".") else html)

    return [part for part in PARTS if not part.signs or any(map(shows, part.signs))]


def _scripts(parts: Iterable[Part]) -> list[str]:
    return [f"{part.script}.js" for part in parts if part.script]
