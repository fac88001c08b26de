"""The search page: a template, and the text of all the other pages."""

import json
from collections.abc import Callable
from functools import cache, partial
from urllib.parse import quote

from markupsafe import Markup

from planches.errors import UserError
from planches.locale import current
from planches.site.assets.assembly import PLACES
from planches.site.cache import digest
from planches.site.memo import query
from planches.site.pages import Pages, in_template, inert

_WORDS = ("nothing", "single", "several", "empty", "endings")
_INDEX = "\0planches index\0"


class Searchable(Pages):
    def search_page(self) -> Callable[[], bytes]:
        """A function that gives the page as the site now is. It may be called later, from any
        thread, so a preview reads the site's text only if that page is opened."""
        shell, store = self._shell(), self.cache
        pages = [(n, self.rendered(n, False), self.outline(n), self.page(n)) for n in self.pages()]

        @cache
        def filled() -> bytes:
            from planches.site.search.passages import passages

            index = []
            for name, page, outline, document in pages:
                read = partial(passages, page.text, outline, document["nodes"])
                key = digest(page.html + page.text.encode())
                index.append([f"{quote(name)}.html", store.fetch(f"passages-{name}", key, read)])
            text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
            return shell.replace(_INDEX, inert(text)).encode()

        return filled

    @query
    def _shell(self) -> str:
        try:
            html = (
                self.templates()
                .get_template("search.html")
                .render(
                    **self.surroundings(self.search_name()),
                    words=json.dumps({n: current().words[f"search.script.{n}"] for n in _WORDS}),
                    index=Markup(_INDEX),
                    style=PLACES["style"],
                    script=PLACES["script"],
                )
            )
        except Exception as error:
            if problem := in_template(error):
                raise UserError(problem) from None
            raise
        return self.assembled(html)
