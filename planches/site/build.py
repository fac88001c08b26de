"""A whole build: read every page, bake the plates, link, render. Nothing is written here."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import TracebackType

from planches.baked import Baked
from planches.errors import Problem, UserError, unknown
from planches.loader import BUNDLED
from planches.settings import SETTINGS, line_of
from planches.site.cache import Cache
from planches.site.memo import query
from planches.site.names import covers
from planches.site.search.page import Searchable
from planches.site.search.sitemap import SITEMAP, sitemap
from planches.text import decode


class Site(Searchable):
    """Use it in a `with` block. After `touch`, `build` redoes only what the change affects."""

    def __init__(self, root: Path, cache: Path | None) -> None:
        super().__init__(root.resolve(), Cache(cache))
        self.rebaked: list[str] = []

    @classmethod
    def at(cls, folder: Path | None) -> "Site":
        """The site in `folder`; by default the current folder, else the bundled site."""
        if folder is None and not Path("content").is_dir():
            return cls(BUNDLED, Path(".cache/planches").resolve())
        root = (folder or Path()).resolve()
        if not (root / "content").is_dir():
            raise UserError(Problem(str(folder), 0, "not a site: it has no content/ folder"))
        return cls(root, root / ".cache/planches")

    def __enter__(self) -> "Site":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.bakery.close()

    def build(self, only: Sequence[str] = ()) -> dict[str, bytes]:
        """Every output file by its path, or those of `only` some pages.

        Raises UserError with all the mistakes found.
        """
        files, later = self.draft(only)
        return files | {path: make() for path, make in later.items()}

    def draft(
        self, only: Sequence[str] = ()
    ) -> tuple[dict[str, bytes], dict[str, Callable[[], bytes]]]:
        """As `build`, but a file that every edit changes is left as a function that makes it."""
        self.settings()  # No plate runs on data that the settings may not name.
        names = list(only or self.pages())
        if not names:
            raise UserError(Problem("content", 0, "no page to build: add index.md"))
        used = {plate for name in names for plate in self.plates_used(name)}
        modules = {plate: module for plate, module in self.modules().items() if plate in used}
        self.rebaked = self.bakery.refresh(modules, self.holds)
        outcomes = {plate: self.bakery.outcomes[plate] for plate in modules}
        self._use({plate: outcome["baked"] for plate, outcome in outcomes.items()})
        # What these plates have just read joins the `inputs`, even if they failed.
        for name in self.rebaked:
            self.holds(outcomes[name]["inputs"])

        pages = {name: self.rendered(name, False) for name in names}
        problems = [Problem(*p) for outcome in outcomes.values() for p in outcome["problems"]]
        problems += [problem for page in pages.values() for problem in page.problems]
        if problems := problems + self._order_problems():
            raise UserError(*sorted(set(problems)))
        files = {f"{name}.html": page.html for name, page in pages.items()}
        for plate in modules:
            files |= self.data_files(plate)
        if only:
            return files, {}
        if url := self.settings().url:
            files[SITEMAP] = sitemap(url, names)
        # A single page has no menu, and the browser searches it.
        return files, {f"{self.search_name()}.html": self.search_page()} if names[1:] else {}

    def alone(self, name: str, plates: Mapping[str, Baked]) -> bytes:
        """`content/{name}.md` as a page of its own, with plates that the caller has baked."""
        self._use(plates)
        page = self.rendered(name, True)
        if page.problems:
            raise UserError(*page.problems)
        return page.html

    def warm(self) -> None:
        """Load now what the cache has spared, so that a first edit is like any other."""
        from planches.markup.parser import parse

        self.bakery.warm()
        parse("*a* $x$\n\n```python\nx\n```", "", {})

    def _use(self, plates: Mapping[str, Baked | None]) -> None:
        before, self.plates = self.plates, dict(plates)
        self.invalidate(self.baked, lambda name: before.get(name) is not plates.get(name))

    @query
    def data_files(self, plate: str) -> dict[str, bytes]:
        baked, colours = self.baked(plate), self.colours()
        if not baked or (not baked["panels"] and baked["data"] == "{}"):
            return {}
        # Outside the page, nothing defines the colours' names.
        specs = re.sub(r"var\(--([\w-]+)\)", lambda m: colours.get(m[1], m[0]), baked["specs"])
        files = {f"data/{plate}.json": baked["data"], f"data/{plate}.vl.json": specs}
        return {path: text.encode() for path, text in files.items()}

    def _order_problems(self) -> list[Problem]:
        missing = [
            name
            for name in self.settings().order
            if not any(covers(name, page) for page in self.pages())
        ]
        line = line_of("order", decode(self.read(SETTINGS) or b"")) if missing else 0
        return [Problem(SETTINGS, line, unknown("page", name, self.pages())) for name in missing]
