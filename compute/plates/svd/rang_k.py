"""A picture rebuilt from its first singular values, with the error that Eckart and Young give."""

import numpy as np

from planches.plate import (
    SIGNED,
    Axis,
    Check,
    Columns,
    Panel,
    Plate,
    Slider,
    Texts,
    Value,
    live,
    picture,
    text,
)

from ...charts.sheet import blank
from ...charts.sliders import scrub
from ...maths.arrays import Matrix, Vector
from ...maths.geometry import svd

HEIGHT, WIDTH, MOST = 48, 64, 24
FINE = 4  # samples per pixel and per side, to smooth the edges


def seascape() -> Matrix:
    """A lighthouse, a sailing boat and the moon, in whole grey levels from 0 to 255."""
    y, x = (np.mgrid[: HEIGHT * FINE, : WIDTH * FINE] + 0.5) / FINE
    tower = (np.abs(x - 12) < 2.2 + (y - 12) / 14) & (y > 12) & (y < 35)
    shapes = [
        (y > 34, 0.3 + 0.07 * np.sin(2.1 * y + 1.4 * np.sin(x / 3))),
        (np.hypot(x - 54, y - 9) < 5.5, 1),
        (np.hypot((x - 10) / 13, (y - 40) / 7) < 1, 0.08),
        (tower, np.where((y - 12) // 4 % 2, 0.15, 0.97)),
        ((np.abs(x - 12) < 2) & (y > 8) & (y < 12), 1),
        ((np.abs(x - 12) < y - 4.5) & (y < 8), 0.1),
        ((x > 39) & (x - 39 < (y - 12) * 0.55) & (y < 35), 0.98),
        ((x < 38) & (38 - x < (y - 16) * 0.55) & (y < 35), 0.14),
        ((y > 36) & (y < 41) & (np.abs(x - 39) < 13 - (y - 36)), 0.04),
    ]
    scene = 0.42 + 0.3 * y / 34
    for inside, level in shapes:
        scene = np.where(inside, level, scene)
    return np.asarray(np.rint(255 * scene.reshape(HEIGHT, FINE, WIDTH, FINE).mean(axis=(1, 3))))


def framed(title: Texts, description: str, image: Value, table: Columns) -> Panel:
    panel = blank(title, description, (0, WIDTH), (0, HEIGHT), table=table)
    panel.images(0, 0, WIDTH, HEIGHT, image)
    panel.rects(0, 0, WIDTH, HEIGHT, "grey", outline=0.8)
    return panel


def spectrum(values: Vector, k: Slider) -> Panel:
    ranks = np.arange(1, len(values) + 1)
    shown = values[values > 10]
    at = ranks[: len(shown)]
    panel = Panel(
        "Les valeurs singulières",
        "Une barre par valeur singulière, en échelle logarithmique : les k premières sont gardées.",
        Axis(0, at[-1] + 1, "numéro de la couche", ticks=[1, 10, 20, 30], grid=False),
        Axis(10, 3e4, "σ (échelle logarithmique)", log=True),
        height=236,
        table={"Couche": ranks, "σ": values},
    )
    panel.bars(at, shown, np.where(at <= k, "variable", "grey"))
    panel.vline(k + 0.5, "ink", dash=(3, 3))
    panel.text(k + 0.5, 1.8e4, "écartées →", "muted", align="left", dx=5, halo=True)
    scrub(panel, k)
    return panel


def plate() -> Plate:
    image = seascape()
    parts = svd(image)
    ranks = np.arange(1, MOST + 1)
    k = Slider("k", "Couches gardées k", ranks, start=6)
    # Shipping the two thin factors is far lighter than one picture for each rank.
    left = (parts.left * parts.values / 255)[:, :MOST].round(4)
    right = parts.right[:, :MOST].T.round(4)
    rebuilt = (left * (ranks <= k)) @ right
    layers = parts.left[:, :MOST] * parts.values[:MOST]
    peaks = np.abs(layers).max(axis=0) * np.abs(right).max(axis=1) / 255
    layer = np.outer(live(left)[:, k.index] / k.pick(2 * peaks), k.pick(right)) + 0.5

    measured = np.array(
        [np.sqrt(np.sum((image - parts.approximate(r)) ** 2)) for r in ranks.tolist()]
    )
    foretold = np.array([parts.error(r) for r in ranks.tolist()])
    size, stored = np.linalg.norm(image), ranks * (HEIGHT + WIDTH + 1)
    errors = {"k": ranks, "Erreur": measured, "Nombres": stored}
    return Plate(
        controls=[k],
        panels=[
            framed(
                f"L’image, de rang {parts.rank}",
                "Un phare, un voilier et la lune, en niveaux de gris.",
                picture(image / 255),
                {f"Colonne {j + 1}": column for j, column in enumerate(image.T)},
            ),
            framed(
                text("Son approximation de rang {}", k),
                "La somme des k premières couches : d’abord des bandes, puis la scène.",
                picture(rebuilt),
                errors,
            ),
            framed(
                text("La couche {} seule, contrastée", k),
                "La dernière couche ajoutée : un tissu écossais, bleu là où elle éclaircit, rouge "
                "là où elle assombrit.",
                picture(layer, SIGNED),
                {"Colonne": np.arange(1, WIDTH + 1), "u": k.pick(right)},
            ),
            spectrum(parts.values, k),
        ],
        values={
            "height": HEIGHT,
            "width": WIDTH,
            "pixels": image.size,
            "per_layer": HEIGHT + WIDTH + 1,
            "measured": k.pick(measured),
            "foretold": k.pick(foretold),
            "gap": Check(k.pick(measured / size), k.pick(foretold / size)),
            "relative": k.pick(measured / size),
            "stored": k.pick(stored),
            "stored_share": k.pick(stored / image.size),
            "ten_errors": [measured[9], foretold[9]],
            "falls_fast": parts.values[9] < parts.values[0] / 20,
        },
        data={"image": image, "singular_values": parts.values},
    )
