# A live value, as type checkers see it. numpy's stubs know nothing of `__array_function__`:
# passing for an array gives it all their signatures, and lets it into any function for arrays.

# mypy: disable-error-code="assignment, override"

from typing import Any, Self

import numpy as np
from typing_extensions import TypeVar

from planches.plate.types import Entries, Numbers, Value

Entry = TypeVar("Entry", bound=np.generic, default=Any, covariant=True)

class AsArray(np.ndarray[tuple[Any, ...], np.dtype[Entry]]):
    def __new__(cls, *args: Any, **options: Any) -> Self: ...

    # With entries of unknown type, numpy's own signatures give `Any`, which would end all checking.
    def __getitem__(self, key: Any, /) -> Value: ...
    def __add__(self, other: Entries, /) -> Value: ...
    def __mul__(self, other: Numbers, /) -> Value: ...
    __radd__ = __add__
    __rmul__ = __sub__ = __rsub__ = __truediv__ = __rtruediv__ = __mul__
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __mul__
    __pow__ = __rpow__ = __matmul__ = __rmatmul__ = __mul__
