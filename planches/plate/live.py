"""Live values: numpy expressions of a plate's controls, recorded so the page can replay them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from planches.plate.ops import ELEMENTWISE, Array, compute

Value = Any
"""A number, a text, an array, a `Live`, or nested lists of these."""
State = Mapping[str, float]
"""The value of each native input, by name. An input left out keeps its opening value."""


class Live(NDArrayOperatorsMixin):
    """An array that depends on controls. Use it as a numpy array; `now` is its opening value."""

    def __init__(self, op: str, args: Sequence["Live"], option: Any, now: Array) -> None:
        self.op, self.args, self.option, self.now = op, tuple(args), option, now
        own = [option] if op in ("input", "eased") else []
        self.inputs: frozenset[Any] = frozenset(own).union(*(arg.inputs for arg in args))

    __hash__ = object.__hash__

    def at(self, state: State, known: dict[int, Array] | None = None) -> Array:
        """The value in `state`. Calls that share `known` share their intermediate results."""
        if not self.inputs:
            return self.now
        if not self.args:
            return np.asarray(state.get(self.option.name, self.now))
        known = {} if known is None else known
        if id(self) not in known:
            known[id(self)] = compute(self.op, [a.at(state, known) for a in self.args], self.option)
        return known[id(self)]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.now.shape

    @property
    def ndim(self) -> int:
        return self.now.ndim

    @property
    def size(self) -> int:
        return self.now.size

    @property
    def T(self) -> Value:
        return np.transpose(self)

    def reshape(self, *shape: Any) -> Value:
        return apply("reshape", self, option=list(self.now.reshape(*shape).shape))

    def ravel(self) -> Value:
        return self.reshape(-1)

    def sum(self, axis: int | None = None, keepdims: bool = False) -> Value:
        return _reduce("sum", self, axis, keepdims)

    def max(self, axis: int | None = None, keepdims: bool = False) -> Value:
        return _reduce("max", self, axis, keepdims)

    def min(self, axis: int | None = None, keepdims: bool = False) -> Value:
        return _reduce("min", self, axis, keepdims)

    def mean(self, axis: int | None = None, keepdims: bool = False) -> Value:
        return self.sum(axis, keepdims) / (self.size if axis is None else self.shape[axis])

    def __len__(self) -> int:
        return len(self.now)

    def __iter__(self) -> Iterator[Value]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self, key: Any) -> Value:
        keys = list(key) if isinstance(key, tuple) else [key]
        spare = self.ndim - sum(k is not None and k is not ... for k in keys)
        keys = [part for k in keys for part in ([slice(None)] * spare if k is ... else [k])]
        if sum(live(k).ndim > 0 for k in keys if not isinstance(k, slice | None)) > 1:
            raise TypeError("a live value takes one index array at a time: index its .ravel()")
        result, axis = self, 0
        for k in keys:
            if k is None:
                result = result.reshape(*result.shape[:axis], 1, *result.shape[axis:])
            elif not (isinstance(k, slice) and k == slice(None)):
                # Going through arange resolves slices, masks and negative indices, and checks them.
                index = live(k if is_live(k) else np.arange(result.shape[axis])[fixed(k)])
                if index.now.dtype == bool:
                    raise TypeError("a live mask would change the array's size: use np.where")
                result = apply("take", result, index, option=axis)
                axis += index.ndim - 1
            axis += 1
        return result

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **options: Any) -> Value:
        name = ufunc.__name__
        # Ignoring `out` makes `a += b` give a new value, so that earlier uses of `a` keep theirs.
        if method != "__call__" or options.keys() - {"out"}:
            _refuse(f"{name}.{method}")
        if name in ELEMENTWISE:
            return apply(name, *args)
        return _FUNCTIONS[name](*map(live, args)) if name in _FUNCTIONS else _refuse(name)

    def __array_function__(self, function: Any, _: Any, args: Any, options: Any) -> Value:
        name = function.__name__
        return _FUNCTIONS[name](*args, **options) if name in _FUNCTIONS else _refuse(name)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        raise TypeError(
            "this value depends on a control, so it is not a plain array: write live(array)[index] "
            "or control.pick(array) to index, live([a, b]) to stack, tabulate(function, value) to "
            "precompute, or .now for its opening value"
        )

    def __bool__(self) -> bool:
        raise TypeError("this value depends on a control: use np.where instead of if, and, or")

    def __format__(self, spec: str) -> str:
        raise TypeError('this value depends on a control: use text("{:.2f}", value) to write it')


def _refuse(name: str) -> NoReturn:
    raise TypeError(
        f"the page cannot run np.{name} on a value that depends on a control: "
        "precompute it with tabulate(function, value) or control.pick(results)"
    )


def live(value: Value) -> Live:
    """Wrap an array so that a control can index it, or stack lists that hold live values."""
    if isinstance(value, Live):
        return value
    if isinstance(value, list | tuple) and _holds_live(value):
        return live(_stack(value))
    array = np.array(value)
    if array.dtype.kind not in "biufU":
        raise TypeError(f"expected numbers or texts of one shape, got {str(value)[:60]}")
    return Live("constant", (), None, array)


def _holds_live(value: Value) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_live, value))
    return isinstance(value, Live)


def is_live(value: Value) -> bool:
    """Whether `value` depends on a control."""
    return _holds_live(value) and bool(live(value).inputs)


def fixed(value: Value) -> Value:
    """`value` with live parts replaced by their opening values."""
    return live(value).now if _holds_live(value) else value


def apply(op: str, *values: Value, option: Any = None) -> Value:
    """Record one operation, or just do it if no control is involved."""
    args = [live(value) for value in values]
    now = compute(op, [arg.now for arg in args], option)
    if any(arg.inputs for arg in args):
        return Live(op, args, option, now)
    return Live("constant", (), None, now)


def _reduce(op: str, value: Value, axis: int | None = None, keepdims: bool = False) -> Value:
    a = live(value)
    if axis is None:
        return apply(op, a.ravel(), option=0)
    result = apply(op, a, option=axis % a.ndim)
    return result.reshape(np.expand_dims(result.now, axis).shape) if keepdims else result


def _matmul(left: Value, right: Value) -> Value:
    a, b = live(left), live(right)
    if b.ndim > 2:
        raise TypeError("the right side of @ must be a vector or a matrix when a control is used")
    shape = (a.now @ b.now).shape
    return apply("matmul", a.reshape(-1, len(b)), b.reshape(len(b), -1)).reshape(shape)


def _concatenate(values: Sequence[Value], axis: int = 0) -> Value:
    return apply("concatenate", *values, option=axis % live(values[0]).ndim)


def _stack(values: Sequence[Value], axis: int = 0) -> Value:
    parts = [live(value) for value in values]
    return _concatenate([a.reshape(np.expand_dims(a.now, axis).shape) for a in parts], axis)


def _rearranged(function: Callable[..., Any]) -> Callable[..., Value]:
    """A numpy function that only moves entries around: run it on their positions."""
    return lambda a, *args, **options: a.ravel()[
        function(np.arange(a.size).reshape(a.shape), *args, **options)
    ]


def _variance(a: Live, axis: int | None = None) -> Value:
    return ((a - a.mean(axis, keepdims=True)) ** 2).mean(axis)


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "matmul": _matmul,
    "dot": _matmul,
    "outer": lambda a, b: live(a).reshape(-1, 1) * live(b).reshape(1, -1),
    "square": lambda a: a * a,
    "radians": lambda a: a * (np.pi / 180),
    "degrees": lambda a: a * (180 / np.pi),
    "bitwise_and": np.logical_and,
    "bitwise_or": np.logical_or,
    "invert": np.logical_not,
    "where": lambda test, yes, no: apply("where", test, yes, no),
    "clip": lambda a, low, high: np.minimum(np.maximum(a, low), high),
    "sum": Live.sum,
    "count_nonzero": lambda a, axis=None: (a != 0).sum(axis),
    "max": Live.max,
    "min": Live.min,
    "mean": Live.mean,
    "var": _variance,
    "std": lambda a, axis=None: np.sqrt(_variance(a, axis)),
    "any": lambda a, axis=None: (a != 0).max(axis) > 0,
    "all": lambda a, axis=None: (a != 0).min(axis) > 0,
    "argmax": lambda a, axis=None: _reduce("argmax", a, axis),
    "argmin": lambda a, axis=None: _reduce("argmax", -a, axis),
    "cumsum": lambda a, axis=None: _reduce("cumsum", a, axis),
    "norm": lambda a, axis=None, keepdims=False: np.sqrt((a * a).sum(axis, keepdims)),
    "trace": lambda a: np.diagonal(a).sum(),
    "diag": lambda a: np.diagonal(a) if a.ndim == 2 else a * np.eye(len(a)),
    "diagonal": _rearranged(np.diagonal),
    "repeat": _rearranged(np.repeat),
    "tile": _rearranged(np.tile),
    "roll": _rearranged(np.roll),
    "flip": _rearranged(np.flip),
    "reshape": Live.reshape,
    "ravel": Live.ravel,
    "broadcast_to": lambda a, shape: apply("broadcast", a, option=np.atleast_1d(shape).tolist()),
    "transpose": lambda a, axes=None: apply(
        "transpose", a, option=list(axes or range(a.ndim)[::-1])
    ),
    "concatenate": _concatenate,
    "stack": _stack,
    "column_stack": lambda parts: _concatenate([live(a).reshape(len(a), -1) for a in parts], 1),
}
