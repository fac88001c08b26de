"""What authors bring from Quarto and LaTeX is rendered, or refused with its line."""

import pytest
from engine.tiny import PLATE_BLOCK


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


def test_an_image_takes_quartos_attributes(draft):
    page = draft.page(
        '![Un *nuage*](images/nuage.png){#fig-a width=50% fig-alt="Des <points>"}\n\n'
        "Voir @fig-a et ![b](images/nuage.png){height=2cm fig-align='right' #b}, [ici](#b)."
    )
    assert texts(page, "#fig-a figcaption") == ["Figure 1. Un nuage"]
    first, second = page.select("main img")
    assert (first["alt"], first["style"]) == ("Des <points>", "width:50%")
    assert (second["id"], second["alt"]) == ("b", "b")
    assert second["style"] == "height:2cm;object-fit:contain;display:block;margin-inline:auto 0"
    assert texts(page, ".prose > p") == ["Voir figure 1 et , ici."]


def test_no_heading_has_a_number_to_lose(draft):
    page = draft.page("## Un {-}\n\n## Deux {#d .unnumbered}\n\n## Soit {x=1}")
    assert texts(page, "h2") == ["Un", "Deux", "Soit {x=1}"]
    assert page.select("h2")[1]["id"] == "d"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("![a](images/nuage.png){width=large}", "not 'width=large'"),
        ("![a](images/nuage.png){#fig-a .lightbox}", "not '.lightbox'"),
        ('[a](autre.md){target="_blank"}', "mean nothing here"),
        ("## Titre {#a .appendix}", "{.appendix} mean nothing"),
        ("Un paragraphe. {#a}", "{#a} mean nothing"),
        ("Un mot^[et sa note].", "[^a]"),
        ("{{< include _part.md >}}", "inclure"),
        (r"Un \emph{mot}.", "*words*"),
        (r"\section*{Suite}", "## Title"),
        ("\\begin{itemize}\n\\item a\n\\end{itemize}", "list"),
        (r"\cite[voir][p. 3]{moore1920}", "[@key, p. 3]"),
        (r"Soit \mathbb{R}.", "dollars"),
    ],
)
def test_what_is_not_read_is_refused(draft, typed, cause):
    [error] = draft.errors(f"Avant.\n\n{typed}")
    assert error.startswith("content/index.md:3: ") and cause in error


def test_what_only_looks_like_it_is_text(draft):
    typed = r"{1, 2} {x=1} {.5} a^[2] C:\Users\moi \\emph{a} \{#a} `\emph{a}`"
    assert texts(draft.page(typed), ".prose > p") == [
        r"{1, 2} {x=1} {.5} a^[2] C:\Users\moi \emph{a} {#a} \emph{a}"
    ]


def test_a_heading_reads_the_same_wherever_it_is_quoted(draft):
    title = r"Preuve de \ref{t}, \eqref{e}, @loin, `= nombre.x` [@moore1920]"
    files = {"content/b.md": "# B\n\n/// lemme {#loin}\nx\n///\n\nVoir @p."}
    text = (
        f"## A\n\n/// theoreme {{#t}}\n$$a \\label{{e}}$$\n///\n\n## {title} {{#p}}\n\n## C\n\n@p"
    )
    meant = "Preuve de 1, (1), lemme 1 de « B », 7 (Moore, 1920)"
    page = draft.page(text, files)
    assert texts(page, "#p, .contents a[href='#p'], .prose a[href='#p']") == [meant] * 3
    assert not page.select("a a")
    other = " ".join(draft.build(text, files)["b.html"].decode().split())
    assert other.count("Preuve de 1, (1), lemme 1") == 2  # the reference and its preview


def test_headings_may_quote_each_other(draft):
    page = draft.page("## Avant @b {#a}\n\n## Après @a {#b}\n\n## Fin")
    assert texts(page, ".contents a")[0].startswith("Avant « Après")


def test_works_cited_alike_get_a_letter(draft):
    entries = [("z", "Z", 1979), ("a", "A", 1979), ("unused", "B", 1979), ("later", "C", 1982)]
    bib = "\n".join(
        f"@book{{{k}, author={{Efron, B.}}, title={{{t}}}, year={y}}}" for k, t, y in entries
    )
    files = {"content/bibliography.bib": bib}
    page = draft.page("[@z; @later] [-@a]", files)
    assert texts(page, ".prose > p") == ["(Efron, 1979b ; Efron, 1982) (1979a)"]
    assert texts(page, ".works li")[:2] == ["Efron, B. (1979a). A.", "Efron, B. (1979b). Z."]
    assert texts(draft.page("[@z]", files), ".prose > p") == ["(Efron, 1979)"]


@pytest.mark.parametrize("block", ["question", "consigne", "onglets", "frise", "cartes"])
def test_a_title_is_never_dropped(draft, block):
    assert texts(draft.page(f"/// {block} | Titre\n///"), ".prose b") == ["Titre"]


def test_a_file_is_shown_as_code(draft):
    page = draft.page("/// inclure | ../compute/plates/carre.py | code\n///")
    assert page.pre.text == (draft.site.root / "compute/plates/carre.py").read_text("utf-8").strip()
    assert "def" in texts(page, "pre .k")
    own = f"{PLATE_BLOCK}\n/// inclure | index.md | code\n///"
    assert draft.page(own).pre.text == own


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("../../x.py | code", "outside the site"),
        ("../compute/plates/care.py | code", "did you mean '../compute/plates/carre.py'"),
        ("_part.md | cod", "only '| code'"),
        ("gros.txt | code", "200 kB"),
    ],
)
def test_a_file_that_cannot_be_shown(draft, typed, cause):
    [error] = draft.errors(f"/// inclure | {typed}\n///", {"content/gros.txt": "a" * 200_001})
    assert error.startswith("content/index.md:1: ") and cause in error


def test_a_macro_may_show_its_blocks_source(draft):
    macro = "{% macro brut(block) %}<pre>{{ block.source }}</pre>{{ block.body }}{% endmacro %}"
    body = "/// note\n*a* <b>\n///\n\n    code"
    page = draft.page(
        f"---\ntitle: T\n---\n/// brut\n{body}\n///\nFin.", {"templates/blocks.html": macro}
    )
    assert page.pre.text == body and texts(page, ".note em") == ["a"]
