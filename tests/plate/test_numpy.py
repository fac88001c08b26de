"""Live values equal numpy, in Python and in the page, or are refused: there is no third outcome."""

import random
import re
import warnings
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pytest
from plate.recipes import EXACT, ROUNDED
from plate.replaying import replay, run

from planches.plate import Slider, Toggle, live
from planches.plate.batch import over
from planches.plate.bounds import Bounds, propagate
from planches.plate.live import FUNCTIONS, is_live
from planches.plate.ops import PRIMITIVES

STATES = [{"k": k, "t": t} for k in range(3) for t in range(2)]
SHAPES = [
    (),
    (),
    (3,),
    (3,),
    (3,),
    (2, 3),
    (2, 3),
    (3, 3),
    (3, 1),
    (2, 2, 3),
    (2, 3, 3),
    (0,),
    (0, 3),
]
TAME = [0.1, 0.3, -0.7, 1.0, 2.5, -1.5, 0.5, 3.0, -2.0, 1 / 3, 0.0, 17.25, 1e-3]
ENTRIES = [
    (float, TAME),
    (float, TAME),
    (float, [*TAME, -0.0, np.inf, -np.inf, np.nan, np.nan, -1.0]),
    (float, [0.0, -0.0, 1.0, -1.0, np.inf, -np.inf, np.nan]),
    (int, range(-3, 3)),
    (int, [0, 1, -1, 7, -12, 255, 2**31, -(2**33) - 1]),
    (bool, [False, True]),
    (np.uint8, [0, 1, 2, 15, 200]),
    (np.float32, TAME),
    (str, ["a", "é", ""]),
]
REFUSALS = (TypeError, ValueError, IndexError, OverflowError, AttributeError, ZeroDivisionError)
ADVICE = "use |[Ww]rite |tabulate"
SUCCESSES, TRIES = 4, 250


class Sample(NamedTuple):
    """One value twice: live (or constant), and as plain numpy gives it in each state."""

    value: Any
    plain: list
    story: str


def leaf(draw, k, t):
    (dtype, entries), shape = draw.choice(ENTRIES), draw.choice(SHAPES)
    table = np.array(draw.choices(entries, k=6 * int(np.prod(shape))), dtype).reshape(3, 2, *shape)
    kind = draw.randrange(4)
    value = [table[0, 0, ...], k.pick(table[:, 0]), live(table)[k, t], live(table)[k, t]][kind]
    plain = [table[s["k"] * (kind > 0), s["t"] * (kind > 1), ...] for s in STATES]
    return Sample(value, plain, f"<{table.dtype}{shape}>")


def attempt(recipe, draw, pool, index, faults):
    """The recipe on random operands; None if it is refused, as it must be where numpy raises."""
    given = {name: draw.choice(draw.choice(pool)) for name in "abc"} | {"i": index}
    options = {
        "np": np,
        "ax": draw.choice([0, -1, 1]),
        "axs": draw.choice([None, 0, -1, 1, (0, -1), (-1, -2)]),
        "n": draw.randrange(-2, 4),
        "yes": draw.random() < 0.5,
    }
    code = compile(recipe, recipe, "eval")
    said = {k: v.story for k, v in given.items()} | options
    used = [f"{k} = {said[k]}" for k in code.co_names if k in said and k != "np"]
    story = f"({recipe} where {', '.join(used)})"

    def outcome(operands):
        try:
            return eval(code, options | operands)
        except REFUSALS as error:
            return error

    value = outcome({k: v.value for k, v in given.items()})
    if not isinstance(value, Exception) and not is_live(value):
        return None
    plain = []
    for s in range(len(STATES)):
        plain.append(outcome({k: v.plain[s] for k, v in given.items()}))
        if isinstance(plain[-1], Exception):
            if not isinstance(value, Exception):
                faults[story] = f"numpy raises {plain[-1]!r}, but this is not refused"
            return None
    if not isinstance(value, Exception):
        return Sample(value, [np.asarray(result) for result in plain], story)
    if not re.search(ADVICE, str(value)):
        faults[story] = f"numpy can do this, and the refusal gives no advice: {value!r}"
    return None


def compose(seed, faults):
    """Samples of every recipe, each with whether it is exact to the bit."""
    draw, k, t = random.Random(seed), Slider("k", "", range(3)), Toggle("t", "")
    index = Sample(2 * k - 3 + t, [np.int64(2 * s["k"] - 3 + s["t"]) for s in STATES], "i")
    small = Sample(k - 1, [np.int64(s["k"] - 1) for s in STATES], "k - 1")
    leaves = [leaf(draw, k, t) for _ in range(200)]
    results, samples, successes = [index], [], Counter()
    for recipe in draw.sample((EXACT + ROUNDED) * SUCCESSES, len(EXACT + ROUNDED) * SUCCESSES):
        # Sums of huge numbers cancel differently in another order.
        pool = [leaves, results] if recipe in EXACT else [leaves]
        tries = (
            attempt(recipe, draw, pool, draw.choice([index, small]), faults) for _ in range(TRIES)
        )
        if sample := next(filter(None, tries), None):
            # Functions compute in float64, and round to float32 only at their end.
            exact = recipe in EXACT and not (sample.value.dtype == np.float32 and "(" in recipe)
            samples.append((sample, exact))
            successes[recipe] += 1
            if exact and sample.value.size < 50 and len(sample.story) < 600:
                results.append(sample)
    faults |= dict.fromkeys(set(EXACT + ROUNDED) - set(successes), "is always refused")
    return samples


def differs(found, wanted, error):
    found, wanted = np.asarray(found), np.asarray(wanted)
    if found.shape != wanted.shape:
        return True
    if wanted.dtype.kind != "f":
        signed = found.dtype.kind == "f" and (np.signbit(found) != (wanted < 0)).any()
        return signed or found.tolist() != wanted.tolist()
    if error:
        return not np.allclose(found, wanted, error, error, equal_nan=True)
    same = (found == wanted) & (np.signbit(found) == np.signbit(wanted))
    return not (same | np.isnan(found) & np.isnan(wanted)).all()


def loose(node, known):
    """Bounds by interval arithmetic alone."""
    if id(node) not in known:
        args = [] if node.dtype == bool else [loose(arg, known) for arg in node.args]
        known[id(node)] = propagate(node, args) if node.inputs else Bounds.of(node.now[None])
    return known[id(node)]


def compare(samples, faults):
    pages, operations = replay([sample.value for sample, _ in samples], STATES)
    known = {}
    for (sample, exact), page in zip(samples, pages, strict=True):
        error = 0 if exact else 1e-5 if "float32" in sample.story or "f4" in sample.story else 1e-11
        batched = np.concatenate(list(over(live(sample.value), STATES)))
        for state, wanted, shown, row in zip(STATES, sample.plain, page, batched, strict=True):
            python, wanted = sample.value.at(state), np.asarray(wanted)
            if python.dtype != wanted.dtype and not python.dtype.kind == wanted.dtype.kind == "U":
                faults[sample.story] = f"{python.dtype}, not {wanted.dtype}"
            for side, found in (("Python", python), ("the page", shown), ("a batch", row)):
                if differs(found, wanted, error):
                    faults[sample.story] = f"{side} gives {found.tolist()}, not {wanted.tolist()}"
            if python.dtype.kind != "U":
                low, high, nan = loose(sample.value, known)
                slack = 1e-9 * np.abs(np.nan_to_num(python.astype(float), posinf=0, neginf=0))
                inside = (low <= python + slack) & (python - slack <= high)
                if not np.where(np.isnan(python), nan, inside).all():
                    faults[sample.story] = f"{python} is outside its bounds {low}, {high}, {nan}"
    return operations


@pytest.mark.parametrize("seed", range(2))
def test_every_operation_equals_numpy_or_is_refused(seed, monkeypatch):
    used, faults = set(), {}
    for function, record in FUNCTIONS.items():

        def spy(*args, function=function, record=record, **options):
            result = record(*args, **options)
            used.add(function)
            return result

        monkeypatch.setitem(FUNCTIONS, function, spy)
    with warnings.catch_warnings(action="ignore"):
        operations = compare(compose(seed, faults), faults)
    if faults:
        pytest.fail("\n".join(f"{story}: {fault}" for story, fault in faults.items()))
    assert not FUNCTIONS.keys() - used, "these are supported, but no recipe exercises them"
    # Texts and pictures are not numpy's: test_replay.py and test_grids.py compare them.
    assert PRIMITIVES.keys() - operations == {"cast", "text", "join", "picture"}


def test_the_page_has_each_primitive_and_no_other():
    assert set(run("return Object.keys(OPERATIONS)")) == PRIMITIVES.keys() - {"cast"}


@pytest.mark.parametrize("length", [7, 8, 10, 100, 129, 1000])
def test_sums_agree_to_the_last_bit(length):
    table = np.random.default_rng(length).normal(size=(3, length, 2))
    k = Slider("k", "", range(3))
    values = [k.pick(table).sum(), k.pick(table).sum(0), k.pick(table).std()]
    pages, _ = replay(values, [{"k": n} for n in range(3)])
    for n, a in enumerate(table):
        assert [page[n].tolist() for page in pages] == [a.sum(), a.sum(0).tolist(), a.std()]
