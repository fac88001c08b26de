"""What the property test composes: numpy code on arrays a, b and c, a small integer i, and options.

`ax` is an axis, `axs` may also be None or a pair, `n` is a small integer and `yes` is a boolean.
"""


def _calls(names, *arguments):
    return [f"np.{name}({given})" for name in names.split() for given in arguments]


def _lines(text):
    return [part.strip() for line in text.strip().splitlines() for part in line.split(" ; ")]


# These give the same bits everywhere, so their results feed other recipes.
EXACT = [
    *(f"a {op} b" for op in "+ - * / // % & | ^ < <= > >= == !=".split()),
    *(f"a {op} n" for op in "+ - * / // % & | ^ << >> ==".split()),
    *_calls(
        """negative positive absolute fabs sign floor ceil trunc rint sqrt square reciprocal invert
        isnan isinf isfinite logical_not radians degrees deg2rad rad2deg nan_to_num copy ravel
        squeeze atleast_1d atleast_2d flipud fliplr transpose""",
        "a",
    ),
    *_calls("fmod logical_and logical_or logical_xor heaviside isclose allclose isin", "a, b"),
    *_calls("floor ceil trunc negative", "a / 3"),
    *_calls("fmod remainder floor_divide", "a / 2, b", "i * 7, n"),
    *_calls("array_equal outer append full_like", "a, b"),
    *_calls("any all count_nonzero argmax argmin nanargmax nanargmin", "a", "a, ax, keepdims=yes"),
    *_calls("any count_nonzero", "a, axs"),
    *_calls("cumsum cumprod nancumsum flip expand_dims", "a, ax"),
    *_calls("round around diag diagonal triu tril diff", "a", "a, n"),
    *_calls("roll", "a, n"),
    *_calls("concatenate stack", "[a, b]", "(a, b, a), ax"),
    *_calls("hstack vstack column_stack", "[a, b]"),
    *_lines(
        """
        2 - a ; a * 0.1 ; 7 // a ; -7.5 % a ; a + 2**52 ; a * 3**20 ; a ** 2 ; a > 0.1 ; a * 1e300
        (a > 0) ** 3 ; i ** 3 ; 3 ** (i + 3) ; 2 ** abs(i) ; 2.0 ** i ; 1 << (i + 3)
        divmod(a, b)[yes] ; 1 / -i ; 1 / (i * n) ; (i > 0) + (i > 1) ; i & n ; ~(i > 0)
        a[np.floor(i / 2).astype(int)] ; np.subtract.outer(a, b) ; np.cumsum(a) ; 1 / np.prod(a * 0)
        a.astype(int) ; a.astype(bool) ; a.astype(float) ; a.astype(np.uint8) ; a.astype("f4")
        np.astype(a, np.int32) ; np.clip(np.nan_to_num(a), -3, 2).astype(int)
        np.zeros_like(a, int) + np.ones_like(a) * b ; np.where(a, b, c) ; np.where(a > 0, b, n)
        np.where(a, "oui", "non") ; np.where(a, np.inf, -0.0) ; np.select([a > 0, b > 0], [b, c], n)
        np.nan_to_num(a, nan=n, posinf=9) ; a == "é" ; a + "!"
        np.isclose(a, b, 0.5, 0.1, equal_nan=yes) ; np.isin(a, [0, 1], invert=yes) ; a[i] ; a[n]
        a[..., i] ; a[i - 1, n] ; a[::-1] ; a[n:] ; a[:, None, :n] ; a[b.astype(int)] ; a[[]]
        a[()] ; a[[0, -1], i] ; a[i, :, [0, 1]] ; a[:, [0, 1], [i, 0]] ; a[[[0], [1]], ..., [i, -1]]
        a[None, 0, ..., [1, 0]] ; a[np.arange(len(a)) > n] ; a[np.eye(2, 3, dtype=bool)]
        a[0, [i, 1]] ; a[i + np.arange(2)] ; a[i % len(a)] ; a[np.argsort(a, 0, "stable")]
        a.take(i, ax) ; np.take(a, [i * 5, n], ax, mode="wrap") ; np.take(a, i * 3, mode="clip")
        np.roll(a, i, ax) ; np.roll(a, (1, n), (0, -1))
        np.take_along_axis(a, a.argmax(ax, keepdims=True), ax) ; a.T ; a.transpose(-1, 0)
        np.transpose(a, (1, -1, 0)) ; a.swapaxes(ax, -1) ; np.moveaxis(a, ax, 0) ; a.reshape(-1, 1)
        np.reshape(a, (3, -1)) ; a.flatten() ; np.broadcast_to(a, (2, 2, 3))
        np.broadcast_arrays(a, b)[yes] ; np.meshgrid(a, b)[yes]
        np.meshgrid(a, b, indexing="ij")[yes] ; a.repeat(2, ax) ; np.repeat(a, [1, 0, 2])
        np.tile(a, (2, 1)) ; np.delete(a, n, ax) ; np.flip(a) ; np.concatenate([a, b], None)
        np.append(a, b, ax) ; np.diff(a, 1, ax, prepend=0, append=b)
        np.argsort(a, ax, kind="stable") ; a.argsort(None, stable=True)
        np.sort(a, ax, stable=True)
        np.searchsorted([-np.inf, 0, 1, 1, 2.5], a, ["left", "right"][yes])
        np.sort(np.arange(3) * i).searchsorted(a)
        """
    ),
]
# numpy leaves the sign of a zero to the processor here, or the last digit of a result.
_REGULAR = "np.cos(np.nan_to_num(a * 1.0, posinf=0, neginf=0)) + 9 * np.eye(3)"
ROUNDED = [
    *_calls("linalg.inv linalg.det linalg.eigvalsh", _REGULAR),
    f"np.linalg.solve({_REGULAR}, np.isnan(b) + 1.0)",
    f"np.linalg.eigh({_REGULAR}, 'U').eigenvalues",
    *_calls(
        """exp exp2 expm1 log log1p log2 log10 cbrt sin cos tan arcsin arccos arctan sinh cosh tanh
        arcsinh arccosh arctanh sort trace cov corrcoef linalg.norm""",
        "a",
    ),
    *_calls("minimum maximum fmin fmax hypot arctan2 dot inner matmul cross polyval cov", "a, b"),
    *_calls(
        """sum prod mean max min amax amin ptp var std median average nansum nanprod nanmean nanmax
        nanmin nanvar nanstd nanmedian""",
        "a",
        "a, axs, keepdims=yes",
    ),
    *_calls("var std nanvar nanstd", "a, axs, ddof=abs(n)"),
    *_calls("power float_power", "a, np.where(b == 0.5, 1.5, b)", "a, n", "abs(a), 0.5"),
    *(
        f"np.linalg.norm(a, {order}, axs, yes)"
        for order in ("None", "'fro'", "0", "1", "-1", "2", "3", "np.inf", "-np.inf")
    ),
    *_lines(
        """
        np.clip(a, b, c) ; np.clip(a, 0, np.inf) ; np.clip(a, None, b) ; a.clip(n)
        np.clip(a, max=b) ; a @ b.T ; a[None].dot(b) ; np.trace(a, n) ; np.average(a, ax, b)
        np.average(a, weights=abs(b) + 1) ; np.cov(a, rowvar=yes, ddof=abs(n))
        np.cov(a, bias=True) ; np.corrcoef(a, b, yes) ; np.quantile(a, 0.3, axs)
        np.percentile(a, [0, 50, 90], ax, keepdims=yes) ; np.quantile(a, (i + 3) / 6)
        np.interp(a, [-1, 0, 0, 2], [3, 1, 5, -2]) ; np.interp(a, np.arange(3) + i, b, n, 8)
        np.linspace(a, b, 4, yes) ; np.linspace(0, a, abs(n)) ; np.einsum("ij,kj->ki", a, b)
        np.einsum("ii", a) ; np.einsum("ij,j", a, b) ; np.einsum("i,j->ji", a, b)
        """
    ),
]
