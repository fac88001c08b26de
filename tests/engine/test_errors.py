"""Each mistake is reported with its file, its line, its cause and the nearest valid name."""

import pytest
from engine.tiny import DRAWN, PLATE_BLOCK, giving, run, write

from planches.french import FORMAT_HELP

REMOTE = "'https://e.test/a' is remote, and pages are self-contained: save it under content/"
TOML = 'write name = "text", with straight quotes, plain spaces and / in paths'
MISTAKES = [
    ("/// planche | care\nx\n///", "unknown plate 'care'; did you mean 'carre'?"),
    ("`= nombr.x`", "unknown plate 'nombr'; did you mean 'nombre'?"),
    ("`= carre.aera`", "unknown value 'carre.aera'; did you mean 'carre.area'?"),
    ("/// si | carre.ye\nx\n///", "unknown value 'carre.ye'; did you mean 'carre.yes'?"),
    ("`= nombre.x + 1`", "'nombre.x + 1' is not a value: write `= plate.name:format`"),
    ("`= nombre.x:2f`", f"unknown number format '2f': {FORMAT_HELP}"),
    ("`= carre.list[2]`", "carre.list has 2 entries, from [0]; [2] is not one"),
    ("@titr\n## Titre", "unknown reference '@titr'; did you mean '@titre'?"),
    ("@moore1920", "unknown reference '@moore1920'; did you mean the citation '[@moore1920]'?"),
    ("[@hoerl1971]", "unknown citation 'hoerl1971'; did you mean 'hoerl1970'?"),
    ("[a]{pik}", "unknown colour 'pik'; did you mean 'pick'?"),
    ("[a]{nombre.x}", "nombre.x cannot back a claim: it is not True or False"),
    (
        "[il pleut]{carre.no}",
        "the claim “il pleut” no longer holds (carre.no is false): "
        "rewrite the sentence, or change the data",
    ),
    (r"$\lamda$", r"unknown TeX command '\lamda'; did you mean '\lambda'?"),
    ("$a^{b$", "in the formula 'a^{b': Expected closing token \"}\", but reached end of input."),
    ("$50% + x$", r"in a formula, a percent sign is written \%"),
    ("$$ a", "this $$ is never closed"),
    ("/// retenire\nx\n///", "unknown block 'retenire'; did you mean 'retenir'?"),
    ("/// note\nx", "the block 'note' is never closed: add ///"),
    ("///", "this /// closes no block"),
    ("::: note", "a block opens with '/// note' and closes with '///'"),
    ("/// choix | a\n///", "the block 'choix' belongs directly inside 'prediction'"),
    ("/// planche | carre\n///", "a planche block starts with its caption, as a paragraph"),
    ("/// planche | nombre\nx\n///", "the plate 'nombre' has no panel to show"),
    ("/// calcul | nombre\n///", "the plate 'nombre' has no data for this program to read"),
    ("/// inclure | part.md\n///", "unknown file 'part.md'; did you mean '_part.md'?"),
    ("/// inclure | ./index.md\n///", "'./index.md' includes itself"),
    ("/// inclure | _part.md\nx\n///", "an inclure block holds nothing: close it at once"),
    ("```python\nx", "this code block is never closed: add ```"),
    ("[a](autr.md)", "unknown page 'autr.md'; did you mean 'autre.md'?"),
    ("[a](autre.md#eboul)", "unknown anchor in autre.md '#eboul'; did you mean '#eboulis'?"),
    ("[a](#t)\n## Ti", "unknown anchor in index.md '#t'; did you mean '#ti'?"),
    ("![](images/nuag.png)", "unknown image 'images/nuag.png'; did you mean 'images/nuage.png'?"),
    ("![](../a.png)", "'../a.png' is outside content/: move the image there"),
    ("![](C:\\a.png)", "'C:/a.png' is outside content/: move the image there"),
    ("![a](https://e.test/a)", REMOTE),
    ('<script src="https://e.test/a"></script>', REMOTE),
    ("<IMG SRC = 'https://e.test/a'>", REMOTE),
    ("<style>@import 'https://e.test/a';</style>", REMOTE),
    ('<p style="background: url(https://e.test/a)">', REMOTE),
    ("a[^b]", "unknown footnote 'b'"),
    ("[^b]: c", "nothing calls the note [^b]"),
]


@pytest.mark.parametrize(("typed", "cause"), MISTAKES)
def test_a_mistake_in_a_page(draft, typed, cause):
    text = f"---\ntitle: T\n---\n<!--\n-->\nDeux\nlignes $a\n+ b$.\n\n{typed}\n"
    assert draft.errors(text) == [f"content/index.md:10: {cause}"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("---\ntitre: a\n---", "2: unknown front matter key 'titre'; did you mean 'title'?"),
        ("---\nrequires: autr\n---", "2: unknown page 'autr.md'; did you mean 'autre.md'?"),
        ("---\ntitle: a\n", "1: the front matter is never closed: add a line with ---"),
        ("## A {#a}\n## B {#a}", "2: #a is used twice"),
        ("a[^1]\n\n[^1]: b\n[^1]: c", "3: the note [^1] is written twice"),
        ("|a|b|\n|-|-|\n|1|2|\n|1|2|3|", "4: this row has 3 cells, not 2"),
        ("```\na\n```\n$a\nb$\n\n|a|\n|-|\n|1|2|", "9: this row has 2 cells, not 1"),
        ("$$\na\n\\alpa\n$$", r"3: unknown TeX command '\alpa'; did you mean '\alpha'?"),
        ("autr\n\n[a](autr)", "3: unknown page 'autr.md'; did you mean 'autre.md'?"),
    ],
)
def test_the_line_is_that_of_the_mistake(draft, text, error):
    assert draft.errors(text) == [f"content/index.md:{error}"]


@pytest.mark.parametrize(
    ("file", "text", "error"),
    [
        ("site", '\ntitel = "a"', "2: unknown setting 'titel'; did you mean 'title'?"),
        ("site", "\ntitle = 3", "2: 'title' must be a text in quotes"),
        ("site", "\ntitle = Cours", f"2: Invalid value in 'title = Cours': {TOML}"),
        ("site", 'title =\xa0"a"', f"1: Invalid value in 'title =\\xa0\"a\"': {TOML}"),
        ("site", "\norder = [\n", f"2: Invalid value in 'order = [': {TOML}"),
        ("site", '\norder = ["autr"]', "2: unknown page 'autr'; did you mean 'autre'?"),
        ("bibliography", "\n[a]\nyear = 1", "2: 'a' must be a table with authors, year and title"),
        ("bibliography", '[a]\nauthors="a"\ntitle="b"\nyear="1"', "4: 'year' must be a number"),
    ],
)
def test_a_mistake_in_a_toml_file(draft, file, text, error):
    path = f"content/{file}.toml"
    assert draft.errors("[@moore1920]", {path: text}) == [f"{path}:{error}"]


@pytest.mark.parametrize(
    ("source", "error"),
    [
        (giving("1 / 0"), "5: ZeroDivisionError: division by zero\n    return Plate("),
        (giving("np.linalg.inv([[0]])", "import numpy as np"), "5: LinAlgError: Singular matrix"),
        (giving("open('content/a.csv')"), "5: FileNotFoundError: [Errno 2] No such file"),
        (giving(1, "import nompy"), "2: ModuleNotFoundError: No module named 'nompy'"),
        (giving(1, "if x"), "2: SyntaxError: expected ':'\n    if x"),
        (giving("sys.exit(3)", "import sys"), "5: SystemExit: 3"),
        (giving("plate()"), "5: RecursionError: maximum recursion depth exceeded"),
        (giving("Check(1, 2)"), "4: the two routes of 'x' differ by 1.0e+00, more than 1e-10"),
        ("x = 1", "1: this module needs a function plate() that returns a Plate"),
    ],
)
def test_a_crash_in_a_plate_shows_the_authors_line(draft, source, error):
    [reported] = draft.errors("`= p.x`", {"compute/plates/p.py": source})
    assert reported.startswith(f"compute/plates/p.py:{error}")
    assert "planches/" not in reported and "Traceback" not in reported


def test_a_crash_in_a_helper_names_the_plate_too(draft):
    files = {
        "compute/plates/p.py": giving("f()", "from ..aide import f"),
        "compute/aide.py": "def f():\n    return [][0]\n",
    }
    assert draft.errors("`= p.x`", files) == [
        "compute/aide.py:2: IndexError: list index out of range\n"
        "    return [][0]\n"
        "    called from compute/plates/p.py:5"
    ]


def test_an_endless_loop_is_stopped_at_its_line(draft, monkeypatch):
    monkeypatch.setattr(draft.site.bakery, "seconds", 0.3)
    assert draft.errors("`= p.x`", {"compute/plates/p.py": "\nwhile True: pass"}) == [
        "compute/plates/p.py:2: Stuck: still running here after 0.3 s: is this an endless loop?\n"
        "    while True: pass"
    ]


def test_a_plate_that_kills_python_is_reported_and_the_next_build_works(draft):
    [reported] = draft.errors("`= p.x`", {"compute/plates/p.py": "import os\nos._exit(1)"})
    assert reported.startswith("compute/plates/p.py: Python died while running this plate")
    page = draft.page("`= p.x`", {"compute/plates/p.py": giving(5)})
    assert page.select_one(".prose p").text == "5"


def test_an_unknown_colour_in_a_plate(draft):
    files = {"compute/plates/carre.py": DRAWN.replace('"pick"', '"pik"')}
    assert draft.errors(PLATE_BLOCK, files) == [
        "compute/plates/carre.py:6: unknown colour 'pik'; did you mean 'pick'?"
    ]


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("parts", "\n{% macro table( %}", "2: TemplateSyntaxError"),
        ("page", "\n{{ titre }}", "2: UndefinedError: 'titre' is undefined"),
        ("page", "\n{{ 1 + }}", "2: TemplateSyntaxError: unexpected 'end of print statement'"),
        ("page", "\n{{ 1 | gras }}", "2: TemplateAssertionError: No filter named 'gras'."),
        ("page", "\n{% include 'a.html' %}", "2: TemplateNotFound: a.html"),
        ("blocks", "{% macro note(b) %}\n{{ 1 // 0 }}{% endmacro %}", "2: ZeroDivisionError"),
    ],
)
def test_a_mistake_in_a_template(draft, name, text, error):
    files = {f"templates/{name}.html": text, "content/autre.md": None}
    [reported] = draft.errors("/// note\n///", files)
    assert reported.startswith(f"templates/{name}.html:{error}")


def test_one_run_lists_all_mistakes_and_writes_nothing(tmp_path):
    files = {
        "content/index.md": "[a](b.md)\n`= p.x`\n\n/// inclure | _c.md\n///\n[a](b.md)",
        "content/_c.md": "\n/// note",
        "content/d.md": "[@a]",
        "content/bibliography.toml": "a = 1",
        "compute/plates/p.py": "x",
    }
    write(tmp_path, files)
    result = run("build", cwd=tmp_path)
    errors = [line for line in result.stderr.splitlines() if not line.startswith(("[", " "))]
    assert (result.returncode, result.stdout) == (1, "")
    assert [line.partition(": ")[0] for line in errors] == [
        "compute/plates/p.py:1",
        "content/_c.md:2",
        "content/bibliography.toml:1",
        "content/index.md:1",
        "content/index.md:6",
    ]
    assert not (tmp_path / "dist").exists()
