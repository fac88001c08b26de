"""A page that begins with a plate."""

import pytest
from engine.tiny import PLATE_BLOCK

from planches.plate import Axis, Panel

FRONT = "---\ntitle: Titre\ndescription: En bref.\n---\n\n"
SECTIONS = "\n## Un\n\na\n\n## Deux\n\nb\n\n## Trois\n\nc\n"


def order(page):
    parts = page.select("main :is(h1, h2, .lead, .contents, .plate), main .prose > p")
    return [part.get("class", [part.text])[0] for part in parts]


def test_the_plate_follows_the_title_and_the_contents_follow_the_introduction(draft):
    page = draft.page(f"{FRONT}{PLATE_BLOCK}\nIntro.\n{SECTIONS}")
    assert order(page)[:6] == ["Titre", "plate", "lead", "Intro.", "contents", "Un"]
    assert [a["href"] for a in page.select(".contents a")][:2] == ["#planche-carre", "#un"]
    assert ".opening" in page.style.text


def test_a_title_typed_as_a_heading_opens_on_the_plate_too(draft):
    page = draft.page(f"# Titre\n\n{PLATE_BLOCK}{SECTIONS}")
    assert order(page)[:4] == ["Titre", "plate", "contents", "Un"]
    assert page.select("header.opening") and not page.select(".contents ~ .contents")


def test_any_other_page_keeps_its_title_block_whole(draft):
    page = draft.page(f"{FRONT}Intro.\n\n{PLATE_BLOCK}{SECTIONS}")
    assert order(page)[:6] == ["Titre", "lead", "contents", "Intro.", "plate", "Un"]
    assert ".opening" not in page.style.text


def test_a_knob_needs_targets():
    with pytest.raises(ValueError, match="call pick first"):
        Panel("Titre", "Un plan.", Axis(0, 1), Axis(0, 1)).knob(0, 0)
