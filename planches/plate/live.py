"""Live values: numpy expressions of a plate's controls, recorded so the page can replay them."""

import operator
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from planches.plate.conversions import Conversions
from planches.plate.memory import Memory
from planches.plate.ops import Array, compute
from planches.plate.types import Entries

State = Mapping[str, float]
"""The value of each native input, by name. An input left out keeps its opening value."""

FUNCTIONS: dict[Any, Callable[..., Any]] = {}
"""How to record each supported numpy function. `planches.plate.functions` fills it."""

STAND_INS: dict[Any, Callable[..., Any]] = {}
"""What gives the shape and type of a function's result, where numpy may raise on its values."""

_METHODS = frozenset(
    """all any argmax argmin argsort clip copy cumprod cumsum diagonal dot max mean min prod ravel
    repeat round searchsorted squeeze std sum swapaxes take trace var""".split()
)
_PRECOMPUTE = "precompute it with tabulate(function, value) or control.pick(results)"


def _in_place(ufunc: np.ufunc) -> Callable[..., Any]:
    def method(self: "Live", other: Any) -> Any:
        if not self.ndim:  # As with a number, other names keep the old value.
            return ufunc(self, other)
        with np.errstate(all="ignore"):
            ufunc(self.now, fixed(other), out=self.now.copy())  # Fails if the result does not fit.
        result = ufunc(self, other).astype(self.dtype)
        result.memory = self.memory.written()
        return result

    return method


class _Recording(Conversions, NDArrayOperatorsMixin):
    """What makes a `Live` behave as an array."""

    now: Array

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
    def T(self: Any) -> Any:
        return np.transpose(self)

    def reshape(self: Any, *shape: Any, **options: Any) -> Any:
        return np.reshape(self, shape[0] if len(shape) == 1 else shape, **options)

    def transpose(self: Any, *axes: Any) -> Any:
        return np.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def flatten(self: Any, order: Any = "C") -> Any:
        return live(np.ravel(self, order)).alias()

    def astype(self: Any, dtype: Any, **options: Any) -> Any:
        return _call(np.astype, self, dtype, **options)

    def __getattr__(self: Any, name: str) -> Any:
        if name == "clip":  # Unlike np.clip, the method takes a lower bound alone.
            return lambda min=None, max=None, **options: np.clip(self, min, max, **options)
        if name in _METHODS:
            return partial(getattr(np, name), self)
        advice = "use np.sort" if name == "sort" else _PRECOMPUTE
        hint = f": {advice}" if hasattr(np.ndarray, name) else ""
        raise AttributeError(f"a live value has no '{name}'{hint}")

    def __len__(self: Any) -> int:
        return len(self.now)

    def __iter__(self: Any) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self: Any, key: Any) -> Any:
        keys = tuple(map(_as_index, key if isinstance(key, tuple) else [key]))
        # Only the entries that are read need to be current, if it is known which they are.
        if not is_live(keys) and np.may_share_memory(self.now[_opening(keys)], self.now):
            part = self.memory.part(_opening(keys))
            return _call(operator.getitem, self.alias(), keys).alias(part).current()
        return _call(operator.getitem, self, keys)

    def __setitem__(self: Any, key: Any, value: Any) -> NoReturn:
        raise TypeError("a live array cannot be assigned to: use np.where or np.concatenate")

    def __array_ufunc__(self: Any, ufunc: np.ufunc, method: str, *args: Any, **options: Any) -> Any:
        if ufunc in (np.equal, np.not_equal) and len({live(a).dtype.kind == "U" for a in args}) > 1:
            raise TypeError('a text never equals a number: use text("{}", value)')
        if method == "outer" and not options:
            a, b = map(live, args)
            return ufunc(a.reshape(a.shape + (1,) * b.ndim), b)
        if method == "at" or (method != "__call__" and is_live(args)):
            refuse(f"np.{ufunc.__name__}.{method}")
        return _call(ufunc if method == "__call__" else getattr(ufunc, method), *args, **options)

    def __array_function__(self: Any, function: Any, _: Any, args: Any, options: Any) -> Any:
        if function in (np.shape, np.ndim, np.size):
            return function(self.now, *args[1:], **options)
        return _call(function, *args, **options)

    def __pow__(self: Any, other: Any) -> Any:
        squares = self.ndim and type(other) is int and other == 2  # As ndarray does.
        return np.square(self) if squares else np.power(self, other)

    def __round__(self: Any, digits: int | None = None) -> Any:
        return np.rint(self * 1.0).astype(int) if digits is None else np.round(self, digits)

    def __floor__(self: Any) -> Any:
        return np.floor(self).astype(int)

    def __ceil__(self: Any) -> Any:
        return np.ceil(self).astype(int)

    def __trunc__(self: Any) -> Any:
        return self.astype(int)

    def __repr__(self: Any) -> str:
        return f"live({self.now})"

    __iadd__, __isub__ = _in_place(np.add), _in_place(np.subtract)
    __imul__, __itruediv__ = _in_place(np.multiply), _in_place(np.divide)
    __ifloordiv__, __imod__ = _in_place(np.floor_divide), _in_place(np.remainder)
    __ipow__, __imatmul__ = _in_place(np.power), _in_place(np.matmul)
    __iand__, __ior__ = _in_place(np.bitwise_and), _in_place(np.bitwise_or)
    __ixor__ = _in_place(np.bitwise_xor)
    __ilshift__, __irshift__ = _in_place(np.left_shift), _in_place(np.right_shift)


if TYPE_CHECKING:
    from planches.plate.as_array import AsArray, Entry
else:
    Entry = TypeVar("Entry")

    class AsArray(_Recording, Generic[Entry]):
        """Type checkers read `as_array.pyi` instead."""


class Live(AsArray[Entry]):
    """An array that depends on controls. Use it as a numpy array; `now` is its opening value."""

    def __init__(self, op: str, args: Sequence["Live"], option: Any, now: Array) -> None:
        self.op, self.args, self.option, self.now = op, tuple(args), option, now
        now.flags.writeable = False
        own = option.parts if op in ("input", "eased") else []
        self.inputs: frozenset[Any] = frozenset(own).union(*(arg.inputs for arg in args))
        self.glides: bool = op == "eased" or any(arg.glides for arg in args)
        self.bounds: Any = None  # Kept for `planches.plate.bounds`.
        self.memory = Memory.of(now.shape)

    def at(self, state: State, known: dict[int, Array] | None = None) -> Array:
        """The value in `state`. Calls that share `known` share their intermediate results."""
        if not self.inputs:
            return self.now
        if not self.args:
            return np.asarray(self.option.read(state), self.dtype)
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


def _as_index(key: Any) -> Any:
    return FUNCTIONS[operator.index](key) if isinstance(key, Live) and key.inputs else key


def refuse(what: str) -> NoReturn:
    raise TypeError(
        f"the page cannot run {what} on a value that depends on a control: {_PRECOMPUTE}"
    )


def _call(function: Any, *args: Any, **options: Any) -> Any:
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
        run = STAND_INS.get(function, function) if depends else function
        model = run(*_opening(args), **{k: _opening(v) for k, v in options.items()})

    def finished(result: Any, model: Any) -> Any:
        if not isinstance(model, np.ndarray | np.generic):
            return live(result) if depends else model
        shared = (a.memory.somewhere() for a in given if np.may_share_memory(model, a.now))
        return live(result).alias(next(shared, None))

    result = FUNCTIONS[function](model, *args, **options) if depends else model
    if isinstance(model, tuple | list):
        parts = map(finished, result, model)
        return getattr(model, "_make", type(model))(parts)
    return finished(result, model)


def _lives(value: Any) -> Iterator[Live]:
    if isinstance(value, Live):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _lives(item)
    elif isinstance(value, slice):
        yield from _lives((value.start, value.stop, value.step))


def is_live(value: Any) -> bool:
    """Whether `value` depends on a control."""
    return any(a.inputs for a in _lives(value))


def _opening(value: Any) -> Any:
    """`value` with the same nesting, and plain arrays for its live parts."""
    if isinstance(value, Live):
        return value.now if value.ndim or value.dtype.kind == "U" else value.now[()]
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_opening, value))
    return value


def live(value: Entries) -> Live:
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


def fixed(value: Entries) -> Any:
    """`value` with live parts replaced by their opening values."""
    return np.array(_opening(value)) if any(True for _ in _lives(value)) else value


def apply(op: str, *values: Entries, option: Any = None) -> Live:
    """Record one primitive, or just do it if no control is involved."""
    args = [live(value).current() for value in values]
    now = compute(op, [arg.now for arg in args], option)
    if any(arg.inputs for arg in args):
        return Live(op, args, option, now)
    return Live("constant", (), None, now)
