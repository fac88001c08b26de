"""`bibliography.bib`, as reference managers and journals export it."""

from pathlib import Path

import pytest

BIB = "content/bibliography.bib"
EXPORTED = Path(__file__).with_name("exported.bib").read_text("utf-8")


@pytest.mark.parametrize(
    ("key", "cited", "listed"),
    [
        (
            "tibshirani1996regression",
            "Tibshirani, 1996",
            "Tibshirani, R. (1996). Regression shrinkage and selection via the LASSO: ℓ₁ at 100%. "
            "Journal of the Royal Statistical Society, Series B, 58(1), 267-288.",
        ),
        (
            "benzecri_analyse_1973",
            "Benzécri et al., 1973",
            "Benzécri, J.-P., de La Tour, F. et al. (1973). L'Analyse des données. "
            "Dunod & Cie, 2ᵉ éd.",
        ),
        (
            "10.1093/biomet/58.3.453",
            "Gabriel et Müller, 1971",
            "Gabriel, K. R. et Müller, É. (1971). What is a biplot? Biometrika. "
            "doi:10.1093/biomet/58.3.453",
        ),
        (
            "insee",
            "Institut national de la statistique and co, s. d.",
            "Institut national de la statistique and co (s. d.). Données locales. "
            "https://exemple.fr/a_b?c=1&d=2",
        ),
    ],
)
def test_an_entry_is_cited_beside_those_of_the_toml(draft, key, cited, listed):
    page = draft.page(f"[@{key}] \\cite[p.~3]{{moore1920}}", {BIB: EXPORTED})
    assert " ".join(page.select_one(".prose").text.split()) == f"({cited}) (Moore, 1920, p. 3)"
    assert " ".join(page.find(id=f"ref-{key}").text.split()) == listed


@pytest.mark.parametrize(
    ("typed", "line", "cause"),
    [
        ("@book{a,\ntitle={T}\nauthor={A}}", 2, "then a comma"),
        ("\n@book{a,\ntitle={T{,\n}\n@book{b,title={U}}", 2, "cannot be read"),
        ("@book{a,title={T}}\n@book{a,title={U}}", 2, "used twice"),
        ("@book{a,\ntitle={T}},\nyear={1990}}", 3, "outside any entry"),
        ("\nbook{a,\ntitle={T}}", 2, "an entry starts"),
        ("\n@book{a,year=1990}", 2, "has no title"),
        ("@article{a,title={T},\njournal=jasa}", 2, "no @string defines 'jasa'"),
        ("@article{a,title={T},\njournal={\\apj}}", 2, "\\apj is unknown"),
        ("@book{a,title={T},\nauthor={A, B., C, D., E, F.}}", 2, "put 'and' between"),
    ],
)
def test_a_mistake_is_located(draft, typed, line, cause):
    (error,) = draft.errors("[@a]", {BIB: typed})
    assert error.startswith(f"{BIB}:{line}: ") and cause in error


def test_a_key_of_both_files_is_refused(draft):
    (error,) = draft.errors("[@moore1920]", {BIB: "@book{moore1920,title={T}}"})
    assert error.startswith("content/bibliography.toml:7: 'moore1920' is also in")
