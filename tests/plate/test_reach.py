"""What only some states reveal (indices, overflow, lost digits, corners), and Python habits."""

import math

import numpy as np
import pytest
from plate.replaying import replay

from planches.draw.bake import bake
from planches.draw.graph import DRAWN, Graph
from planches.plate import Axis, Check, Panel, Plate, Point, Slider, fixed, live, tabulate, text

V = np.array([3.0, -1.0, 2.0])
EACH = [{"k": n} for n in range(3)]


@pytest.fixture
def k():
    return Slider("k", "", range(3))


@pytest.fixture
def p():
    return Point("p", "", (0.5, 0.5), x=(-1, 2), y=(-1, 1))


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("live(V)[k + 1]", "from -3 to 2, but reaches 3 with k in position 2"),
        ("live(V)[-2 * k]", "reaches -4"),
        ("live(V)[k / 2]", "must be whole"),
        ("live(V)[k.eased]", "cannot glide"),
        ("live(V)[(9 * np.sin(np.pi * k.eased)).astype(int)]", "may move or glide"),
        ("live(V)[np.floor(2 * p[0]).astype(int)]", "reaches [34] with p-x at"),
        ("np.sqrt(p[0]).astype(int)", "reaches nan"),
        ("k * 2**52", r"2\*\*53"),
        ("(k * 2**40) * (k * 2**40)", r"2\*\*53"),
        ("k.pick([1, 2**53 + 1, 3])", r"2\*\*53"),
        ("k.pick(np.uint8([1, 2, 200])) * 2", "uint8.*reaches 400"),
        ("10 ** (1 - k)", "cannot be negative"),
        ("np.sum(k * V, where=V > 0)", "with where="),
        ("np.add(k, V, dtype='f4')", "with dtype="),
        ("np.sum(k * V, 0, int)", "takes only"),
        ("np.add(k, V, out=np.zeros(3))", "write a = a [+] b"),
        ("np.round(k * V, k)", "'decimals' of np.round cannot depend"),
        ("(k * np.ones((2, 2))).ravel('F')", "order='F'"),
        ("np.linalg.norm(k * np.eye(2), 2)", "norm of order 2"),
        ("np.interp(0.5, (1 - k) * np.arange(3), V)", "use np.sort"),
        ("live(V)[:k]", "slice's end"),
        ("[1, 2, 3][k]", r"live\(array\)\[index\]"),
        ("max(k, 1)", "np.maximum"),
        ("int(k)", "astype"),
        ("math.sqrt(k)", "numpy's functions"),
        ("str(k)", "use text"),
        ("(k * V).tolist()", "tabulate"),
        ("np.where(k > 0, 'a', k)", "text|promot"),
        ("text('{x}', k)", "not like"),
    ],
)
def test_what_could_differ_from_numpy_is_refused(code, advice, k, p):
    with pytest.raises((TypeError, ValueError, IndexError, AttributeError), match=advice):
        eval(code)


@pytest.mark.parametrize(
    "expression",
    [
        lambda k, v: np.clip(k, 0, np.inf),
        lambda k, v: v[k - 1] + v[k * k - k],
        lambda k, v: np.linalg.norm(k * v, 1) + (k * v).argmin() + (k * v).std(ddof=1),
        lambda k, v: [k & 1, (k > 0) + (k > 1)],
        lambda k, v: [round(k + 0.5), round(k / 8, 2), math.floor(-k / 2), math.ceil(k / 2)],
        lambda k, v: [(k + 1.0) // 0.1, (k + 1.0) % 0.1, sum(k * v)],
    ],
)
def test_everyday_numpy(expression, k):
    value = live(expression(k, live(V)))
    (page,), _ = replay([value], EACH)
    for n, state in enumerate(EACH):
        wanted = np.array(expression(np.int64(n), V)).tolist()
        assert value.at(state).tolist() == page[n].tolist() == wanted


def test_an_index_may_follow_a_glide_or_a_point_within_bounds(k, p):
    values = [live(V)[np.floor(k.eased)], live(V)[np.clip(np.rint(3 * p[0]), -1, 2).astype(int)]]
    state = {"k": 2, "p-x": -0.9, "p-y": 0}
    pages, _ = replay(values, [state], eased=[{"k": 1.6}])
    assert [page[0] for page in pages] == [V[1], V[-1]]


def test_in_place_operators_never_leave_a_stale_name(k):
    a = other = k * np.ones((2, 2))
    doubled, top, bottom = 2 * a, a[0], a[1]
    top += 1
    assert [x.at({"k": 2}).sum() for x in (doubled, top, bottom, a[1])] == [16, 6, 4, 4]
    for stale in (lambda: other + 1, lambda: a[:, 0], lambda: a.T):
        with pytest.raises(ValueError, match="changed in place"):
            stale()
    whole, plain = k * np.arange(2), np.zeros(2)
    with pytest.raises(TypeError, match="Cannot cast"):
        whole += 0.5
    with pytest.raises(TypeError, match="plain array"):
        plain += k


def test_plain_arrays_are_taken_as_they_were(k):
    weights, buffer = V.copy(), np.zeros(1)
    value = k * weights
    weights[:] = fixed(value)[:] = 7

    def into_buffer(v):
        v *= 2
        buffer[0] = v[0]
        return buffer

    assert tabulate(into_buffer, value).at({"k": 1}) == 6
    assert value.at({"k": 1}).tolist() == V.tolist()


def test_numbered_slots_are_honoured(k):
    assert text("{1} {0:.1f} {1}", k, "a").at({"k": 2}) == "a 2,0 a"


@pytest.mark.parametrize(
    "expression",
    [
        lambda x: x < 1,
        lambda x: np.floor(x),
        lambda x: live(V)[x.astype(int)],
        lambda x: np.argmax(live([1, x])),
        lambda x: text("{:.8f}", x),
        lambda x: np.sqrt(1 - x),
        lambda x: (x - 1) * 1e7,
        lambda x: 1 / np.where(x < 1, -0.0, 0.0),
    ],
)
def test_digits_that_matter_are_carried(expression, k, p):
    x = k.pick([0.99999991, 1.00000004, 0.99999987])
    states = [state | {"p-x": 0, "p-y": 0} for state in EACH]
    for value in (expression(x), expression(x + 0 * p[0])):
        (page,), _ = replay([value], states, DRAWN)
        np.testing.assert_array_equal(page, [value.at(state) for state in states])


def test_digits_that_do_not_matter_are_left_out(k):
    graph = Graph()
    graph.add(k.pick([1 / 3, 2 / 3, -1 / 7]) > 0.5)
    assert [(3,), [0.33333, 0.66667, -0.14286]] in graph.nodes()


def test_an_infinite_value_is_not_written_as_missing(k):
    baked = bake("p", Plate(controls=[k], values={"x": np.array([1, -1, 0]) / k}))
    assert baked["values"]["x"]["now"] == ["∞", "−∞", None]


@pytest.mark.parametrize("spot", [(-1, 1), (2, -1), (1.37, 1), (-1, -0.41), (0, 0)])
def test_claims_and_checks_are_tried_at_corners_and_along_edges(spot, p):
    elsewhere = np.any(p != np.array(spot))
    values = bake("p", Plate(controls=[p], values={"a": elsewhere, "b": p[0] <= 2}))["values"]
    assert (values["a"]["holds"], values["b"]["holds"]) == (False, True)
    with pytest.raises(ValueError, match=f"p-x at {spot[0]}, p-y at {spot[1]}"):
        bake("p", Plate(controls=[p], values={"gap": Check(elsewhere, True)}))


def test_a_live_shape_is_known_in_every_state(k, p):
    panel = Panel("", "", Axis(0, 1), Axis(0, 1))
    panel.points(0, 0, shape=np.where(p[0] > 1, "square", "circle"))
    for shape in (k.pick(["circle", "cross", "rond"]), np.where(p[0] > 1, "rond", "circle")):
        with pytest.raises(ValueError, match="unknown shape 'rond'"):
            panel.points(0, 0, shape=shape)
