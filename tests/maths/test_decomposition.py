import csv
import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, quick, tables
from references import BUNDLED, ROOT, gap, load

from compute.maths.clouds import Table
from compute.maths.correspondence import ca, mca
from compute.maths.decomposition import decompose
from compute.maths.pca import pca
from compute.maths.scaling import centre

ROUTES = pytest.mark.parametrize("route", ["variables", "individuals"])
TABLES = ("scores", "ind_cos2", "ind_contrib", "var_coord", "var_cos2", "var_contrib")


def expected(name):
    return json.loads((BUNDLED / "factor" / f"{name}.json").read_bytes())


def lines(name):
    text = (ROOT / "content" / "data" / f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.reader(text.splitlines()))[1:]


def assert_matches(found, block, **names):
    """Compares each array of R's block with the attribute of that name; returns the axes' signs."""
    shown = found.first(3)
    ours = {key: getattr(shown, names.get(key, key)) for key in block}
    coordinates = next(key for key in block if key.endswith("coord"))
    signs = np.sign(np.sum(ours[coordinates] * block[coordinates], axis=0))
    for key, value in ours.items():
        assert gap(value * signs if key.endswith("coord") else value, block[key]) < 1e-8, key
    return signs


def answers(n, sizes, seed=0):
    rng = np.random.default_rng(seed)
    return np.column_stack([rng.permutation(np.r_[:k, rng.integers(k, size=n - k)]) for k in sizes])


def indicators(codes, sizes):
    return np.hstack([np.eye(size)[column] for column, size in zip(codes.T, sizes, strict=True)])


@ROUTES
@pytest.mark.parametrize("case", ["unscaled", "weights"])
def test_pca_matches_factominer(case, route):
    r = expected(f"decathlon-{case}")
    table = load("decathlon").table
    found = pca(table, scale=case != "unscaled", weights=r.get("weights"), route=route)
    assert_matches(found, r["pca"], ind_coord="scores")


def test_supplementary_rows_match_factominer():
    r, table = expected("decathlon-rows"), load("decathlon").table
    labels = [line[0] for line in lines("decathlon")]
    aside = [labels.index(label) for label in r["supplementary_rows"]["rows"]]
    found = pca(np.delete(table, aside, axis=0)).first(3)
    signs = assert_matches(found, r["pca"], ind_coord="scores")
    placed = found.supplementary_rows(table[aside])
    assert gap(placed.coord * signs, r["supplementary_rows"]["ind_coord"]) < 1e-8
    assert gap(placed.cos2, r["supplementary_rows"]["ind_cos2"]) < 1e-8


@ROUTES
def test_ca_matches_factominer(route):
    block = expected("hair-eye")["ca"]
    del block["p_value"]
    found = ca([line[1:] for line in lines("cheveux-yeux")], route=route)
    keys = [f"{side}_{what}" for side in ("row", "col") for what in ("coord", "cos2", "contrib")]
    assert_matches(found, block, **dict(zip(keys, TABLES, strict=True)))
    assert found.degrees_of_freedom == 9


@ROUTES
def test_mca_matches_factominer(route):
    block = expected("titanic")["mca"]
    del block["levels"]
    order = ["1re classe", "2e classe", "3e classe", "équipage"], ["masculin", "féminin"]
    order += ["enfant", "adulte"], ["non", "oui"]
    rows = lines("titanic")
    codes = [[levels.index(row[j]) for j, levels in enumerate(order)] for row in rows]
    counts = [int(row[-1]) for row in rows]
    names = {f"level_{what}": f"var_{what}" for what in ("coord", "cos2", "contrib")}
    found = mca(codes, weights=counts, route=route)
    assert_matches(found, block, ind_coord="scores", **names)
    del block["ind_coord"]
    assert_matches(mca(np.repeat(codes, counts, axis=0)), block, **names)


@quick
@given(tables())
def test_identities_for_any_weights_and_metric(case):
    table, rank = case
    rng = np.random.default_rng(0)
    weights, metric = (rng.uniform(0.2, 5, size) for size in table.shape)
    z, d = centre(table, weights=weights).values, weights / weights.sum()
    found, dual = (decompose(Table.of(z, weights, metric), r) for r in ("variables", "individuals"))
    u, f = found.axes, found.scores
    assert found.rank == rank
    assert_allclose(dual.axes, u, atol=1e-7)
    assert_allclose((z.T * d) @ (z * metric) @ u, u * found.variances, atol=1e-9)
    assert_allclose((u.T * metric) @ u, np.eye(rank), atol=1e-10)
    assert_allclose((f.T * d) @ f, np.diag(found.variances), atol=1e-9)
    assert_allclose(found.inertia, d @ z**2 @ metric)
    assert_allclose(found.approximate(rank), z, atol=1e-9)
    assert_allclose([*found.ind_cos2.sum(axis=1), *found.var_cos2.sum(axis=1)], 1)
    assert_allclose([found.ind_contrib.sum(axis=0), found.var_contrib.sum(axis=0)], 100)


@pytest.mark.parametrize("scale", [True, False])
def test_a_weight_repeats_a_row(scale):
    table, times = noise(7, 3) * [1, 5, 20] + 4, np.array([1, 3, 2, 1, 1, 4, 2])
    weighted = pca(table, scale=scale, weights=times / 7)
    repeated = pca(np.repeat(table, times, axis=0), scale=scale)
    assert_allclose(np.repeat(weighted.scores, times, axis=0), repeated.scores)
    assert_allclose(weighted.var_cos2, repeated.var_cos2)


def test_scaling_is_the_metric_of_inverse_variances():
    table = noise(9, 3) * [1, 5, 20]
    found = decompose(Table.of(centre(table).values, metric=1 / table.var(axis=0)))
    assert_allclose(found.scores, pca(table).scores)


@pytest.mark.parametrize(
    ("analyse", "table"),
    [
        (lambda t: pca(t, weights=np.arange(1, 13)), noise(12, 4) * [1, 2, 3, 4] + 5),
        (lambda t: pca(t, scale=False), noise(12, 4) * [1, 2, 3, 4] + 5),
        (ca, np.random.default_rng(0).poisson(9, (6, 4))),
        (lambda t: mca(t, weights=np.arange(1, 31)), answers(30, [2, 3, 4])),
    ],
)
def test_an_active_element_made_supplementary_stays_in_place(analyse, table):
    found = analyse(table)
    rows, columns = found.supplementary_rows(table), found.supplementary_columns(table)
    assert_allclose([rows.coord, rows.cos2], [found.scores, found.ind_cos2], atol=1e-10)
    assert_allclose([columns.coord, columns.cos2], [found.var_coord, found.var_cos2], atol=1e-10)


@pytest.mark.parametrize("shape", [(7, 4), (3, 9)])
def test_ca_is_barycentric_and_symmetric(shape):
    counts = np.random.default_rng(1).poisson(6, shape)
    found = ca(counts)
    profiles = counts / counts.sum(axis=1, keepdims=True)
    independent = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    assert_allclose(profiles @ found.var_coord / np.sqrt(found.variances), found.scores)
    assert_allclose(np.abs(ca(counts.T).scores), np.abs(found.var_coord))
    assert_allclose(found.chi2, np.sum((counts - independent) ** 2 / independent))
    assert_allclose(found.reconstruct(0), independent)
    assert_allclose(found.reconstruct(found.rank), counts, atol=1e-10)


def test_rounding_makes_no_axis():
    assert ca(np.outer([0.1, 0.7, 0.3], [3, 11, 7, 1])).eigenvalues.tolist() == [0, 0]
    found = mca(np.zeros((7, 3), int))
    assert (found.rank, found.inertia, found.eta2.shape) == (0, 0, (3, 0))


@pytest.mark.parametrize(("n", "sizes"), [(40, [2, 3, 5, 1]), (8, [5, 6, 4, 3])])
def test_mca_is_the_ca_of_the_indicator_table(n, sizes):
    codes = answers(n, sizes)
    found, dense = mca(codes), ca(indicators(codes, sizes))
    assert len(found.spectrum) == min(n, sum(sizes))
    for key in TABLES:
        assert_allclose(getattr(found, key), getattr(dense, key), atol=1e-8)
    assert_allclose(found.inertia, sum(sizes) / len(sizes) - 1)
    assert_allclose(found.eta2.mean(axis=0), found.variances)
    assert_allclose([found.groups(column).eta2 for column in codes.T], found.eta2, atol=1e-10)
    assert_allclose(
        found.groups(codes[:, 0]).centres[1], found.scores[codes[:, 0] == 1].mean(0), atol=1e-10
    )


def test_a_long_questionnaire_needs_less_than_one_indicator_table():
    codes = answers(20_000, [5] * 30)
    tracemalloc.start()
    found = mca(codes).first(5)
    assert found.ind_cos2.shape == (20_000, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 150 * 8 / 2


def test_keeping_the_first_axes_keeps_every_eigenvalue():
    found = pca(noise(9, 4))
    assert_allclose(found.first(2).percent, found.percent)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pca(noise(3, 2), weights=[1, 0, 1]), "weight 1 is 0"),
        (lambda: pca(noise(3, 2), weights=[1, 1]), "expected 3 values"),
        (lambda: Table.of(noise(3, 2), metric=[1, -2]), "coefficient 1 is -2"),
        (lambda: ca([[1, -2], [3, 4]]), r"\[0, 1\] is -2"),
        (lambda: ca([[1, 0], [3, 0]]), "column 1 holds only zeros"),
        (lambda: ca([[1, 2], [3, 4]]).supplementary_rows([[0, 0]]), "row 0 holds only zeros"),
        (lambda: ca([[1, 2], [3, 4]]).supplementary_columns([[1]]), "columns of 2 counts"),
        (lambda: mca([[0.5]]), "whole numbers"),
        (lambda: mca([[0], [-1]]), "levels start at 0"),
        (lambda: mca([[0, 0], [1, 10**12]]), "level 1 of question 1"),
        (lambda: mca([[0], [1]]).supplementary_rows([[2]]), "no level 2"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
