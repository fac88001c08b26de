"""Sites that `new` and `new --full` wrote at commit 58eac81. The archive lacks only the font."""

import math
import tarfile
from pathlib import Path

import pytest
from browsing import awake, set_state
from engine.tiny import files_in, soup, write

from planches.cli import main
from planches.site.build import Site

pytestmark = pytest.mark.slow

with tarfile.open(Path(__file__).with_name("released-sites.tar.xz")) as archive:
    FILES = {member.name: archive.extractfile(member).read() for member in archive}
NEW, FULL = (
    {name.partition("/")[2]: data for name, data in FILES.items() if name.startswith(folder)}
    for folder in ("new/", "full/")
)
FROZEN = {name: data for name, data in FULL.items() if name.startswith(("static", "templates"))}


def built(root, files):
    write(root, files)
    assert main(["build", "--site", str(root)]) == 0
    return root / "dist/index.html"


def edited(name, old, new):
    assert old.encode() in FROZEN[name]
    return {name: FROZEN[name].replace(old.encode(), new.encode())}


def assert_birthdays_are_live(page):
    figure = awake(page, "anniversaires")
    set_state(figure, {"pupils": 21})  # The slider starts at two pupils.
    chance = f"{100 * (1 - math.perm(365, 23) / 365**23):.1f}\u202f%".replace(".", ",")
    assert figure.locator("output").all_text_contents()[:2] == ["253", chance]


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    """Builds the old starter with some files more, then takes these away."""
    root = tmp_path_factory.mktemp("starter")
    write(root, NEW)
    with Site.at(root) as site:

        def build(files):
            site.touch(write(root, files))
            try:
                return site.build()["index.html"]
            finally:
                site.touch(write(root, dict.fromkeys(files)))

        yield build


def test_the_starter_is_live(tmp_path, visit):
    assert_birthdays_are_live(visit(built(tmp_path, NEW)))


def test_the_full_copy_is_live(tmp_path, visit):
    built(tmp_path, FULL)
    assert {k: v for k, v in files_in(tmp_path).items() if k in FULL} == FULL
    pages = {path.stem: visit(path) for path in (tmp_path / "dist").glob("*.html")}
    assert len(pages) == 11  # with the search page
    for page in pages.values():
        for figure in page.locator("figure[data-plate]").all():
            awake(page, figure.get_attribute("data-plate"))
    figure = awake(pages["espaces-euclidiens"], "cosinus")
    set_state(figure, {"angle": 24})  # By steps of 5°.
    assert "cos 120° = −0,50" in figure.locator("svg text").all_text_contents()
    assert figure.locator('[data-value="cosinus.cosine"]').text_content().startswith("−0,50")


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_unedited_copies_give_way_to_todays_files(starter, ending):
    copies = {name: data.replace(b"\n", ending) for name, data in FROZEN.items()}
    assert starter(copies) == starter({})


def test_edited_styles_and_templates_still_work(starter, tmp_path, visit):
    macro = b"{% macro question(block) %}x{% endmacro %}{% macro mien(block) %}y{% endmacro %}"
    files = FROZEN | {n: d + b"a{order:1}" for n, d in FROZEN.items() if n.endswith(".css")}
    files |= edited("static/css/colours.css", "#e26d00", "#123456")
    files |= edited("static/css/base.css", "--column: 38rem", "--column: 30rem")
    files |= edited("templates/page.html", "<footer>", "<footer><p>Lycée Curie</p>")
    files |= edited("templates/parts.html", "Réinitialiser", "À zéro")
    files["templates/blocks.html"] = FROZEN["templates/blocks.html"] + macro
    files["static/js/mine.js"] = "document.querySelector('footer p').append(' !')"
    (tmp_path / "index.html").write_bytes(starter(files))
    page = visit(tmp_path / "index.html")
    assert_birthdays_are_live(page)
    assert page.locator("footer p").first.text_content() == "Lycée Curie !"
    assert page.locator("h1").bounding_box()["width"] == 480
    fill = page.locator('[fill="var(--pick)"]').first.evaluate("e => getComputedStyle(e).fill")
    assert fill == "rgb(18, 52, 86)"
    page.get_by_text("À zéro").click()
    assert page.locator("figure output").first.text_content() == "435"


def test_edited_scripts_are_named_and_nothing_is_written(tmp_path, capsys):
    files = NEW | FROZEN | edited("static/js/plate.js", "GLIDE = 800", "GLIDE = 200")
    files |= edited("static/js/start.js", "await parsed;", "await parsed; mine();")
    write(tmp_path, files)
    assert main(["build", "--site", str(tmp_path)]) == 1
    said = [line for line in capsys.readouterr().err.splitlines() if "CHANGELOG.md" in line]
    assert [line.partition(":")[0] for line in said] == ["static/js/plate.js", "static/js/start.js"]
    assert {k: v for k, v in files_in(tmp_path).items() if not k.startswith(".cache")} == files


def test_an_authors_script_may_have_the_name_of_a_former_one(starter):
    page = soup(starter({"static/js/chart.js": "class Chart {}"}))
    assert page.select("script")[-1].text == "class Chart {}"
