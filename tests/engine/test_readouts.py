"""The fold of a plate's checks, and the site's colours in formulas."""

import pytest
from engine.tiny import DRAWN

CHECKED = DRAWN.replace("Plate, Slider", "Check, Plate, Slider").replace(
    "    return",
    '    values |= {"gap": Check(n * n, n**2), "loose": Check(1, 1.001, 1.26e-3)}\n    return',
)
FILES = {"compute/plates/carre.py": CHECKED}


def readouts(draft, text):
    return draft.page(f"/// planche | carre\nUn carré.\n\n{text}\n///", FILES).find(
        class_="readouts"
    )


def texts(box, selector):
    return [" ".join(found.text.split()) for found in box.select(selector)]


def test_readouts_that_quote_a_check_fold_into_one_line(draft):
    box = readouts(
        draft,
        "- Par la puissance : `= carre.gap`\n- Aire : `= carre.area`\n"
        "- Deux autres :\n  - `= carre.loose`\n  - un mot\n\nEnfin `= carre.gap`.\n\nUne phrase.",
    )
    assert texts(box, ":scope > ul > li, :scope > p") == ["Aire 4", "Une phrase."]
    assert texts(box, "details:not([open]) > summary") == ["Contrôles les 3 réussis"]
    assert texts(box, "details > ul > li") == [
        "Par la puissance 0",
        "Deux autres : 1,0 × 10⁻³ un mot",
        "Enfin 0.",
    ]
    assert [o["data-check"] for o in box.select("[data-check]")] == ["1e-10", "0.0013", "1e-10"]


def test_no_empty_list_or_fold_is_left(draft):
    box = readouts(draft, "- Contrôle : `= carre.gap`")
    assert [child.name for child in box.children] == ["details"]
    assert texts(box, "summary") == ["Contrôles réussi"]
    assert not readouts(draft, "- Aire : `= carre.area`").details


def test_a_check_in_the_prose_stays_in_its_sentence(draft):
    page = draft.page("- Écart : `= carre.gap`", FILES)
    assert texts(page, "main li") == ["Écart : 0"] and not page.select(".checks")


@pytest.mark.parametrize(
    ("tex", "terms"),
    [
        (r"\textcolor{pick}{u_k} + v", [("pick", "uk")]),
        (r"a {\color{variable} b + c} d", [("variable", "b+c")]),
        (r"\textcolor{high}{a \textcolor{low}b}", [("high", "ab"), ("low", "b")]),
        (r"\newcommand\F{\textcolor{individual}{F}} \F_k", [("individual", "F")]),
        (r"\text{le \textcolor{pick}{point}}", [("pick", "point")]),
        (r"\frac\textcolor{ pick }{a}{b}", [("pick", "a")]),
    ],
)
def test_a_formula_names_the_colours_of_the_site(draft, tex, terms):
    found = draft.page(f"${tex}$").select("math [data-term]")
    assert [(term["data-term"], term.text) for term in found] == terms
    assert all(term["style"] == f"--term:var(--{term['data-term']})" for term in found)


def test_the_colours_of_tex_keep_their_meaning(draft):
    tex = r"\textcolor{red}{a} {\color[RGB]{0,0,2} b} \textcolor{pick}{c}"
    styles = [row["style"] for row in draft.page(f"${tex}$").select("math [style]")]
    assert styles == ["color:#FF0000;", "color:#000002;", "--term:var(--pick)"]


def test_an_unknown_colour_in_a_formula_is_located(draft):
    (error,) = draft.errors("Texte.\n\n$$a +\n\\textcolor{pik}{b}$$")
    assert error.startswith("content/index.md:4: unknown colour 'pik'") and "'pick'" in error
