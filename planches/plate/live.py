"""Live values: numpy expressions of a plate's controls, recorded so the page can replay them."""

import operator
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from planches.plate.memory import Memory
from planches.plate.ops import Array, compute

Value = Any
"""A number, a text, an array, a `Live`, or nested lists of these."""
State = Mapping[str, float]
"""The value of each native input, by name. An input left out keeps its opening value."""

FUNCTIONS: dict[Any, Callable[..., Value]] = {}
"""How to record each supported numpy function. `planches.plate.functions` fills it."""

_METHODS = frozenset(
    """all any argmax argmin argsort clip copy cumprod cumsum diagonal dot max mean min prod ravel
    repeat round searchsorted squeeze std sum swapaxes take trace var""".split()
)
_PRECOMPUTE = "precompute it with tabulate(function, value) or control.pick(results)"


def _only_if_fixed(convert: Callable[..., Any], advice: str) -> Callable[..., Any]:
    """A conversion that Python asks for once, and that so could not follow a control."""

    def method(self: "Live", *args: Any, **options: Any) -> Any:
        if self.inputs:
            raise TypeError(f"this value depends on a control: {advice}")
        return convert(self.current().now, *args, **options)

    return method


def _in_place(ufunc: np.ufunc) -> Callable[..., Any]:
    def method(self: "Live", other: Value) -> Value:
        if not self.ndim:  # As with a number, other names keep the old value.
            return ufunc(self, other)
        with np.errstate(all="ignore"):
            ufunc(self.now, fixed(other), out=self.now.copy())  # Fails if the result does not fit.
        result = ufunc(self, other).astype(self.dtype)
        result.memory = self.memory.written()
        return result

    return method


class Live(NDArrayOperatorsMixin):
    """An array that depends on controls. Use it as a numpy array; `now` is its opening value."""

    def __init__(self, op: str, args: Sequence["Live"], option: Any, now: Array) -> None:
        self.op, self.args, self.option, self.now = op, tuple(args), option, now
        now.flags.writeable = False
        own = [option] if op in ("input", "eased") else []
        self.inputs: frozenset[Any] = frozenset(own).union(*(arg.inputs for arg in args))
        self.glides: bool = op == "eased" or any(arg.glides for arg in args)
        self.bounds: Any = None  # Kept for `planches.plate.bounds`.
        self.memory = Memory.of(now.shape)

    def at(self, state: State, known: dict[int, Array] | None = None) -> Array:
        """The value in `state`. Calls that share `known` share their intermediate results."""
        if not self.inputs:
            return self.now
        if not self.args:
            return np.asarray(state.get(self.option.name, self.now), self.dtype)
        known = {} if known is None else known
        if id(self) not in known:
            known[id(self)] = compute(self.op, [a.at(state, known) for a in self.args], self.option)
        return known[id(self)]

    def alias(self, memory: Memory | None = None) -> "Live":
        """The same value, as a view of `memory` or else as a copy."""
        twin = Live(self.op, self.args, self.option, self.now)
        twin.bounds, twin.memory = self.bounds, memory or twin.memory
        return twin

    def current(self) -> "Live":
        """This value, unless numpy would have overwritten it since."""
        if self.memory.overwritten():
            raise ValueError(
                "this array was changed in place, under another name or through a view: "
                "write a = a + b there, rather than a += b"
            )
        return self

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
    def dtype(self) -> np.dtype[Any]:
        return self.now.dtype

    @property
    def T(self) -> Value:
        return np.transpose(self)

    def reshape(self, *shape: Any, **options: Any) -> Value:
        return np.reshape(self, shape[0] if len(shape) == 1 else shape, **options)

    def transpose(self, *axes: Any) -> Value:
        return np.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def flatten(self, order: Any = "C") -> Value:
        return live(np.ravel(self, order)).alias()

    def astype(self, dtype: Any, **options: Any) -> Value:
        return _call(np.astype, self, dtype, **options)

    def __getattr__(self, name: str) -> Any:
        if name == "clip":  # Unlike np.clip, the method takes a lower bound alone.
            return lambda min=None, max=None, **options: np.clip(self, min, max, **options)
        if name in _METHODS:
            return partial(getattr(np, name), self)
        advice = "use np.sort" if name == "sort" else _PRECOMPUTE
        hint = f": {advice}" if hasattr(np.ndarray, name) else ""
        raise AttributeError(f"a live value has no '{name}'{hint}")

    def __len__(self) -> int:
        return len(self.now)

    def __iter__(self) -> Iterator[Value]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self, key: Any) -> Value:
        keys = tuple(map(_as_index, key if isinstance(key, tuple) else [key]))
        # Only the entries that are read need to be current, if it is known which they are.
        if not is_live(keys) and np.may_share_memory(self.now[_opening(keys)], self.now):
            part = self.memory.part(_opening(keys))
            return _call(operator.getitem, self.alias(), keys).alias(part).current()
        return _call(operator.getitem, self, keys)

    def __setitem__(self, key: Any, value: Value) -> NoReturn:
        raise TypeError("a live array cannot be assigned to: use np.where or np.concatenate")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **options: Any) -> Value:
        if ufunc in (np.equal, np.not_equal) and len({live(a).dtype.kind == "U" for a in args}) > 1:
            raise TypeError('a text never equals a number: use text("{}", value)')
        if method == "outer" and not options:
            a, b = map(live, args)
            return ufunc(a.reshape(a.shape + (1,) * b.ndim), b)
        if method == "at" or (method != "__call__" and is_live(args)):
            refuse(f"np.{ufunc.__name__}.{method}")
        return _call(ufunc if method == "__call__" else getattr(ufunc, method), *args, **options)

    def __array_function__(self, function: Any, _: Any, args: Any, options: Any) -> Value:
        if function in (np.shape, np.ndim, np.size):
            return function(self.now, *args[1:], **options)
        return _call(function, *args, **options)

    def __pow__(self, other: Value) -> Value:
        squares = self.ndim and type(other) is int and other == 2  # As ndarray does.
        return np.square(self) if squares else np.power(self, other)

    def __round__(self, digits: int | None = None) -> Value:
        return np.rint(self * 1.0).astype(int) if digits is None else np.round(self, digits)

    def __floor__(self) -> Value:
        return np.floor(self).astype(int)

    def __ceil__(self) -> Value:
        return np.ceil(self).astype(int)

    def __trunc__(self) -> Value:
        return self.astype(int)

    def __repr__(self) -> str:
        return f"live({self.now})"

    __array__ = _only_if_fixed(
        lambda now, dtype=None, copy=None: np.array(now, dtype),
        "it is not a plain array. Write live(array)[index] or control.pick(array) to index, "
        "live([a, b]) to stack, tabulate(function, value) to precompute, or .now for its opening "
        "value",
    )
    __bool__ = _only_if_fixed(
        bool, "use np.where instead of if, & and | for and and or, np.minimum and np.maximum"
    )
    __int__ = _only_if_fixed(int, "use .astype(int) instead of int()")
    __float__ = _only_if_fixed(float, "use numpy's functions instead of float() and math's")
    __index__ = _only_if_fixed(
        operator.index,
        "it cannot be a size, a slice's end or a list's index. Write live(array)[index], or mask "
        "with np.where(np.arange(n) < value, ...)",
    )
    __format__ = _only_if_fixed(format, 'use text("{:.2f}", value) to write it')
    __str__ = _only_if_fixed(str, 'use text("{}", value) to write it, or print value.now')

    __iadd__, __isub__ = _in_place(np.add), _in_place(np.subtract)
    __imul__, __itruediv__ = _in_place(np.multiply), _in_place(np.divide)
    __ifloordiv__, __imod__ = _in_place(np.floor_divide), _in_place(np.remainder)
    __ipow__, __imatmul__ = _in_place(np.power), _in_place(np.matmul)
    __iand__, __ior__ = _in_place(np.bitwise_and), _in_place(np.bitwise_or)
    __ixor__ = _in_place(np.bitwise_xor)
    __ilshift__, __irshift__ = _in_place(np.left_shift), _in_place(np.right_shift)


def _as_index(key: Any) -> Any:
    return FUNCTIONS[operator.index](key) if isinstance(key, Live) and key.inputs else key


def refuse(what: str) -> NoReturn:
    raise TypeError(
        f"the page cannot run {what} on a value that depends on a control: {_PRECOMPUTE}"
    )


def _call(function: Any, *args: Any, **options: Any) -> Value:
    """Record a numpy function, or just run it if no control is involved."""
    if options.pop("out", None) is not None:
        raise TypeError(
            "a live value cannot be written into an array, by out= or by += on a plain array: "
            "write a = a + b"
        )
    given = [a.current() for a in _lives((args, tuple(options.values())))]
    depends = any(a.inputs for a in given)
    if depends and function not in FUNCTIONS:
        refuse(f"np.{function.__name__}")
    # numpy itself rejects what is wrong, and gives the result's shape and type.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        model = function(*_opening(args), **{k: _opening(v) for k, v in options.items()})

    def finished(result: Value, model: Value) -> Value:
        if not isinstance(model, np.ndarray | np.generic):
            return live(result) if depends else model
        shared = (a.memory.somewhere() for a in given if np.may_share_memory(model, a.now))
        return live(result).alias(next(shared, None))

    result = FUNCTIONS[function](model, *args, **options) if depends else model
    if isinstance(model, tuple | list):
        parts = map(finished, result, model)
        return getattr(model, "_make", type(model))(parts)
    return finished(result, model)


def _lives(value: Value) -> Iterator[Live]:
    if isinstance(value, Live):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _lives(item)
    elif isinstance(value, slice):
        yield from _lives((value.start, value.stop, value.step))


def is_live(value: Value) -> bool:
    """Whether `value` depends on a control."""
    return any(a.inputs for a in _lives(value))


def _opening(value: Value) -> Value:
    """`value` with the same nesting, and plain arrays for its live parts."""
    if isinstance(value, Live):
        return value.now if value.ndim or value.dtype.kind == "U" else value.now[()]
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_opening, value))
    return value


def live(value: Value) -> Live:
    """Wrap an array so that a control can index it, or stack lists that hold live values."""
    if isinstance(value, Live):
        return value
    if isinstance(value, list | tuple) and is_live(value):
        return live(np.stack([live(item) for item in value]))
    array = np.array(value)
    if array.dtype.kind not in "biufU" or array.dtype.char == "g":
        raise TypeError(f"expected numbers or texts of one shape, got {str(value)[:60]}")
    if isinstance(value, np.ndarray) and np.any(getattr(value, "mask", False)):
        raise TypeError("a masked array would lose its mask: use .filled(np.nan)")
    return Live("constant", (), None, array)


def fixed(value: Value) -> Value:
    """`value` with live parts replaced by their opening values."""
    return np.array(_opening(value)) if any(True for _ in _lives(value)) else value


def apply(op: str, *values: Value, option: Any = None) -> Value:
    """Record one primitive, or just do it if no control is involved."""
    args = [live(value).current() for value in values]
    now = compute(op, [arg.now for arg in args], option)
    if any(arg.inputs for arg in args):
        return Live(op, args, option, now)
    return Live("constant", (), None, now)
