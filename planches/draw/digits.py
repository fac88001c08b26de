"""How many digits of each constant the page needs.

Constants are most of a page's weight, so they are shortened. The graph is then run with both
versions, and a constant gets its digits back if a result would change.
"""

import re

import numpy as np

from planches.plate.batch import Batch
from planches.plate.live import Live
from planches.plate.ops import LINEAR, STRUCTURAL, Array
from planches.plate.states import Input, count, inputs_of, listable, states

# Significant digits shipped for a constant, by the most demanding use that it has.
# `TABLED` is what the page's CSV writes.
DRAWN, TABLED, LOOKED_UP, EXACT = 5, 6, 7, 17

Nodes = list[tuple[Live, list[int]]]
"""Each value, after its arguments and with their places."""

# Floats from floats, with a jump, a pole or the edge of a domain. Like comparisons, texts and
# indices, these can turn the smallest error into a large one, in a single state.
_ABRUPT = LINEAR | frozenset(
    """floor ceil trunc rint sign remainder fmod floor_divide divide power sqrt log log1p log2 log10
    tan arcsin arccos arctan2 arccosh arctanh""".split()
)
_TIE = re.compile(r"5\.?0*e")
_MOST_STATES = 400  # Beyond that, full digits cost less than trying every state.
_MOST_ENTRIES = 2_000_000
_SAMPLE = 40  # States in which to look for digits lost by cancellation.
_UNSEEN = 1e-3  # A third of a pixel, for a value that runs across a panel.


def shortened(item: float, digits: int) -> float:
    """`item` to `digits` significant digits, or to `digits` − 3 decimals if that keeps more.

    Rounding the result again gives what rounding `item` would: 1.2349999 does not become 1.235,
    which a readout would show as 1,24.
    """
    digits += max(0, len(f"{abs(item):.0f}") - 3)
    while True:
        text = f"{item:.{digits - 1}e}"
        if float(text) == item or not _TIE.search(text):
            return float(text)
        digits += 1


def constants(nodes: Nodes, wanted: dict[int, int]) -> dict[int, Array]:
    """Each constant as the page carries it, given the digits `wanted` of each result, by place."""
    digits = [wanted.get(place, DRAWN) for place in range(len(nodes))]
    for place in reversed(range(len(nodes))):
        node, args = nodes[place]
        # Arithmetic can cancel leading digits.
        need = EXACT if digits[place] > DRAWN and node.op not in STRUCTURAL else digits[place]
        for arg in args:
            digits[arg] = max(digits[arg], need)
    trial = _Trial(nodes, digits)
    watched = [p for p, (node, _) in enumerate(nodes) if p in wanted or _is_abrupt(node)]
    # Digits given back to one side of a comparison can undo a tie: go on until nothing changes.
    while [place for place in watched if trial.mend(place)]:
        pass
    return trial.carried


def _is_abrupt(node: Live) -> bool:
    if node.op == "divide" and not node.args[1].inputs:
        return False
    from_floats = any(arg.dtype.kind == "f" for arg in node.args)
    discrete = node.dtype.kind != "f" and node.op not in ("picture", "isnan")
    return from_floats and (discrete or node.op in _ABRUPT)


class _Trial:
    """The graph run twice: exactly, and with the constants that the page would carry."""

    def __init__(self, nodes: Nodes, digits: list[int]) -> None:
        self.nodes, self.digits = nodes, digits
        self.carried: dict[int, Array] = {}
        # For each node, the shortened constants that reach it through floats.
        self.sources: list[set[int]] = []
        for place, (node, args) in enumerate(nodes):
            floats = (a for a in args if nodes[a][0].dtype.kind == "f")
            self.sources.append(set().union(*(self.sources[a] for a in floats)))
            if not node.inputs and self._shorten(place):
                self.sources[place].add(place)
        self.batches: dict[tuple[frozenset[Input], int], Batch] = {}
        self.known: list[dict[Batch, Array]] = [{} for _ in 2 * nodes]
        self.passed: set[int] = set()

    def _shorten(self, place: int) -> bool:
        """Set what is carried for a constant, and say whether that loses anything."""
        self.carried[place] = now = self.nodes[place][0].now
        if now.dtype.kind != "f" or self.digits[place] == EXACT:
            return False
        entries = [
            shortened(x, self.digits[place]) if x - x == 0 else x for x in now.ravel().tolist()
        ]
        self.carried[place] = short = np.asarray(np.reshape(entries, now.shape) + 0.0)  # −0 too.
        return short.tobytes() != now.astype(float).tobytes()

    def mend(self, place: int) -> bool:
        """Lengthen the constants under a node until it is right; say whether any was."""
        mended = False
        while self.sources[place] and place not in self.passed and not self._right(place):
            mended = True
            lengthened = set(self.sources[place])
            for source in lengthened:
                self.digits[source] = LOOKED_UP if self.digits[source] < LOOKED_UP else EXACT
            whole = {source for source in lengthened if not self._shorten(source)}
            for other, sources in enumerate(self.sources):
                if sources & lengthened:
                    sources -= whole
                    self.known[2 * other + 1].clear()
                    self.passed.discard(other)
        self.passed.add(place)
        return mended

    def _right(self, place: int) -> bool:
        node = self.nodes[place][0]
        if node.op == "picture":
            return all(self._right(arg) for arg in self.nodes[place][1])
        most = max(3, min(_SAMPLE, _MOST_ENTRIES // max(1, node.size)))
        if _is_abrupt(node):
            most = min(_MOST_STATES, _MOST_ENTRIES // max(1, *(a.size for a in node.args)))
            if not listable(node, most):
                return False
        key = node.inputs, int(min(most, count(node.inputs)))
        if key not in self.batches:
            self.batches[key] = Batch(states(inputs_of(node), most))
        batch = self.batches[key]
        exact, short = (batch.by_state(node, self._rows(place, batch, c)) for c in (False, True))
        if exact.dtype.kind != "f":
            return np.array_equal(exact, short)
        finite = exact[np.isfinite(exact)]
        if not finite.size:
            return np.array_equal(exact, short, equal_nan=True)
        # The scale is the range, or less where a few large entries would hide the others' errors.
        usual = np.median(np.abs(finite[finite != 0])) if finite.any() else 0
        scale = np.minimum(np.fmax(np.abs(exact), usual), np.ptp(finite) or usual)
        return bool(np.isclose(short, exact, rtol=0, atol=_UNSEEN * scale, equal_nan=True).all())

    def _rows(self, place: int, batch: Batch, cut: bool) -> Array:
        node, args = self.nodes[place]
        if cut and not node.inputs:
            return self.carried[place][None]
        known = self.known[2 * place + cut]
        if batch not in known:
            values = []
            for at, arg in zip(args, node.args, strict=True):
                # What is not a float has been mended already, so it is the same in both runs.
                differs = cut and bool(self.sources[at]) and self.nodes[at][0].dtype.kind == "f"
                value = self._rows(at, batch, differs)
                # Casts are left out of the graph.
                kept = differs or arg.dtype.kind == "U"
                values.append(value if kept else value.astype(arg.dtype, copy=False))
            known[batch] = batch.rows(node, values)
        return known[batch]
