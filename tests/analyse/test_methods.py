"""The options of a practical class, through the command, against FactoMineR."""

import csv
import json

import numpy as np
import pytest
from references import BUNDLED, ROOT, gap

from planches.analyse import analyse
from planches.cli import main

DATA, FACTOR = ROOT / "content" / "data", BUNDLED / "factor"
DECATHLON, EYES, IRIS = DATA / "decathlon.csv", DATA / "cheveux-yeux.csv", FACTOR / "iris.csv"


def expected(name):
    return json.loads((FACTOR / f"{name}.json").read_bytes())


@pytest.fixture
def command(capfd):
    def command(path, *options):
        assert main(["analyse", str(path), "--json", "-", *options]) == 0
        return json.loads(capfd.readouterr().out, parse_constant=pytest.fail)

    return command


def assert_matches(found, block):
    """On R's axes, each up to its sign."""
    for key, value in block.items():
        ours, theirs = np.array(found[key]), np.array(value)
        if theirs.dtype.kind == "U":
            assert found[key] == value
            continue
        ours = ours[..., : theirs.shape[-1]] if theirs.ndim else ours
        if key.endswith(("coord", "v_test")):
            ours = ours * np.sign((ours * theirs).sum(axis=0))
        assert gap(ours, theirs) < 1e-8, key


def with_column(tmp_path, path, name, cells):
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = (f"{line},{cell}" for line, cell in zip(lines, [name, *cells], strict=True))
    (tmp_path / "t.csv").write_text("\n".join(rows), encoding="utf-8")
    return tmp_path / "t.csv"


def test_without_scaling(command):
    found = command(DECATHLON, "--no-scale")
    assert_matches(found["pca"], expected("decathlon-unscaled")["pca"])
    assert gap(found["vif"], command(DECATHLON)["vif"]) < 1e-12


def test_an_unscaled_supplementary_column_stands_where_its_active_twin_does(command, tmp_path):
    last = np.genfromtxt(DECATHLON, delimiter=",", skip_header=1)[:, -1]
    path = with_column(tmp_path, DECATHLON, "twin", last)
    found = command(path, "--no-scale", "--supplementary", "twin")
    for key in ("var_coord", "var_cos2"):
        assert gap(found["supplementary"][key][0], found["pca"][key][-1]) < 1e-10


def test_weights_count_as_repeated_rows(command, tmp_path):
    r = expected("decathlon-weights")
    found = command(with_column(tmp_path, DECATHLON, "w", r["weights"]), "--weights", "w")
    assert_matches(found["pca"], r["pca"])
    table = np.genfromtxt(DECATHLON, delimiter=",", skip_header=1)[:, 1:]
    repeated = analyse(np.repeat(table, np.array(r["weights"], dtype=int), axis=0))
    for key in ("mean", "sd", "vif", "partial_correlation"):
        assert gap(found[key], repeated[key]) < 1e-9


def test_supplementary_rows(command):
    r = expected("decathlon-rows")
    options = (f"--supplementary-row={name}" for name in r["supplementary_rows"]["rows"])
    found = command(DECATHLON, *options)
    for block in ("pca", "supplementary_rows"):
        assert_matches(found[block], r[block])


def test_groups_in_words_or_in_digits(command, tmp_path):
    r = expected("iris")["qualitative"]["Species"]
    path = with_column(tmp_path, IRIS, "k", np.repeat([8, 9, 10], 50))
    found = command(path, "--qualitative", "k")["qualitative"]
    assert_matches(found["Species"], r)
    assert_matches(found["k"], r | {"levels": ["8", "9", "10"]})


def test_clusters(command):
    r, found = expected("decathlon-clusters")["clusters"], command(DECATHLON, "--clusters", "4")
    assert gap(found["clusters"]["gains"], r["gains"]) < 1e-8
    assert len(set(zip(found["clusters"]["labels"], r["labels"], strict=True))) == 4
    assert command(IRIS, "--clusters", "auto")["clusters"]["k"] in (2, 3)


def test_correspondence_analysis_without_the_margins(command, tmp_path):
    header, *rows = csv.reader(EYES.read_text(encoding="utf-8").splitlines())
    counts = np.array([row[1:] for row in rows], dtype=int)
    lines = [header, *rows, ["Ensemble", *counts.sum(axis=0)]]
    totals = ["Ensemble", *counts.sum(axis=1), counts.sum()]
    text = "\n".join(",".join(map(str, [*line, t])) for line, t in zip(lines, totals, strict=True))
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    found = command(tmp_path / "t.csv", "--method", "ca")
    assert_matches(found["ca"], expected("hair-eye")["ca"])
    assert (found["pca"], found["supplementary"], found["ca"]["df"]) == (None, None, 9)


def test_a_questionnaire_gets_an_mca_by_default(command, tmp_path):
    header, *kinds = csv.reader((DATA / "titanic.csv").read_text(encoding="utf-8").splitlines())
    people = [kind[:-1] for kind in kinds for _ in range(int(kind[-1]))]
    (tmp_path / "t.csv").write_text("\n".join(map(",".join, [header[:-1], *people])), "utf-8")
    r, found = expected("titanic")["mca"], command(tmp_path / "t.csv")
    assert_matches(found["mca"], {key: r[key] for key in ("eigenvalues", "eta2")})
    counted = command(DATA / "titanic.csv", "--weights", header[-1])["mca"]
    assert_matches(counted, {key: r[key] for key in ("eigenvalues", "eta2")})
    assert gap(np.abs(counted["level_coord"]), np.abs(found["mca"]["level_coord"])) < 1e-9


def test_missing_answers_and_supplements_in_an_mca(command, tmp_path):
    random = np.random.default_rng(0)
    answers = random.choice(["oui", "non", ""], (30, 3), p=[0.5, 0.4, 0.1])
    rows = [[f"e{i}", *row, row[0], 20 + 1.5 * i] for i, row in enumerate(answers)]
    lines = [["nom", "a", "b", "c", "copie", "âge"], *rows, ["double", *rows[3][1:]]]
    (tmp_path / "t.csv").write_text("\n".join(",".join(map(str, r)) for r in lines), "utf-8")
    found = command(tmp_path / "t.csv", "--supplementary", "copie", "--supplementary-row", "double")
    mca = found["mca"]
    assert mca["levels"][:3] == [["a", "non"], ["a", "oui"], ["a", "NA"]]
    assert found["n_missing"] == (answers == "").sum()
    assert gap(found["supplementary_rows"]["ind_coord"][0], mca["ind_coord"][3]) < 1e-10
    assert gap(found["qualitative"]["copie"]["eta2"], mca["eta2"][0]) < 1e-10
    r = np.corrcoef(np.arange(30), np.array(mca["ind_coord"])[:, 0])[0, 1]
    assert found["supplementary"]["var_coord"][0][0] == pytest.approx(r)


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        (EYES, "--method ca --no-scale", "--no-scale is for a PCA, and this is a correspondence"),
        (IRIS, "--method ca --weights Petal.Width", "--weights is for a PCA"),
        (IRIS, "--method mca", "at least 2 columns whose answers repeat"),
        (IRIS, "--weights Petal.Width --response Petal.Length", "cannot go with --weights"),
        (IRIS, "--weights Species", "'setosa' is not a number"),
        (DECATHLON, "--clusters 42", "from 2 to 41 clusters, not 42"),
        (DECATHLON, "--supplementary-row Clay --ignore-row Clay", "also given to --ignore-row"),
    ],
)
def test_options_that_make_no_sense(capsys, path, options, message):
    assert main(["analyse", str(path), "--json", "-", *options.split()]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("holes", [0, 0.15])
@pytest.mark.parametrize("options", [{"scale": False}, {"weights": "w"}])
@pytest.mark.slow
def test_axes_of_noise_stand_out_once_in_twenty_at_most(options, holes):
    pandas, random, found = pytest.importorskip("pandas"), np.random.default_rng(3), []
    for trial in range(151):
        noise = random.normal(size=(30, 4)) + (trial == 150) * 2 * random.normal(size=(30, 1))
        noise[random.random(noise.shape) < holes] = np.nan
        frame = pandas.DataFrame(noise * [1, 1.5, 2, 3], columns=list("abcd"))
        frame = frame.assign(w=random.lognormal(size=30)) if "weights" in options else frame
        found.append(analyse(frame, **options)["pca"]["retained"])
    assert np.count_nonzero(found[:-1]) <= 15  # 7.5 are expected, give or take 2.7
    assert found[-1] == 1
