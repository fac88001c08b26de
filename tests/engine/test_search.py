"""The search page and the sitemap."""

import json
from xml.etree import ElementTree

import pytest
from engine.tiny import PLATE_BLOCK, soup, write
from playwright.sync_api import expect

from planches.markup.maths import mathml
from planches.site.build import Site
from planches.site.search import passages
from planches.site.search.notation import linear

COURSE = f"""# Cours

Au cœur du sujet.

## Les axes principaux

Avant `</script>`.

/// theoreme | Spectral | admis
Une matrice $S^2$ se diagonalise.
///

Après.

{PLATE_BLOCK}"""


def index(html):
    return dict(json.loads(soup(html).select_one("[data-passages]").text))


def test_each_passage_has_its_own_text(draft):
    found = index(draft.build(COURSE)["recherche.html"])
    assert [[" ".join(field.split()) for field in row] for row in found["index.html"][:3]] == [
        ["", "", "Cours", "Au cœur du sujet."],
        ["les-axes-principaux", "", "Les axes principaux", "Avant </script>. Après."],
        ["planche-carre", "Planche 1", "Les axes principaux", "Un carré. Aire · Aire 4"],
    ]
    theorem = ["theoreme-1", "Théorème\xa01", "Spectral (admis)", "Une matrice S² se diagonalise."]
    assert found["index.html"][3] == theorem
    assert found["autre.html"][-1] == ["inertie", "Définition", "inertie", "Une somme."]


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"R^{-1} = X\T u_k", "R⁻¹ = Xᵀuₖ"),
        (r"\frac{a+b}{2} \sqrt{x+1}", "((a+b)/2)√(x+1)"),
        (r"\binom{n}{k}", "[…]"),
    ],
)
def test_a_formula_keeps_its_meaning_or_is_left_out(tex, text):
    assert linear(mathml(tex, False)) == text


def test_it_yields_to_a_page_of_the_same_name(draft):
    built = draft.build("", {"content/Recherche.md": "# À moi", "content/td/un.md": ""})
    assert soup(built["Recherche.html"]).h1.text == "À moi" and "recherche.html" not in built
    assert "Recherche.html" in index(built["recherche-2.html"])
    assert soup(built["td/un.html"]).select_one("nav .seek")["href"] == "../recherche-2.html"
    assert b"data-passages" not in built["index.html"]


def test_the_sitemap_needs_an_address(draft):
    assert "sitemap.xml" not in draft.build("")
    files = {"content/site.toml": 'url = "https://e.test/a&b/"', "content/td/é.md": ""}
    places = [url[0].text for url in ElementTree.fromstring(draft.build("", files)["sitemap.xml"])]
    assert places == [f"https://e.test/a&b/{n}.html" for n in ("index", "autre", "td/%C3%A9")]


def test_a_preview_reads_the_text_only_when_asked(draft, monkeypatch):
    monkeypatch.setattr(passages, "passages", lambda *_: pytest.fail("read too soon"))
    draft.site.touch(write(draft.site.root, {"content/index.md": "Un mot tout neuf."}))
    files, later = draft.site.draft()
    monkeypatch.undo()
    assert "recherche.html" not in files and b"tout neuf" in later["recherche.html"]()


def test_each_edit_gives_what_a_clean_build_does(tmp_path):
    edits = [
        {"content/index.md": "$\\K$ @a [@b]", "content/td/un.md": "$$x \\label{a}$$"},
        {"content/td/un.md": "$$y \\label{z}$$ $$\\K \\label{a}$$"},
        {"content/site.toml": "macros = { K = 'q' }\nurl = 'https://e.test'\nlogo = 'é.svg'"},
        {"content/e\u0301.svg": "<svg></svg>", "content/bibliography.bib": "@book{b,title={U}}"},
        {"content/td/un.md": None, "content/tp/x/deux.MD": "/// lemme {#a}\nOui.\n///"},
        {"content/recherche.md": "/// inclure | tp/x/deux.MD\n///"},
    ]
    start = {"content/site.toml": "macros = { K = 'k' }", "content/e\u0301.svg": "<svg/>"}
    write(tmp_path, start | {"content/bibliography.bib": "@book{b,title={T}}"})
    seen = []
    with Site.at(tmp_path) as site:
        for edit in edits:
            site.touch(write(tmp_path, edit))
            with Site(tmp_path, None) as clean, Site.at(tmp_path) as cached:
                assert site.build() == clean.build() == cached.build()
            assert site.build() not in seen
            seen.append(site.build())


def test_a_reader_searches_by_keyboard(draft, tmp_path, visit):
    many = "".join(f"## Partie {n}\n\nUn éboulis.\n\n" for n in range(40))
    write(tmp_path, draft.build(COURSE, {"content/td/un.md": many}))
    page = visit(tmp_path / "td/un.html")
    page.get_by_role("link", name="Rechercher").click()
    field, links = page.get_by_role("searchbox"), page.locator(".results a")
    field.fill("COEUR")
    expect(page.locator(".results mark")).to_have_text(["cœur"])
    field.fill("l'axe principal")
    expect(links).to_have_text(["Les axes principaux"] * 2)
    field.fill("eboulis")
    expect(page.locator(".found")).to_have_text("41 résultats")
    expect(links.first).to_have_text("Éboulis")
    page.get_by_role("button", name="Voir la suite").click()
    expect(links).to_have_count(41)
    field.fill("matrices diagonal")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_contain_text("Spectral")
    page.go_back()
    expect(field).to_have_value("matrices diagonal")
    expect(links).to_have_count(1)
