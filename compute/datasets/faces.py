"""Small portraits, painted shape by shape from random traits."""

import numpy as np

from ..maths.arrays import Array, Indices, Mask

SIDE = 20
WHITE = 9  # Ten greys are enough for a face, and keep the page light.
_FINE = 4  # samples a pixel, each way: their mean softens the outlines

# In pixels: x from the middle of the face, y from the top.
_Y, _X = (np.indices((SIDE * _FINE,) * 2) + 0.5) / _FINE
_X -= SIDE / 2
_OFF = np.abs(_X)


def _oval(x: Array, middle: float, half_width: float, half_height: float) -> Mask:
    inside: Mask = np.hypot(x / half_width, (_Y - middle) / half_height) < 1
    return inside


def _box(near: float, far: float, top: float, bottom: float) -> Mask:
    """The same rectangle on both sides of the face."""
    inside: Mask = (near <= _OFF) & (far > _OFF) & (top <= _Y) & (bottom > _Y)
    return inside


def _portrait(random: np.random.Generator, style: int, glasses: bool, smile: int) -> Array:
    """`style` is 0 for bald and bearded, 1 for short hair, 2 for a bob, 3 for curls, 4 for long.

    `smile` is 0 for none, 1 for closed lips, 2 for teeth.
    """
    canvas = np.full(_X.shape, float(WHITE - 1))
    skin, width = random.integers(5, 8), random.choice([5.5, 6, 6.5])
    hair = random.integers(0, skin - 3)
    head = _oval(_X, 10, width, 7.7)

    if style in (2, 4):
        canvas[_oval(_X, 8.5, 8, 8) | _box(0, 8, 8.5, 7 + 3.5 * style)] = hair
    if style == 3:
        canvas[_oval(_X, 7, width + 3, 7)] = hair
    canvas[_oval(_X, 22, 9, 4)] = random.integers(2, 6)  # shoulders
    canvas[_box(0, 2, 15, 19)] = skin - 1  # neck
    if style < 2:
        canvas[_oval(_OFF - width, 10.3, 1.1, 1.6)] = skin - 1  # ears
    canvas[head] = skin

    if style == 0:
        canvas[head & (_Y > 13 - _OFF**2 / 14)] = max(hair, 2)
        canvas[_box(width - 1, width + 0.6, 6, 9)] = hair
    else:
        parting = random.choice([-2.5, 0, 2.5])
        hairline = random.uniform(3.2, 4.6) + (_X - parting) ** 2 / 20 + _OFF**4 / 900
        canvas[_oval(_X, 8.5, width + 0.8, 7.7) & (np.minimum(hairline, 9) > _Y)] = hair

    if glasses:
        canvas[_box(0, 1, 9, 10) | _box(1, 5, 8, 12) | _box(5, width, 9, 10)] = 2
        canvas[_box(1, 4, 9, 11)] = WHITE
    else:
        canvas[_box(int(random.integers(1, 3)), 4, 7, 7.75)] = hair + 1  # eyebrows
        canvas[_box(1.5, 4, 9, 10.5)] = WHITE
    canvas[_box(2, 3, 9, 11 if glasses else 10.7)] = 0  # pupils
    canvas[_box(0, 1, 12, 13)] = skin - 2  # nose

    lips = WHITE - 2 if style == 0 else 1
    if smile:
        canvas[_box(0, 2, 15, 16) | _box(2, 3, 14, 15)] = lips
    if smile != 1:
        canvas[_box(0, 2, 14, 15)] = WHITE if smile else lips
    return canvas


def faces(count: int, random: np.random.Generator) -> Indices:
    """count × 400 whole grey levels, from 0 (black) to `WHITE`."""
    # Dealing the traits, instead of drawing each afresh, puts every kind of face in every draw.
    styles = random.permutation(np.resize([1, 2, 3, 4, 0, 1], count))
    glasses = random.permutation(np.arange(count) % 4 == 0)
    smiles = random.permutation(np.resize([0, 1, 2], count))
    traits = zip(styles, glasses, smiles, strict=True)
    fine = np.array([_portrait(random, *face) for face in traits])
    pixels = fine.reshape(count, SIDE, _FINE, SIDE, _FINE).mean(axis=(2, 4))
    levels: Indices = np.rint(pixels).astype(np.intp).reshape(count, -1)
    return levels
