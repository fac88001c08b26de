"""The docs' links lead somewhere, and the manual's examples build as they are printed."""

import re
import shutil
from urllib.parse import unquote

import pytest
from engine.tiny import ROOT, soup, write

import planches.plate
from planches.errors import UserError
from planches.site.build import Site

MANUAL = sorted((ROOT / "docs/authoring").glob("*.md"))
DOCS = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *MANUAL]
_FENCED = re.compile(r"(?ms)^```.*?^```$")
_FILE = re.compile(r"(?s)`((?:content|compute|static|templates)/[^`\s]+)`:\n\n```\w+\n(.*?)```")


def anchors(path):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", _FENCED.sub("", path.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    prose = re.sub(r"(`+).+?\1", "", _FENCED.sub("", path.read_text("utf-8")))
    for address in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        file, _, anchor = unquote(address).partition("#")
        yield (path.parent / file).resolve() if file else path, anchor


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_links_and_anchors(path):
    broken = [(f, a) for f, a in links(path) if not f.exists() or (a and a not in anchors(f))]
    assert not broken


def test_the_index_lists_every_page():
    assert MANUAL
    assert set(MANUAL) <= {file for file, _ in links(ROOT / "docs/authoring.md")}


def test_every_template_and_name_for_plates_is_documented():
    text = "".join(path.read_text("utf-8") for path in [*MANUAL, ROOT / "docs/plates.md"])
    names = [f"templates/{path.name}" for path in (ROOT / "templates").glob("*.html")]
    names += planches.plate.__all__
    assert [name for name in names if not re.search(rf"\b{name}\b", text)] == []


def test_the_examples_make_one_site(tmp_path):
    files = {name: text for path in MANUAL for name, text in _FILE.findall(path.read_text("utf-8"))}
    assert len(files) > 15
    shutil.copytree(ROOT / "planches/starter", tmp_path, dirs_exist_ok=True)
    write(tmp_path, files | {"content/td/un.md": "/// rappel | Pythagore\n///\n\n@pythagore"})
    with Site.at(tmp_path) as site:
        built = site.build()
        for page, words in {
            "inertie": "D’après le théorème 1, la somme (1) se décompose",
            "bootstrap": "Efron (1979) propose",
            "bilan": "La moyenne est de 11,0",
            "projeter": "Distance 1,07",
            "progres": "Deux devoirs",
            "td/un": "Rappel 1 Pythagore",
        }.items():
            assert words in " ".join(soup(built[f"{page}.html"]).main.text.split())
        assert soup(built["td/un.html"]).select_one(".rappel a")["href"] == "../index.html"

        plate = "compute/plates/devoir.py"
        site.touch(write(tmp_path, {plate: files[plate].replace("8, 10", "8, 9")}))
        with pytest.raises(UserError, match=r"bilan.md:5: the claim"):
            site.build()
