"""The conversions that Python asks of a value, and what to write where it follows a control."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np


def _only_if_fixed(convert: Callable[..., Any], advice: str) -> Callable[..., Any]:
    """A conversion that Python asks for once, and that so could not follow a control."""

    def method(self: Any, *args: Any, **options: Any) -> Any:
        if self.inputs:
            raise TypeError(f"this value depends on a control: {advice}")
        return convert(self.current().now, *args, **options)

    return method


class Conversions:
    """The part of a live value that turns it into a plain one."""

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
