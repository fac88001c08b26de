"""A teacher swaps the explainer's table of marks for their own class."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from browsing import LABEL_FAULTS, awake, set_state

from planches.errors import UserError
from planches.french import show
from planches.site.build import Site

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PAGE = "index"
FILE = "content/data/ma-classe.csv"


def simulate(n, p, noise=0.5, seed=0):
    """Half marks driven by two abilities."""
    random = np.random.default_rng(seed)
    angles = np.linspace(0, 2, p)
    abilities = 3 * random.normal(size=(n, 2)) @ [np.cos(angles), np.sin(angles)]
    return np.round(2 * (11 + abilities + noise * random.normal(size=(n, p)))) / 2


def as_csv(marks, pupil="E{}", subject="M{}"):
    """As a French spreadsheet saves it."""
    header = ["Nom", *(subject.format(j + 1) for j in range(marks.shape[1]))]
    rows = [
        [pupil.format(i + 1), *("abs" if np.isnan(m) else f"{m:g}".replace(".", ",") for m in row)]
        for i, row in enumerate(marks)
    ]
    return "\r\n".join(";".join(cells) for cells in [header, *rows])


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """`build(csv)` writes the explainer for that class, and returns its path."""
    root = tmp_path_factory.mktemp("class")
    for folder in ("content", "compute", "templates", "static"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
    settings = root / "content/site.toml"
    text = settings.read_text("utf-8").replace("data/notes.csv", FILE.removeprefix("content/"))
    settings.write_text(text, "utf-8")
    (root / "data").mkdir()

    def run(csv):
        (root / FILE).write_text(csv, "cp1252", newline="")
        with Site.at(root) as site:
            for path, data in site.build([PAGE]).items():
                (root / path).write_bytes(data)
        return root / f"{PAGE}.html"

    return run


def with_gap(marks):
    marks[2, 1] = np.nan
    return marks


LONG = "Marie-Charlotte de La Tour {}", "Sciences économiques {}"
CLASSES = {
    "largest": (with_gap(simulate(40, 12)), *LONG),
    "smallest": (simulate(5, 3, noise=0.2), "E{}", "M{}"),
    "wide": (simulate(7, 10), "Élève <{}>", "Sc. d'art {}"),
}


@pytest.mark.parametrize("name", CLASSES)
def test_figures_and_numbers_follow(build, visit, name):
    marks, pupil, subject = CLASSES[name]
    (n, p), known = marks.shape, ~np.isnan(marks)
    path = build(as_csv(marks, pupil, subject))
    table = np.array(json.loads((path.parent / "data/biplot.json").read_text("utf-8"))["table"])
    assert np.array_equal(table[known], marks[known])

    page = visit(path)
    text = page.locator("main").inner_text()
    assert "notes sur 20 sont fictives" not in text
    assert ("absentes du relevé" in text) == (not known.all())
    assert not re.search(r"\b(Linh|Awa|Maths|Latin)\b", text)

    def value(key):
        return page.locator(f'[data-value="{key}"]').first.text_content()

    last = {"eleve": n - 1, "matiere": p - 1}
    for plate, state in [
        ("apercu", last),
        ("apercu", {"transposer": 1}),
        ("biplot", last | {"axes": 0}),
        ("acp-iterative", {"iteration": 1, "methode": 1}),
        ("vos-notes", {}),
        ("vos-notes", {"notes-0-0": 20}),
    ]:
        figure = awake(page, plate)
        set_state(figure, state)
        assert figure.evaluate(LABEL_FAULTS) == []
    assert value("apercu.size") == f"{p} lignes × {n} colonnes"
    assert value("biplot.pupil") == pupil.format(n)
    assert value("biplot.mark") == f"{marks[-1, -1]:g}".replace(".", ",")
    extract = table[:12, : min(6, n - 2)].copy()
    extract[0, 0] = 20
    smallest = np.linalg.eigvalsh(np.corrcoef((20 * extract).round().T))[0]
    assert value("vos-notes.smallest") == show(smallest, ".2g")
    assert ("La planche garde les" in text) == (extract.shape != table.shape)
    eigenvalues = np.linalg.eigvalsh(np.corrcoef(table.T))[::-1]
    assert show(eigenvalues.tolist(), ".2f") in text


def test_a_claim_that_stops_holding_is_named_with_its_line(build):
    unrelated = np.random.default_rng(0).integers(4, 19, size=(12, 6)).astype(float)
    with pytest.raises(UserError) as error:
        build(as_csv(unrelated))
    [problem] = error.value.problems
    assert "fait mieux que les moyennes" in problem.cause
    line = (ROOT / problem.file).read_text("utf-8").split("\n")[problem.line - 1]
    assert "{acp-iterative.beats_means}" in line


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        (simulate(4, 6), "5 to 40 pupils, one per row; found 4"),
        (simulate(41, 6), "5 to 40 pupils, one per row; found 41"),
        (simulate(12, 13), "3 to 12 subjects, one per column; found 13"),
        (simulate(12, 3) * [1, 1, 0], "found 2 after leaving out 'M3' (constant)"),
        (np.where(np.indices((12, 6)).sum(0) % 4, simulate(12, 6), np.nan), "18 of 72 marks"),
        (simulate(12, 1) + np.arange(4), "perfectly correlated"),
    ],
)
def test_an_unusable_table_gets_one_message(build, marks, cause):
    with pytest.raises(UserError) as error:
        build(as_csv(marks))
    [problem] = error.value.problems
    assert problem.file == FILE
    assert cause in problem.cause
