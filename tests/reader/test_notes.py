"""A lecturer's notes, as a reader meets them: statements, references and the search page."""

import pytest
from engine.tiny import write
from reader import audits

from planches.site.build import Site

COURSE = r"""# Cours

/// theoreme | Pythagore | admis {#pythagore}
$$ a^2 + b^2 = c^2 \tag{$\star$} \label{eq:carré} $$
///

/// preuve | repliée
On découpe le carré. $$ (a + b)^2 = c^2 + 2ab \label{aire} $$
///

D'après \eqref{eq:carré}.
"""


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    root = tmp_path_factory.mktemp("notes")
    write(root, {"content/index.md": COURSE, "content/td/un.md": "# TD\n\n@pythagore, @aire."})
    with Site.at(root) as site:
        write(root / "dist", site.build())
    return root / "dist"


def test_a_reference_previews_then_opens_its_target(read, notes):
    tab = read(notes / "index.html")
    tab.mouse(tab.centre(".prose > p > a"), down=False)
    tab.expect(".preview .formula", ["a2+b2=c2(⋆)"])
    tab.goto((notes / "td/un.html").as_uri())
    tab.mouse(tab.centre("[href$='#aire']"), down=False)
    tab.expect(".preview .formula", ["(a+b)2=c2+2ab(1)"])
    tab.goto((notes / "index.html").as_uri() + "#aire")
    tab.expect(".proof", [True], "e.open")


def test_the_search_follows_its_address(read, notes):
    tab = read(notes / "recherche.html")
    tab.js("() => { location.hash = 'q=decoupes' }")
    tab.expect(".results mark", ["découpe"])


def test_a_folded_proof_is_printed(visit, notes):
    assert "On découpe le carré" in " ".join(audits.printed(visit(notes / "index.html")))


@pytest.mark.parametrize(("name", "address"), [("index", ""), ("recherche", "?q=carre")])
def test_they_suit_a_phone_and_a_screen_reader(visit, notes, name, address):
    page = visit(notes / f"{name}.html", address, **audits.PHONE)
    assert audits.phone_faults(page) == []
    assert audits.axe_faults(page) == []
