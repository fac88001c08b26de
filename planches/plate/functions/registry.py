"""Enters a function for live values, and does what all have in common."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from planches.plate.functions.casting import cast, widened
from planches.plate.live import FUNCTIONS, Live, apply, fixed, is_live, live, refuse

# The parameters that hold arrays, by numpy's names. Any other is an option, fixed at build time.
_ARRAYS = frozenset(
    """a b m p q v x y A a1 a2 a_min a_max min max arr array ary values condition weights xp fp left
    right indices start stop prepend append fill_value default element test_elements""".split()
)
_LISTS = frozenset({"arrays", "tup", "condlist", "choicelist", "operands", "xi", "args"})
# These may be given to any function, as long as they ask for nothing.
_IDLE = {"dtype": None, "order": "C", "where": True, "axis": None}


def implement(table: Mapping[Any, Callable[..., Any]], *, moves: bool = False) -> None:
    """Each recipe takes numpy's own parameters, as far as it honours them; others are refused.

    Its arrays come as live values, `widened` unless it only `moves` entries. Its result takes the
    type and shape that numpy gives, so `keepdims` asks nothing of it.
    """
    for functions, recipe in table.items():
        for function in functions if isinstance(functions, tuple) else [functions]:
            FUNCTIONS[function] = _recorder(f"np.{function.__name__}", recipe, moves)


def _recorder(name: str, recipe: Callable[..., Any], moves: bool) -> Callable[..., Any]:
    signature = inspect.signature(recipe)

    def array(value: Any) -> Any:
        if moves or value is None:
            return value if value is None else live(value)
        if live(value).dtype.kind == "U":
            refuse(f"{name} of texts")
        return widened(live(value))

    def prepared(parameter: str, value: Any) -> Any:
        if parameter in _ARRAYS or (parameter == "shift" and is_live(value)):
            return array(value)
        if parameter in _LISTS:
            return tuple(map(array, value))
        if is_live(value):
            raise TypeError(f"'{parameter}' of {name} cannot depend on a control: use tabulate")
        return fixed(value)

    def record(model: Any, *args: Any, **options: Any) -> Any:
        for key in options.keys() - signature.parameters.keys():
            given = options.pop(key)
            if key not in _IDLE or type(given) is not type(_IDLE[key]) or given != _IDLE[key]:
                refuse(f"{name} with {key}=")
        try:
            bound = signature.bind(*args, **options)
        except TypeError:
            raise TypeError(f"on live values, {name} takes only {signature}") from None
        bound.arguments.update({k: prepared(k, v) for k, v in bound.arguments.items()})
        result = recipe(*bound.args, **bound.kwargs)
        if isinstance(model, tuple | list):
            return list(map(conformed, result, model))
        return conformed(result, model)

    return record


def conformed(result: Any, model: Any) -> Any:
    """`result` with the type and shape of `model`."""
    model = np.asarray(model)
    return reshaped(cast(live(result), model.dtype), model.shape)


def reshaped(a: Live, shape: tuple[int, ...]) -> Any:
    if a.shape == shape:
        return a
    source = a.args[0] if a.op == "reshape" else a
    # Its source has gone into `a` already: what was done to it in place since does not count.
    return apply("reshape", source.alias(), option=list(shape))
