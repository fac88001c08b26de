"""`planches analyse --json` and the Python call, against R."""

import doctest
import json
import subprocess
import sys

import numpy as np
import pytest
from references import COMPLETE, NAMES, ROOT, TOLERANCE, gap, load

import planches.analyse
from planches.analyse import analyse, to_json
from planches.cli import main

PCA_TABLES = ("ind_coord", "ind_cos2", "ind_contrib", "var_coord", "var_cos2", "var_contrib")
INVERSE = ("vif", "partial_correlation", "mahalanobis_d2")


def strict(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.fixture
def command(capfd):
    def command(path, *options):
        assert main(["analyse", str(path), "--json", "-", *options]) == 0
        return strict(capfd.readouterr().out)

    return command


def random_table(n, p):
    return np.random.default_rng(0).normal(size=(n, p))


@pytest.mark.parametrize("name", COMPLETE)
def test_complete_tables_match_r(command, name):
    reference = load(name)
    found, expected = command(reference.path), reference.expected
    assert (found["rows"], found["columns"]) == (expected["rows"], expected["columns"])
    for key in ("eigenvalues", "percent"):
        assert gap(found["pca"][key], expected["pca"][key]) < TOLERANCE["pca"]
    for key in PCA_TABLES:
        assert gap(np.array(found["pca"][key])[:, :3], reference.pca(key)) < TOLERANCE["pca"]
    for key in INVERSE:
        assert gap(found[key], expected[key]) < TOLERANCE[key]
    assert found["imputation"] is None


@pytest.mark.parametrize("name", NAMES)
def test_filled_cells_match_missmda(command, tmp_path, name):
    reference = load(name)
    expected, holed = reference.expected["imputation"], reference.with_holes()
    header = ",".join(reference.expected["columns"])
    np.savetxt(tmp_path / "t.csv", holed, delimiter=",", header=header, comments="")
    found = command(tmp_path / "t.csv")
    run = next(r for r in expected["runs"] if r["method"] == "regularized" and r["scale"])
    assert found["imputation"]["cells"] == expected["cells"]
    spread = np.nanstd(holed, axis=0)[np.array(expected["cells"])[:, 1]]
    misses = np.subtract(found["imputation"]["values"], run["values"]) / spread
    assert np.abs(misses).max() < TOLERANCE["imputation"]
    assert gap(found["pca"]["eigenvalues"], run["eigenvalues"]) < TOLERANCE["imputation"]


def test_the_call_gives_what_the_command_prints(command):
    reference = load("longley")
    names = {key: reference.expected[key] for key in ("rows", "columns")}
    called = analyse(reference.table, **names, response="TOTEMP", supplementary=["YEAR"])
    printed = command(reference.path, "--response", "totemp", "--supplementary", "YEAR")
    assert strict(to_json(called)) == printed
    assert printed["ridge"]["predictors"] == ["GNPDEFL", "GNP", "UNEMP", "ARMED", "POP"]


def test_the_documented_example():
    assert doctest.testmod(planches.analyse) == (0, 1)


def test_a_supplementary_column_shapes_no_axis():
    table = random_table(30, 4)
    table[3, 3] = np.nan
    found, without = analyse(table, supplementary=["V4"]), analyse(table[:, :3])
    assert gap(found["pca"]["ind_coord"], without["pca"]["ind_coord"]) < 1e-12
    known = np.delete(np.column_stack([table[:, 3], without["pca"]["ind_coord"]]), 3, axis=0)
    assert gap(found["supplementary"]["var_coord"], np.corrcoef(known.T)[:1, 1:]) < 1e-12
    assert found["imputation"] is None


@pytest.mark.parametrize(("shape", "rank"), [((20, 4), 3), ((6, 15), 5), ((5, 5), 4)])
def test_what_does_not_exist_is_null(shape, rank):
    table = random_table(*shape)
    table[:, 3] = table[:, 0] + table[:, 1]
    found = strict(to_json(analyse(table)))
    assert [found[key] for key in ("rank", *INVERSE)] == [rank, None, None, None]
    assert np.shape(found["pca"]["var_coord"]) == (shape[1], rank)
    assert sum(found["pca"]["percent"]) == pytest.approx(100)


def test_a_row_at_the_centre_has_no_cosine():
    found = strict(to_json(analyse([[0, 1], [1, 0], [2, 2], [1, 1]])))
    assert found["pca"]["ind_cos2"][3] == [None, None]


def test_shuffled_rows_give_the_same_axes():
    table = load("decathlon").table
    order = np.random.default_rng(1).permutation(len(table))
    found, shuffled = analyse(table)["pca"], analyse(table[order])["pca"]
    assert gap(shuffled["var_coord"], found["var_coord"]) < 1e-12
    assert gap(shuffled["ind_coord"], found["ind_coord"][order]) < 1e-12


def test_ridge_skips_rows_without_a_response_and_solves_its_equation():
    table = random_table(25, 4)
    table[:, 0] += table[:, 1]
    table[7, 0] = np.nan
    ridge = analyse(table, response="V1")["ridge"]
    known = np.delete(table, 7, axis=0)
    x, y = known[:, 1:], known[:, 0]
    z, k = (x - x.mean(0)) / x.std(0), ridge["k_over_n"][ridge["best"]]
    beta = np.linalg.solve(z.T @ z + 24 * k * np.eye(3), z.T @ (y - y.mean()))
    assert gap(ridge["coef_standardized"], beta) < 1e-10
    assert gap(x @ ridge["coef"] + ridge["intercept"], z @ beta + y.mean()) < 1e-10


def test_two_columns_with_a_hole_are_filled_from_one_axis():
    table = random_table(10, 2)
    table[0, 0] = np.nan
    assert analyse(table)["imputation"]["ncp"] == 1
    with pytest.raises(ValueError, match="from 0 to 1 axes, not 2"):
        analyse(table, axes=2)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([[1, 2], [2, 1]], {}, "at least 3 rows"),
        ([[1], [2], [4]], {}, "at least 2 active columns"),
        ([[1, 0.1], [2, 0.1], [4, 0.1]], {}, "'V2' does not vary"),
        ([[1, 2], [2, np.inf], [4, 0]], {}, "not a finite number"),
        ([[1, 2], [2, 1], [4, 0]], {"rows": ["a"]}, "3 rows, but 1 names"),
        ([[1, 2], [2, 1], [4, 0]], {"response": "y"}, "unknown column 'y'"),
        (np.zeros((2001, 2001)), {}, "must be at most 2,000"),
    ],
)
def test_the_call_refuses(table, options, message):
    with pytest.raises(ValueError, match=message):
        analyse(table, **options)


def test_json_alone_loads_no_drawing_or_prose_library(tmp_path):
    program = (
        "import sys; from planches.cli import main; main(sys.argv[1:]); "
        "print({'altair', 'vl_convert', 'markdown', 'jinja2'} & set(sys.modules))"
    )
    arguments = ["analyse", str(load("decathlon").path), "--json", "out.json"]
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.endswith("set()\n")
    assert [path.name for path in tmp_path.iterdir()] == ["out.json"]


def test_the_example_of_the_manual():
    manual = (ROOT / "docs" / "analyse.md").read_text(encoding="utf-8")
    names = {}
    exec(manual.partition("```python")[2].partition("```")[0], names)
    assert strict(names["text"])["imputation"]["cells"] == [[2, 1]]
