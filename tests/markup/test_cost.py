"""Work grows with the text, and an edit converts only what it changes."""

import cProfile
import json
import pstats

import pytest

from planches.markup import formulas
from planches.markup.parser import parse

AWKWARD = [
    *["[", "![[a](b)", "[a](", "[[a]{b}", "*a_ ", "a* ", "`a``", "$a\n", "\\(\n", "<a ", "a@"],
    *["<!--\n\n", "<svg>\n\n", "\\begin{align}\n\n", "/// a\n<!--\n///\n", "```a\n", "|a\n"],
    *["- ", "> a\nb\n", "- a\n\n", "[a]: b\n[a]\n\n", "[^a]: b\n"],
]


def calls(text):
    with cProfile.Profile() as profile:
        parse(text, "a.md", {})
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("unit", AWKWARD)
def test_work_grows_with_the_text(unit):
    parse(unit, "a.md", {})
    assert calls(unit * 400) < 4.5 * calls(unit * 100)


def test_an_edit_converts_one_paragraph_and_gives_the_clean_result(monkeypatch):
    text = "$a$\n\n- $b$ @c\n- /// note | $d$\n  $e$ [f]\n  ///\n\n[f]: f.md\n"
    edited = "Plus\nhaut.\n\n" + text.replace("$b$", "$z$").replace("f.md", "g.md")
    earlier = json.loads(json.dumps(parse(text, "a.md", {})[1]))
    clean, converted, mathml = parse(edited, "a.md", {})[0], [], formulas.mathml
    monkeypatch.setattr(
        formulas, "mathml", lambda *args: converted.append(args[0]) or mathml(*args)
    )
    assert parse(edited, "a.md", earlier)[0] == clean
    assert converted == ["z", "e"]  # The second holds the link whose definition has changed.
