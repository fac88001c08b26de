"""What a page carries of the script and styles, and what a site adds to them."""

import subprocess

import pytest
from browsing import awake, set_state
from engine.tiny import PLATE_BLOCK, ROOT, files_in, write

from planches.cli import main
from planches.site.assets.parts import PARTS

PAGE = (ROOT / "templates/page.html").read_text("utf-8")
PNG = "data:image/png;base64,cG5n"


def script(page):
    return "".join(element.text for element in page.select("script:not([type])"))


def with_footer(html):
    return {"templates/page.html": PAGE.replace("<footer>", f"<footer>{html}")}


def test_the_built_script_is_that_of_the_sources():
    done = subprocess.run(["node", ROOT / "bundle.js", "--check"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_each_part_has_its_files_and_each_entry_its_part():
    entries = {path.stem for path in (ROOT / "static/js/parts").iterdir()}
    assert {part.script for part in PARTS if part.script} == entries
    css = ROOT / "static/css"
    sheets = {path.relative_to(css).with_suffix("").as_posix() for path in css.rglob("*.css")}
    assert {sheet for part in PARTS for sheet in part.sheets} <= sheets


def test_a_page_carries_only_what_it_uses(draft):
    text, plate = draft.page("Du texte."), draft.page(PLATE_BLOCK)
    assert "IntersectionObserver" in script(plate) and ".drawing{" in plate.style.text
    assert "IntersectionObserver" not in script(text) and ".drawing{" not in text.style.text
    assert "multiply:" in script(plate)
    for unused in ("arctanh:", "matmul(", "planchesVega", "setPointerCapture"):
        assert unused not in script(plate)
    assert ".timeline dt" not in text.style.text
    assert ".timeline dt" in draft.page("/// frise\n/// date | 1901\nx\n///\n///").style.text


@pytest.mark.parametrize("name", ["glossaire", "acp"])
def test_no_rule_that_a_page_lacks_would_apply_to_it(visit, name):
    applying = """texts => {
      const flat = rules => [...rules].flatMap(r => r.selectorText ?? flat(r.cssRules ?? []));
      const carried = new Set([...document.styleSheets].flatMap(sheet => flat(sheet.cssRules)));
      return texts.flatMap(text => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(text);
        const applies = s => document.querySelector(s.replace(/::(before|after)/g, ""));
        return flat(sheet.cssRules).filter(s => !carried.has(s) && applies(s));
      });
    }"""
    sheets = [ROOT / f"static/css/{sheet}.css" for part in PARTS for sheet in part.sheets]
    assert visit(name).evaluate(applying, [path.read_text("utf-8") for path in sheets]) == []


def test_styles_follow_the_markup_of_a_sites_own_files(draft):
    assert ".card{" in draft.page("", with_footer("<p class='wide card'></p>")).style.text
    assert ".card{" in draft.page("", {"static/js/a.js": "addCards()"}).style.text
    assert "q{top:0}" in draft.page("", {"static/css/plate.css": "q{top:0}"}).style.text


def test_a_mistake_in_an_authors_script_stops_that_script_alone(draft, browser):
    files = {
        "static/js/a.js": "const all = 1, said = ['</script><!-- <script>'];",
        "static/js/b.js": "function ( {",
        "static/js/c.js": "said.push('c'); missing(); said.push('never');",
        "static/js/d.js": "said.push(document.querySelector('footer').localName) // no end",
    }
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.name))
    page.set_content(draft.build(PLATE_BLOCK, files)["index.html"].decode())
    figure = awake(page, "carre")
    set_state(figure, {"n": 3})
    assert figure.locator("output").text_content() == "16"
    assert page.evaluate("said") == ["</script><!-- <script>", "c", "footer"]
    assert len(errors) == 2
    page.close()


def test_a_file_of_macros_adds_to_the_bundled_one(draft):
    files = {
        "templates/blocks.html": "{% macro mien(b) %}<q>{{ b.title }}</q>{% endmacro %}\n"
        "{% macro note(b) %}<q>ma note</q>{% endmacro %}",
        "templates/parts.html": "{% macro heading(h, html) %}<q>{{ html }}</q>{% endmacro %}",
    }
    text = f"/// mien | a\n///\n\n/// note\nb\n///\n\n## c\n\n/// retenir\nd\n///\n\n{PLATE_BLOCK}"
    page = draft.page(text, files)
    assert [q.text for q in page.select("q")] == ["a", "ma note", "c"]
    assert page.select(".takeaway") and page.select("[data-payload]")


def test_a_mistake_in_an_added_macro_has_its_line(draft):
    files = {"templates/blocks.html": "\n{% macro mien(b) %}\n{{ b.nope }}{% endmacro %}"}
    assert draft.errors("/// mien\n///", files)[0].startswith("templates/blocks.html:3: ")


@pytest.mark.parametrize(
    ("html", "inlined"),
    [
        ('<img alt="a > b" src="logo.png">', f'src="{PNG}"'),
        ("<IMG SRC=static/logo.png?v=2>", f'SRC="{PNG}"'),
        ("<img src='images/un%20nuage.png'>", f'src="{PNG}"'),
        ("<img src=\"{{ 'lo' ~ 'go' }}.png\">", f'src="{PNG}"'),
        ('<img srcset="logo.png 1x, /logo.png 2x">', f'srcset="{PNG} 1x, {PNG} 2x"'),
        ('<link rel="icon" href="logo.png">', f'href="{PNG}"'),
        ("<p style=\"background:url('logo.png')\"></p>", f'"background:url({PNG})"'),
        ("<style>q{background:url(logo.png)}</style>", f"q{{background:url({PNG})}}"),
        ('<!-- <img src="gone.png"> -->', '<img src="gone.png">'),
    ],
)
def test_an_image_in_a_template_is_inlined(draft, html, inlined):
    files = with_footer(html) | {"static/logo.png": b"png"}
    assert inlined in draft.build("", files)["index.html"].decode()


def test_an_image_in_a_style_sheet_is_inlined(draft):
    files = {"static/css/site.css": 'q{background:url("../logo.png")}', "static/logo.png": b"png"}
    assert f"q{{background:url({PNG})}}" in draft.page("", files).style.text


@pytest.mark.parametrize("name", ["gone.png", "../pyproject.toml"])
def test_an_image_that_the_site_lacks_is_located(draft, name):
    line = PAGE.partition("<footer>")[0].count("\n") + 1
    cause = f"'{name}' is not found: save it under static/"
    assert draft.errors("", with_footer(f'<img src="{name}">')) == [
        f"templates/page.html:{line}: {cause}"
    ]


def test_override_copies_one_bundled_file_and_replaces_none(tmp_path, capsys):
    write(tmp_path, {"content/index.md": "", "static/css/base.css": "mine"})
    names = ("templates/page.html", "static/css/base.css", "static/css/colors.css")
    assert [main(["override", name, "--site", str(tmp_path)]) for name in names] == [0, 1, 1]
    assert "did you mean 'static/css/colours.css'?" in capsys.readouterr().err
    assert files_in(tmp_path) == {
        "content/index.md": b"",
        "static/css/base.css": b"mine",
        "templates/page.html": PAGE.encode(),
    }
