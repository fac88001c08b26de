"""A 2 × 2 matrix turns the circle into an ellipse: rotate, stretch, rotate."""

import numpy as np

from planches.plate import Check, Choice, Panel, Plate, Slider, Texts, Value, live, text

from ...charts.plane import ellipse, plane, turning, vector
from ...maths.arrays import NEGLIGIBLE
from ...maths.geometry import plane_svd, rotation

MATRICES = {
    "Quelconque": [[1.2, 0.2], [1.2, 1.3]],
    "Cisaillement": [[1, 1], [0, 1]],
    "Avec miroir": [[0.6, 1.6], [0.9, 0.4]],
    "De rang 1": [[1.2, 1.2], [-0.6, -0.6]],
}
STEPS = ["départ", "1. tourner", "2. étirer", "3. tourner"]
REACH = 2.4
# A letter with no symmetry, so that turns and mirrors show on a circle.
LETTER = np.array(
    [
        [-0.3, -0.3, 0.36, 0.36, -0.1, -0.1, 0.22, 0.22, -0.1, -0.1],
        [-0.55, 0.55, 0.55, 0.35, 0.35, 0.1, 0.1, -0.1, -0.1, -0.55],
    ]
)


def draw_disc(panel: Panel, matrix: Value, axes: Value, names: Texts) -> None:
    """The unit disc, its letter and the columns of `axes`, all mapped by `matrix`."""
    letter = live(matrix) @ LETTER
    panel.line(*ellipse(matrix), "individual", width=2)
    panel.polygon(letter[0], letter[1], "individual", opacity=0.35)
    vector(panel, matrix @ axes, names, "variable", gap=22)


def plate() -> Plate:
    matrices = np.array(list(MATRICES.values()), dtype=float)
    parts = [plane_svd(matrix) for matrix in matrices]
    which = Choice("matrice", "Matrice A", list(MATRICES))
    step = Slider("etape", "Mouvement", range(4), start=3, names=STEPS, play=1.3)
    matrix = which.pick(matrices)
    first, last = which.pick([p.first for p in parts]), which.pick([p.last for p in parts])
    stretch = which.pick([p.stretch for p in parts])
    axes = which.pick([rotation(-p.first) for p in parts])

    done = np.clip(step.eased - np.arange(3), 0, 1)
    scales = 1 + done[1] * (stretch - 1)
    moving = (turning(done[2] * last) * scales) @ turning(done[0] * first)
    names: Value = step.pick([["u₁", "u₂"], ["Uᵀu₁", "Uᵀu₂"], ["σ₁", "σ₂"], ["σ₁v₁", "σ₂v₂"]])
    names = np.where(np.abs(scales) > 0.01, names, "")  # A flattened vector has no tip to name.
    tips = moving @ axes

    before = plane(
        "Avant : le cercle unité",
        "Le cercle de rayon 1, marqué d’une lettre F, et deux rayons perpendiculaires, u₁ et u₂.",
        REACH,
        table={"Vecteur": ["u₁", "u₂"], "x": axes[0], "y": axes[1]},
    )
    draw_disc(before, np.eye(2), axes, ["u₁", "u₂"])
    title = step.pick(["Au départ", "Après Uᵀ", "Après Uᵀ, puis S", "Après Uᵀ, S, puis V"])
    after = plane(
        np.where((step == 2) & (stretch[1] < -NEGLIGIBLE), "Après Uᵀ, puis S et le miroir", title),
        "Le cercle tourne, s’étire en ellipse le long des axes, puis tourne encore, et se pose "
        "sur son image par A, tracée en tirets.",
        REACH,
        table={"Image de": ["u₁", "u₂"], "x": tips[0], "y": tips[1]},
    )
    draw_disc(after, moving, axes, names)
    after.line(*ellipse(matrix), "ink", width=1.4, dash=(5, 4))
    after.text(-REACH, -REACH, "en tirets : l’image par A", "muted", align="left", dx=5, dy=-11)

    sizes = np.abs(stretch)
    squares = which.pick(np.linalg.eigvalsh(matrices.mT @ matrices)[:, ::-1])
    products = [rotation(p.last) * p.stretch @ rotation(p.first) for p in parts]
    return Plate(
        controls=[which, step],
        panels=[before, after],
        values={
            "matrix": matrix,
            "sigma": sizes,
            "angles": text("{:+.0f}°, puis {:+.0f}°", np.degrees(first), np.degrees(last)),
            "product_gap": Check(which.pick(products), matrix),
            "eigen_gap": Check(sizes**2, squares),
            "area": sizes[0] * sizes[1],
            "determinant": which.pick(np.linalg.det(matrices)),
        },
        data={"matrices": matrices, "singular_values": [np.abs(p.stretch) for p in parts]},
    )
