"""Each syntax of the manual gives what it says."""

import re

import pytest
from engine.tiny import PLATE_BLOCK, ROOT, files_in, run, soup, write


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


def test_front_matter(draft):
    page = draft.page(
        '---\ntitle: Ridge : <b> & l\'axe\nkicker: "Algèbre"\ndescription: Sur deux\n  lignes.\n'
        "requires:\n  - autre.md\nauthor: A. Nonyme\ndate: 2026\n---\n"
    )
    assert texts(page, "title, h1") == ["Ridge : <b> & l’axe"] * 2
    assert texts(page, ".title p") == [
        "Algèbre",
        "Sur deux lignes.",
        "A. Nonyme · 2026",
        "Page 1 sur 2",
        "Prérequis L’autre",
    ]


@pytest.mark.parametrize(
    "text", ["# L'un", "---\ntitle:\n---\n# L'un", "---\ntitle: L'un\n---\n# L'un"]
)
def test_the_first_heading_is_the_title_and_shows_once(draft, text):
    assert texts(draft.page(text), "main h1, main h2") == ["L’un"]


def test_values(draft):
    typed = "`= carre.list:.1f` `= carre.list[0]:+.0%` `= carre.list[1]:.1e` `= carre.word`"
    page = draft.page(f"{typed} `= carre.area`\n\n`= carre.table`")
    assert texts(page, ".value") == ["0,5 ; 1 234,5", "+50 %", "1,2 × 10³", "a<b", "4"]
    assert texts(page, "tbody th, tbody td") == ["a", "1,5", "b", "2,0"]


def test_a_value_is_live_where_its_plate_is_shown(draft):
    files = draft.build(f"## Le carré\n\n`= carre.area`\n\n{PLATE_BLOCK}")
    page = soup(files["index.html"])
    assert texts(page, "output[data-value='carre.area']") == ["4", "4"]
    assert texts(page, "h2, figcaption") == ["Planche 1 Le carré", "Planche 1. Un carré."]
    assert files["data/carre.json"] == b'{"sides":[1,2,3,4]}'


def test_terms_and_claims(draft):
    page = draft.page("[le *point*]{pick} est [là, en [0, 1]]{carre.yes}")
    assert texts(page, "[data-term=pick]") == ["le point"]
    assert texts(page, "[data-claim='carre.yes']") == ["là, en [0, 1]"]


def test_references(draft):
    here = draft.html(f"@Carre, @carre et @fin.\n\n{PLATE_BLOCK}\n## La fin {{#fin}}")
    assert here.startswith(
        '<p><a href="#planche-carre">Planche~1</a>, <a href="#planche-carre">planche~1</a> et '
        '«~<a href="#fin">La fin</a>~».</p>'
    )
    elsewhere = draft.page("@carre", {"content/b.md": f"# B\n{PLATE_BLOCK}"})
    assert texts(elsewhere, "main a[href='b.html#planche-carre']") == ["planche 1 de « B »"]


def test_citations(draft):
    page = draft.page("[@hoerl1970, p. 56; @moore1920] [-@hoerl1970]")
    assert texts(page, ".prose > p") == ["(Hoerl et Kennard, 1970, p. 56 ; Moore, 1920) (1970)"]
    assert [work["id"] for work in page.select(".works li")] == ["ref-moore1920", "ref-hoerl1970"]


def test_links(draft):
    page = draft.page("[a](autre.md#eboulis) [b](./autre.md#inertie) [c](images/nuage.png)")
    assert [link["href"] for link in page.select("main a")] == [
        "autre.html#eboulis",
        "autre.html#inertie",
        "data:image/png;base64,cG5n",
    ]
    assert "Une somme." in str(page.select_one("template[data-preview='autre.html#inertie']"))


def test_footnotes_are_numbered_as_they_are_called(draft):
    page = draft.page("a[^z] b[^y] c[^z]\n\n[^y]: Deux\nlignes.\n[^z]: Un.\n\n    Suite.\n\nFin.")
    assert texts(page, ".prose > p") == ["a1 b2 c1", "Fin."]
    assert texts(page, "#note-1 p") == ["Un.", "Suite."]
    assert texts(page, "#note-2 p") == ["Deux lignes."]


def test_code_is_highlighted(draft):
    page = draft.page("1. Lire :\n   ```python\n   if a:\n       b\n   ```")
    assert page.select_one("li pre").text == "if a:\n    b"
    assert texts(page, "pre .k") == ["if"]


BLOCKS = [
    ("/// question\nx\n///", ".question", ["x"]),
    ("/// consigne\nx\n///", ".instruction", ["x"]),
    ("/// retenir\nx\n///", ".takeaway p", ["À retenir", "x"]),
    ("/// note | *T*\nx\n///", ".note p", ["T", "x"]),
    ("///attention\n    x\n\n    y\n///", ".warning p", ["Attention", "x", "y"]),
    ("/// theoreme | T\nx\n///", ".statement p", ["Théorème 1 T", "x"]),
    ("/// proposition\nx\n///", ".statement .kicker", ["Proposition 1"]),
    ("/// lemme\nx\n///", ".statement .kicker", ["Lemme 1"]),
    ("/// corollaire\nx\n///", ".statement .kicker", ["Corollaire 1"]),
    ("/// exemple\nx\n///", ".statement .kicker", ["Exemple 1"]),
    ("/// preuve\nx\n///", ".proof > *", ["Démonstration", "x"]),
    ("/// figure | T\nx\n///", "figure > *", ["x", "Figure 1. T"]),
    ("/// tableau | T\nx\n///", "figure > *", ["Tableau 1. T", "x"]),
    ("/// repli | T\nx\n///", "details summary, details p", ["T", "x"]),
    (
        "/// prediction | Q\n/// choix | a\nx\n///\n/// bon-choix | b\ny\n///\n///",
        ".prediction .wrong label, .wrong .feedback p, .right label, .right .feedback p",
        ["a", "x", "b", "y"],
    ),
    (
        "/// exercice | T\nx\n  /// indice\n  y\n  ///\n  /// solution\n  z\n  ///\n///",
        ".exercise > p, .exercise details > *",
        ["Exercice 1 T", "x", "Un indice", "y", "La solution", "z"],
    ),
    (
        "/// onglets\n/// onglet | a\nx\n///\n/// onglet | b\ny\n///\n///",
        ".tab:has([checked]), .tab-body",
        ["a", "x", "y"],
    ),
    ("/// frise\n/// date | 1901\nx\n///\n///", ".timeline :is(dt, dd)", ["1901", "x"]),
    ("/// cartes\n/// carte | T\nx\n///\n///", ".cards .card p", ["T", "x"]),
    ("/// definition | Été | summer\nx\n///", "#ete :is(dfn, [lang], dd)", ["Été", "summer", "x"]),
    (
        "/// calcul | carre\n```\nx\n```\n///",
        "[data-snippet=carre] :is(a, pre)",
        ["carre.json", "x"],
    ),
    ("/// si | carre.yes\na\n///\n/// si | carre.no\nb\n///", ".prose > p", ["a"]),
    ("/// sauf | carre.yes\na\n///\n/// sauf | carre.no\nb\n///", ".prose > p", ["b"]),
    ("/// inclure | _part.md\n///", ".prose > p", ["Un morceau."]),
    (PLATE_BLOCK, ".readouts :is(.label, output)", ["Aire", "4"]),
]


@pytest.mark.parametrize(("typed", "selector", "expected"), BLOCKS)
def test_blocks(draft, typed, selector, expected):
    assert texts(draft.page(typed), f"main {selector}") == expected


def test_every_block_is_documented_and_tested():
    macros = re.findall(r"macro ([a-z]\w*)\(", (ROOT / "templates/blocks.html").read_text("utf-8"))
    manual = (ROOT / "docs/authoring/pages.md").read_text("utf-8")
    for name in (macro.replace("_", "-") for macro in macros):
        assert f"`{name}" in manual
        assert any(re.search(rf"/// ?{name}\b", typed) for typed, _, _ in BLOCKS)


def test_settings(draft):
    toml = 'title = "Cours"\nfooter = "Été"\nurl = "https://e.test/c"\norder = ["autre", "index"]'
    page = draft.page("# Un", {"content/site.toml": toml.replace("\n", "\r\n").encode("cp1252")})
    assert texts(page, ".menu summary, .menu a") == ["Cours", "L’autre", "Un"]
    assert "Été" in texts(page, "footer p")
    assert page.find(property="og:url")["content"] == "https://e.test/c/index.html"


def test_a_site_adds_to_and_replaces_templates_and_static_files(draft):
    blocks = (ROOT / "templates/blocks.html").read_text("utf-8")
    files = {
        "templates/blocks.html": blocks
        + "{% macro mon_bloc(b) %}<q>{{ b.title }}</q>{% endmacro %}",
        "static/css/site.css": "q { color: red }",
        "static/css/colours.css": ":root { --mer: light-dark(#00f, #aaf); }",
    }
    page = draft.page("/// mon-bloc | [a]{mer}\n///", files)
    assert texts(page, "q [data-term=mer]") == ["a"]
    assert "q{color:red}" in page.style.text and "--pick:" not in page.style.text


def test_the_tutorial_builds_and_its_number_is_live(tmp_path, visit):
    from browsing import awake, set_state

    tutorial = (ROOT / "docs/authoring/start.md").read_text("utf-8").partition("## Tutorial")[2]
    python, markdown = (
        re.search(f"```{language}\n(.*?)```", tutorial, re.DOTALL)[1]
        for language in ("python", "markdown")
    )
    assert len(python.splitlines()) <= 30
    assert run("new", tmp_path).returncode == 0
    write(tmp_path, {"compute/plates/epargne.py": python, "content/epargne.md": markdown})
    assert run("build", cwd=tmp_path).returncode == 0
    assert "data/epargne.json" in files_in(tmp_path / "dist")
    page = visit(tmp_path / "dist/epargne.html")
    figure = awake(page, "epargne")
    set_state(figure, {"rate": 10})
    assert figure.locator("output").first.inner_text() == f"{100 * 1.05**30:.0f}"
