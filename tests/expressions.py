"""Expressions that use every operation, as functions that accept plain arrays or live values."""

import numpy as np

from planches.plate import Point, Slider

RANDOM = np.random.default_rng(0)
STACK = RANDOM.normal(size=(4, 3, 5))
WIDE = RANDOM.normal(size=(5, 2))
STATES = [{"k": k, "p-x": x, "p-y": y} for k, x, y in [(1, 0.5, -1), (0, -2, 0.25), (3, 1.5, 2)]]


def controls():
    """A 3 × 5 matrix, a vector of 2 and an index."""
    k = Slider("k", "k", range(4), 1)
    return k.pick(STACK), Point("p", "p", (0.5, -1), x=(-2, 2), y=(-2, 2)), k


def plain(state):
    return STACK[state["k"]], np.array([state["p-x"], state["p-y"]]), state["k"]


EXPRESSIONS = {
    "arithmetic": lambda a, p, k: (a + p[0]) * 2 - a / p[1] + (-a) ** 2 + a % 0.7 + a // 0.3,
    "broadcast": lambda a, p, k: a[:, None, :] * p[None, :, None] + np.broadcast_to(k, (5,)),
    "analysis": lambda a, p, k: np.sqrt(abs(a)) + np.exp(a) + np.log(a**2) + np.log10(a**2),
    "angles": lambda a, p, k: np.sin(a) + np.cos(np.radians(a)) + np.tan(a) + np.arctan(a),
    "arcs": lambda a, p, k: np.degrees(np.arcsin(a / 9) + np.arccos(a / 9)) + np.arctan2(a, p[0]),
    "steps": lambda a, p, k: np.floor(a) + np.ceil(a) * np.sign(a) + np.clip(a, -0.5, p[1] + 2),
    "hypot": lambda a, p, k: np.hypot(a, k) + np.square(a),
    "logic": lambda a, p, k: np.where(((a > 0) & (a <= 1)) | ~(a >= -1), a, k) + (a < 0) * (k != 1),
    "missing": lambda a, p, k: np.isnan(np.where(a > 0, np.nan, a)) * 1 + (k == 3),
    "products": lambda a, p, k: a @ WIDE @ p + np.dot(p, p) + STACK[0] @ a[0],
    "batched": lambda a, p, k: STACK @ a.T,
    "outer": lambda a, p, k: np.outer(a[0], p),
    "slices": lambda a, p, k: (
        a[::-1, 1:4][..., -1] + a[[2, 0, 1], k] + a[1, [True] * 3 + [False] * 2]
    ),
    "sums": lambda a, p, k: a.sum() + a.sum(0) + np.mean(a, axis=1, keepdims=True) + np.std(a, 0),
    "extremes": lambda a, p, k: a.max(1) - np.min(a, axis=-1) + np.argmax(a, 1) + np.argmin(a),
    "counts": lambda a, p, k: np.count_nonzero(a > 0, 0) + np.any(a > 1, 0) + np.all(a > -1),
    "cumsum": lambda a, p, k: np.cumsum(a, axis=0) + np.cumsum(a, 1) + np.cumsum(a)[7],
    "norm": lambda a, p, k: np.linalg.norm(a, axis=1) + np.linalg.norm(p) + np.var(a),
    "square": lambda a, p, k: np.diag(np.diag(a @ a.T)) + np.trace(a[:, :3]),
    "joins": lambda a, p, k: np.concatenate([a, np.column_stack([a[:, 0], a[:, 1:3]])], axis=1),
    "stack": lambda a, p, k: np.transpose(np.stack([a, 2 * a], axis=1), (2, 0, 1)).reshape(5, -1),
    "moves": lambda a, p, k: (
        np.repeat(p, 3) + np.tile(a[:, 0], 2) + np.roll(np.flip(a), 2).ravel()[:6]
    ),
}
