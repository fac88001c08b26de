"""Statements, proofs and captions, and references to them from any page."""

import pytest
from engine.tiny import soup

COURSE = """# Cours

/// theoreme | Norme $|x|$ {#thm:norme}
Un énoncé[^a], voir [l'autre](index.md).

/// preuve
Cachée.
///
///

/// lemme | admis
\\label{petit} Un lemme.
///

/// theoreme | Spectral | admis {#spectral}
Un autre.
///

![Le *nuage*](images/nuage.png){#fig-nuage}

| a |
|---|
| 1 |

: Les notes {#notes}

## Suite {#suite}

[^a]: Une note.
"""
FILES = {"content/autre.md": COURSE}


def said(element):
    return " ".join(element.text.split())


def test_each_kind_counts_from_one(draft):
    page = draft.page(COURSE)
    titles = [said(title) for title in page.select(".statement-title, figcaption")]
    assert titles == [
        "Théorème 1 Norme |x|",
        "Lemme 1 admis",
        "Théorème 2 Spectral admis",
        "Figure 1. Le nuage",
        "Tableau 1. Les notes",
    ]
    anchors = [block["id"] for block in page.select(".statement, figure")]
    assert anchors == ["thm:norme", "lemme-1", "spectral", "fig-nuage", "notes"]
    assert len(page.select(".admitted")) == 2
    assert page.select_one("#fig-nuage img") and page.select_one("#notes table")


@pytest.mark.parametrize(
    ("title", "summary", "opened"),
    [("", "Démonstration", True), ("| repliée", "Démonstration", False), ("| Idée", "Idée", True)],
)
def test_a_proof_folds(draft, title, summary, opened):
    proof = draft.page(f"/// preuve {title}\nOui.\n///").select_one("details.proof")
    assert (proof.summary.text, proof.has_attr("open")) == (summary, opened)


@pytest.mark.parametrize(
    ("typed", "shown", "anchor"),
    [
        ("@thm:norme", "théorème 1", "thm:norme"),
        ("@Spectral", "Théorème 2", "spectral"),
        ("@petit", "lemme 1", "lemme-1"),
        ("\\ref{spectral}", "2", "spectral"),
        ("\\cref{notes}", "tableau 1", "notes"),
        ("@fig-nuage", "figure 1", "fig-nuage"),
    ],
)
def test_a_reference_works_from_any_page(draft, typed, shown, anchor):
    near = draft.page(f"{COURSE}\nVoir {typed}.", FILES).select(".prose p > a")[-1]
    assert (said(near), near["href"]) == (shown, f"#{anchor}")
    far = draft.page(f"Voir {typed}.", FILES).select_one(".prose a")
    assert (said(far), far["href"]) == (f"{shown} de « Cours »", f"autre.html#{anchor}")


def test_a_preview_is_the_statement_alone(draft):
    html = draft.build("@thm:norme et @fig-nuage", FILES)["index.html"].decode()
    statement, figure = (soup(t.decode_contents()) for t in soup(html).select("template"))
    assert said(statement) == "Théorème 1 Norme |x|Un énoncé, voir l’autre."
    assert figure.img and not statement.select("[id]")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("\\ref{spectre}", "unknown label 'spectre'; did you mean 'spectral'?"),
        ("@spectrale", "unknown reference '@spectrale'; did you mean '@spectral'?"),
        ("@thm:la-norme", "unknown label 'thm:la-norme'; did you mean 'thm:norme'?"),
        ("/// lemme {#a}\n///\n/// lemme {#a}\n///", "#a is used twice"),
    ],
)
def test_a_wrong_label_is_located(draft, typed, cause):
    line = 5 if "twice" in cause else 3
    assert draft.errors(f"Un.\n\n{typed}", FILES) == [f"content/index.md:{line}: {cause}"]


def test_a_label_of_two_other_pages_is_refused(draft):
    (error,) = draft.errors("@spectral", FILES | {"content/bis.md": COURSE})
    assert "both autre.md and bis.md" in error


def test_a_site_keeps_its_own_theorem(draft):
    macro = "{% macro theoreme(block) %}<aside>T{{ block.number }} {{ block.title }}</aside>"
    files = {"templates/blocks.html": macro + "{% endmacro %}", "content/autre.md": ""}
    page = draft.page("/// theoreme | Pythagore {#p}\n///\n\n@p", files)
    assert str(page.aside) == '<aside id="p">T1 Pythagore</aside>'
    assert page.select_one(".prose a")["href"] == "#p"
