"""The transpose trick: the eigenfaces of twelve portraits, from a 12 × 12 matrix."""

import numpy as np

from planches.plate import (
    SIGNED,
    Check,
    Choice,
    Panel,
    Plate,
    Slider,
    Value,
    picture,
    text,
)

from ...charts.names import indexed
from ...charts.sheet import sheet
from ...datasets.faces import SIDE, WHITE, faces
from ...maths.arrays import largest_gap
from ...maths.pca import PCA, covariance_product, pca, power_iteration

COUNT, SHOWN = 12, 4
SEEDS = {"A": 1, "B": 2, "C": 3}
AXES = np.arange(1, COUNT)
# The two rows of panels, in pixels from their top left corners.
UPPER, LOWER = ((0, 320), (138, 0)), ((0, 320), (156, 0))


def show_faces(panel: Panel, x: Value | int, y: Value | int, size: int, greys: Value) -> None:
    panel.images(x, y, x + size, y + size, picture(greys.reshape(-1, SIDE, SIDE) / WHITE))


def gallery(images: Value, centred: Value, face: Slider) -> Panel:
    panel = sheet(
        "Douze visages",
        "Douze portraits en niveaux de gris, qui diffèrent par le teint, les cheveux, la barbe, "
        "les lunettes et le sourire. Le visage choisi est encadré.",
        *UPPER,
        {"Visage": face.values, "Distance au visage moyen": np.linalg.norm(centred, axis=1)},
    )
    row, column = np.divmod(np.arange(COUNT), 6)
    x, y, size = 2 + 53 * column, 2 + 69 * row, 50
    show_faces(panel, x, y, size, images)
    panel.text(x + size / 2, y + size + 9, face.values, "muted")
    left, top = face.pick(x), face.pick(y)
    panel.rects(left, top, left + size, top + size, "pick", outline=3)
    panel.pick({face: np.arange(COUNT)}, x + size / 2, y + size / 2, reach=38)
    return panel


def mean_and_variances(mean: Value, eigenvalues: Value, kept: Value, k: Slider) -> Panel:
    shares = eigenvalues / eigenvalues.sum()
    panel = sheet(
        "Leur moyenne, et onze valeurs propres",
        "Le visage moyen, flou, puis onze barres décroissantes : celles des composantes "
        "conservées sont pleines, les autres creuses.",
        *UPPER,
        {"Axe": AXES, "λ": eigenvalues, "Part de la variance": shares},
    )
    show_faces(panel, 2, 2, 119, mean)
    panel.text(61, 130, "visage moyen", "muted")
    x, base = 122 + 17 * AXES, 121
    bars = x - 6, base, x + 6, base - 116 * shares / shares[0]
    panel.text(x, 130, AXES, "muted")
    panel.rects(*bars, "variable", outline=1)
    panel.rects(*bars, "variable", opacity=np.where(k >= AXES, 1, 0))
    panel.text(316, 10, text("{:.1%} de la variance", kept), "variable", align="right", bold=True)
    panel.pick({k: AXES}, x, 20, x, base, reach=14)
    return panel


def eigenfaces(axes: Value, doses: Value, k: Slider) -> Panel:
    names = indexed("u", SHOWN)
    panel = sheet(
        "Les quatre premiers visages propres",
        "Quatre images fantomatiques, bleues là où elles éclaircissent le visage moyen et rouges "
        "là où elles l’assombrissent. Sous chacune, sa dose dans le visage choisi.",
        *LOWER,
        {"Visage propre": names, "Dose dans le visage choisi": doses},
    )
    x, size = 2 + 80 * np.arange(SHOWN), 76
    # Seven shades make a picture half the weight of a smooth one.
    levels = np.floor(3.5 + 3 * axes / np.abs(axes).max(axis=1, keepdims=True)) / 6
    panel.images(x, 22, x + size, 22 + size, picture(levels.reshape(-1, SIDE, SIDE), SIGNED))
    panel.rects(x, 22, x + size, 22 + size, "faint", outline=1)
    panel.text(x + size / 2, 11, names, "variable", size=14, bold=True)
    key = ["bleu\u00a0: plus clair", "rouge\u00a0: plus sombre"]
    panel.text([80, 240], 140, key, ["high", "low"])
    used = k >= AXES[:SHOWN]
    said = text("dose {:+.1f}", doses)
    panel.text(x + size / 2, 111, said, np.where(used, "pick", "muted"), bold=used)
    return panel


def comparison(original: Value, rebuilt: Value, face: Slider, k: Slider) -> Panel:
    row, column = np.divmod(np.arange(SIDE**2), SIDE)
    panel = sheet(
        "Le visage choisi et sa reconstruction",
        "À gauche le visage choisi ; à droite le visage moyen corrigé par k composantes, "
        "qui lui ressemble de plus en plus quand k grandit.",
        *LOWER,
        {
            "Ligne": row + 1,
            "Colonne": column + 1,
            "Original": original,
            "Reconstruit": np.floor(10 * rebuilt + 0.5) / 10,
        },
    )
    x, size = np.array([2, 172]), 134
    show_faces(panel, x, 2, size, np.stack([original, rebuilt]))
    panel.rects(x[0], 2, x[0] + size, 2 + size, "pick", outline=3)
    panel.text(154, 69, np.where(k == COUNT - 1, "=", "≈"), size=20)
    sum_shown = text("moyenne + {} composante{}", k, np.where(k > 1, "s", ""))
    panel.text(x + size / 2, 147, [text("visage {}", face), sum_shown], ["pick", "ink"])
    return panel


def residual(analysis: PCA) -> float:
    """The largest ‖XᵀXu/n − λu‖/λ, in the space of pixels."""
    product = covariance_product(analysis.scaled.values)
    found = zip(analysis.axes.T, analysis.variances, strict=True)
    return max(float(np.linalg.norm(product(u) - value * u) / value) for u, value in found)


def largest_by_power(analysis: PCA) -> float:
    return power_iteration(covariance_product(analysis.scaled.values), SIDE**2).value


def plate() -> Plate:
    samples = [faces(COUNT, np.random.default_rng(seed)) for seed in SEEDS.values()]
    analyses = [pca(images, scale=False, route="individuals") for images in samples]
    face = Slider("visage", "Visage", np.arange(1, COUNT + 1), start=4)
    k = Slider("k", "Composantes k", np.arange(COUNT), start=3, play=0.9)
    sample = Choice("tirage", "Tirage", list(SEEDS))

    # Each sample stays an array of its own, so that the page shares the first with `data`.
    images = np.where(sample == 0, samples[0], np.where(sample == 1, samples[1], samples[2]))
    mean = images.mean(axis=0)
    centred = images - mean
    # The page gets the scores √(nλₖ)vₖ, finer than any grey, and applies the transpose itself.
    scores = sample.pick([a.scores.round(3) for a in analyses])
    eigenvalues = (scores**2).mean(axis=0)
    axes = (scores / (COUNT * eigenvalues)).T @ centred
    original, doses = images[face.index], scores[face.index]
    kept = (eigenvalues * (k >= AXES)).sum() / eigenvalues.sum()
    largest = sample.pick([a.variances[0] for a in analyses])
    rebuilt = mean + (doses * np.clip(k.eased + 1 - AXES, 0, 1)) @ axes
    by_power = sample.pick([largest_by_power(a) for a in analyses])
    complete = [a.reconstruct(COUNT - 1) for a in analyses]
    return Plate(
        controls=[face, k, sample],
        panels=[
            gallery(images, centred, face),
            mean_and_variances(mean, eigenvalues, kept, k),
            eigenfaces(axes[:SHOWN], doses[:SHOWN], k),
            comparison(original, rebuilt, face, k),
        ],
        values={
            "count": COUNT,
            "pixels": SIDE**2,
            "white": WHITE,
            "rank": analyses[0].rank,
            "residual": Check(sample.pick([residual(a) for a in analyses]), 0),
            "largest": largest,
            "by_power": by_power,
            "power_gap": Check(by_power, largest, tolerance=1e-8),
            "error": np.sqrt(((original - rebuilt) ** 2).mean()),
            "kept": kept,
            "first_three": analyses[0].variances[:3],
            "rank_is_full": all(a.rank == COUNT - 1 for a in analyses),
            "ends_exact": max(map(largest_gap, samples, complete)) < 1e-10,
        },
        data={"images": samples[0], "eigenvalues": analyses[0].variances},
    )
