import pytest
from engine.tiny import BIBLIOGRAPHY, DRAWN, giving, soup, write

from planches.errors import UserError
from planches.site.build import Site

FILES = {
    "content/index.md": "",
    "content/autre.md": "# L'autre\n\n## Éboulis\n\n/// definition | inertie\nUne somme.\n///",
    "content/_part.md": "Un *morceau*.\n",
    "content/images/nuage.png": b"png",
    "content/images/un nuage.png": b"png",
    "content/bibliography.toml": BIBLIOGRAPHY,
    "compute/plates/carre.py": DRAWN,
    "compute/plates/nombre.py": giving(7),
}


class Draft:
    """Builds one small site with other text on its first page, then puts its files back."""

    def __init__(self, site):
        self.site = site

    def build(self, text, files=None):
        changed = {"content/index.md": text} | (files or {})
        self.site.touch(write(self.site.root, changed))
        try:
            return self.site.build()
        finally:
            self.site.touch(write(self.site.root, {name: FILES.get(name) for name in changed}))

    def page(self, text, files=None):
        return soup(self.build(text, files)["index.html"])

    def html(self, text):
        """The page below its title, on one line, with ~ and ^ for the no-break spaces."""
        html = self.build(text)["index.html"].decode()
        body = html.partition('<div class="prose">')[2].partition("</main>")[0]
        body = body.rstrip().removesuffix("</div>")
        return body.replace(">\n", ">").strip().translate(str.maketrans("\n\xa0\u202f", " ~^"))

    def errors(self, text, files=None):
        with pytest.raises(UserError) as raised:
            self.build(text, files)
        return [str(problem) for problem in raised.value.problems]


@pytest.fixture(scope="session")
def draft(tmp_path_factory):
    root = tmp_path_factory.mktemp("draft")
    write(root, FILES)
    with Site.at(root) as site:
        yield Draft(site)
