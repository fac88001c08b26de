"""Any construct works inside any other, and its mistakes keep their line."""

from itertools import product

import pytest
from engine.tiny import PLATE_BLOCK


def margins(first, others):
    return lambda text: first + text.replace("\n", "\n" + others)


# How to put a text in each container, its selector, and the lines that it adds above.
CONTAINERS = {
    "quotation": (margins("> ", "> "), "blockquote", 0),
    "item": (margins("- ", "  "), "ul > li", 0),
    "step": (lambda text: "1. a\n" + margins("2. ", "   ")(text), "ol > li + li", 1),
    "block": (lambda text: f"/// repli\n{text}\n///", "details", 1),
    "indented": (lambda text: f"/// retenir\n{margins('    ', '    ')(text)}\n///", ".takeaway", 1),
    "alert": (lambda text: "> [!WARNING]\n" + margins("> ", "> ")(text), ".warning", 1),
}
CONSTRUCTS = [
    ("$$\na\n\n- b\n=\nc\n$$", "math[display=block]", "a−b=c"),
    ("```python\nif a:\n\n    /// b\n> c\n```", "pre", "if a:\n\n    /// b\n> c"),
    ("/// note | T\nx\n///", ".note > p + p", "x"),
    ("| a |\n|---|\n| $|x|$ |", "td", "|x|"),
    ("`= nombre.x`", ".value", "7"),
    ("/// si | carre.yes\n**oui**\n///\n/// si | carre.no\n**non**\n///", "strong", "oui"),
    ("/// inclure | _part.md\n///", "p > em", "morceau"),
    ("- [x] fait", ".task:has([checked])", " fait"),
    (PLATE_BLOCK.strip(), "figure .readouts output", "4"),
    ("### Titre", "h3#titre", "Titre"),
]
PAIRS = list(product(CONTAINERS, repeat=2))


@pytest.mark.parametrize(("outer", "inner"), PAIRS)
def test_every_construct_in_every_two_containers(draft, outer, inner):
    (wrap, around, _), (hold, within, _) = CONTAINERS[outer], CONTAINERS[inner]
    text = "\n\nEntre.\n\n".join(wrap(hold(typed)) for typed, _, _ in CONSTRUCTS)
    main = draft.page(text).main
    for _, selector, expected in CONSTRUCTS:
        found = main.select(f"{around} {within} {selector}")
        assert found[0].text == expected and "non" not in [element.text for element in found]
    assert [p.text for p in main.select(".prose > p")] == ["Entre."] * (len(CONSTRUCTS) - 1)


@pytest.mark.parametrize(("outer", "inner"), PAIRS)
def test_mistakes_keep_their_line_at_any_depth(draft, outer, inner):
    (wrap, _, above), (hold, _, more) = CONTAINERS[outer], CONTAINERS[inner]
    typed = (
        "a $b\n+ c$ [d\ne](nul.md)\n$$\nf\n\\alpa\n$$\n\n|g|\n|-|\n|`= nombre.y`|\n/// nate\n///"
    )
    lines = [int(error.split(":")[1]) for error in draft.errors(wrap(hold(typed)))]
    assert lines == [above + more + line for line in (3, 6, 11, 12)]


def test_a_footnote_holds_anything_and_notes_follow_the_reading_order(draft):
    page = draft.page(
        "- a[^a]\n- /// note\n  b[^b]\n  ///\n- c[^c]\n\n[^c]: c\n[^b]: b\n"
        "[^a]: a\n\n    ### Dedans\n    /// repli\n    > $x$\n    ///\n\n## Après"
    )
    assert [call.text for call in page.select(".prose sup")] == ["1", "2", "3"]
    assert page.select_one("#note-1 details blockquote math").text == "x"
    assert page.select_one("#note-1 h3")["id"] == "dedans"
    assert page.select_one(".prose h2")["id"] == "apres"


@pytest.mark.parametrize(
    "typed", ["- /// note\nx\n///\n- b", "- /// note\n  x\n///\n- b", "- /// note\n  x\n  ///\n- b"]
)
def test_a_block_keeps_its_item_open(draft, typed):
    first, second = draft.page(typed).select(".prose > ul > li")
    assert (first.select(".note p")[1].text, second.text) == ("x", "b")


@pytest.mark.parametrize(
    ("typed", "errors"),
    [
        ("> /// note\n> a\n\nb", ["1: the block 'note' is never closed: add ///"]),
        ("a\n$$ b\n\nc\n\n$$d$$", ["2: this $$ is never closed"]),
        ("\n\\begin{align}a", [r"2: this \begin{align} is never closed: add \end{align}"]),
        (">" * 41 + " a", ["1: lists, quotations and blocks nest 40 deep at most"]),
        ("> [!NOTA]\n> a", ["1: unknown alert 'NOTA'; did you mean 'NOTE'?"]),
        (
            "/// frise\n- /// date\n  ///\n///",
            ["2: the block 'date' belongs directly inside 'frise'"],
        ),
        (
            "```\n\n[^a]",
            ["1: this code block is never closed: add ```", "3: unknown footnote 'a'"],
        ),
    ],
)
def test_what_is_left_open_or_misplaced_is_refused(draft, typed, errors):
    assert draft.errors(typed) == [f"content/index.md:{error}" for error in errors]
