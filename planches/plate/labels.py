"""Places names beside their points, clear of each other, of the points and of the edges."""

import numpy as np

from planches.plate.ops import Array

FONT_SIZE = 12
_HEIGHT = FONT_SIZE + 2
_ANGLES = np.radians([0, 180, 270, 90, 315, 45, 225, 135, 340, 20, 200, 160, 295, 65, 245, 115])
_GAPS = (6, 13, 22, 34, 48)


def text_width(text: str) -> float:
    """A slight overestimate of the width of `text` in a panel, in pixels."""
    ems = {**dict.fromkeys("iljtfrI .,:;’'()-\u00a0\u202f", 0.31), **dict.fromkeys("mwMW%…œ", 0.88)}
    return FONT_SIZE * sum(ems.get(c, 0.72 if c.isupper() else 0.57) for c in text)


def place(
    points: Array,
    names: Array,
    obstacles: Array,
    size: tuple[float, float],
    origin: Array | None = None,
) -> Array:
    """For each of `points` (n × 2, pixels), its label's centre as an offset, then 1 if it is
    far enough to need a leader line, 0 if not, NaN if there is no room for it (n × 3).

    Labels prefer the side away from `origin`, if there is one.
    """
    placed = np.full((len(points), 3), np.nan)
    dots = np.concatenate([points, obstacles])
    dots = dots[np.isfinite(dots).all(axis=1)]
    named = np.arange(len(dots)) < np.isfinite(points).all(axis=1).sum()
    directions = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_GAPS), 1))
    gaps = np.repeat(_GAPS, len(_ANGLES))
    boxes = np.empty((0, 4))  # centre and half-size of the labels so far
    for i, (point, name) in enumerate(zip(points, names, strict=True)):
        if not name or not np.isfinite(point).all():
            continue
        half = np.array([text_width(str(name)) + 3, _HEIGHT]) / 2
        offsets = directions * gaps[:, None] + np.clip(directions * 1.5, -1, 1) * half
        centres = point + offsets
        outside = ((centres < half) | (centres > np.array(size) - half)).any(axis=1)
        clashes = (np.abs(centres[:, None] - boxes[:, :2]) < boxes[:, 2:] + half).all(axis=2)
        apart = (np.abs(centres[:, None] - dots) - half).max(axis=2)
        covered = (apart < 3.5).sum(axis=1)
        # Next to another point, a name could be taken for its own.
        nearest = apart[:, named & (dots != point).any(axis=1)].min(axis=1, initial=np.inf)
        mistaken = 2 * (nearest < 7) + (nearest < (np.abs(offsets) - half).max(axis=1) + 2)
        cost = gaps + 30 * np.minimum(covered, 6) + 16 * mistaken
        cost = cost + np.arange(len(gaps)) % len(_ANGLES) / 4
        if origin is not None and (length := np.hypot(*(point - origin))):
            cost -= 14 * directions @ (point - origin) / length
        cost[outside | clashes.any(axis=1) | (nearest < 0)] = np.inf
        best = int(cost.argmin())
        if np.isfinite(cost[best]):
            placed[i] = *np.rint(offsets[best]), gaps[best] > _GAPS[0]
            boxes = np.vstack([boxes, [*centres[best], *half]])
    return placed
