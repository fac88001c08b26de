"""Front matter has YAML's meaning, and what YAML would refuse is read as typed."""

import pytest

from planches.markup.parser import parse


@pytest.mark.parametrize(
    ("typed", "meta"),
    [
        ("title: 'L''ACP'", {"title": "L'ACP"}),
        ('title: "a \\"b\\" \\u00e9" # c', {"title": 'a "b" é'}),
        ("title: Ridge : amortir", {"title": "Ridge : amortir"}),
        ("title : [Brouillon] a", {"title": "[Brouillon] a"}),
        ("title: Exercice #1\nkicker: a # b", {"title": "Exercice #1", "kicker": "a"}),
        ('title: \'L\'ACP\'\nkicker: "a" et "b"', {"title": "L'ACP", "kicker": '"a" et "b"'}),
        ("title: no\nkicker: 1.10\ndate: ~", {"title": "no", "kicker": "1.10", "date": ""}),
        ("description: >-\n  a: b\n\n  c", {"description": "a: b c"}),
        ("author: [A, 'B']\nrequires:\n- a\n- b", {"author": "A, B", "requires": "a, b"}),
        ("author:\n  - name: A\n    email: a\n  - B", {"author": "A, B"}),
        ("moi: &moi A\nauthor: *moi", {"author": "A"}),
        ("tags: [a]\nsubtitle: b\ndraft: true\nformat:\n  html:\n    title: c", {}),
    ],
)
def test_values(typed, meta):
    page, _ = parse(f"---\n{typed}\n---\n", "a.md", {})
    assert {key: value for key, (value, _) in page["meta"].items()} == meta
    assert page["nodes"] == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("auteur: A", "unknown front matter key 'auteur'; did you mean 'author'?"),
        ("Date: 1", "unknown front matter key 'Date'; did you mean 'date'?"),
        ("title: b", "'title' is given twice"),
        ("kicker:\n  - a", "'kicker' must be a text"),
        ("author:\n  - nom: A", "'author' must be a text or a list of texts"),
        ('kicker: "\\alpha"', "in double quotes, a backslash starts an escape: use single quotes"),
        ("Du texte.", "front matter lines read 'key: value'"),
    ],
)
def test_mistakes(draft, typed, cause):
    assert draft.errors(f"---\ntitle: a\n{typed}\n---\n") == [f"content/index.md:3: {cause}"]
