"""The Rayleigh quotient round the unit circle."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Value, live, text

from ...charts.named_bars import signed
from ...charts.plane import cast_shadow, direction, ellipse, name_tips, plane
from ...charts.sliders import degrees_axis, gauge, scrub
from ...maths.geometry import rotation
from ._quadratic import eigenlines, spectrum

TILT = 30  # degrees from the first coordinate to the first eigenvector
SPECTRA = {"définie": (2, 0.5), "dégénérée": (2, 0), "indéfinie": (2, -1)}


def circle(angle: Slider, x: Value, matrix: Value, axes: Value, quotient: Value) -> Panel:
    image, shadow = matrix @ x, quotient * x
    tips = np.column_stack([x, image])
    panel = plane(
        "Le vecteur x et son image Ax",
        "x parcourt le cercle unité. L’ombre de Ax sur la droite de x mesure le quotient ; "
        "les deux flèches s’alignent sur les directions propres.",
        2.3,
        table={"Vecteur": ["x", "Ax"], "Abscisse": tips[0], "Ordonnée": tips[1]},
    )
    panel.line(*ellipse(), "muted", width=1)
    eigenlines(panel, axes)
    panel.line(*ellipse(matrix), "grey", width=1)
    cast_shadow(panel, image, shadow, signed(quotient))
    panel.arrows(0, 0, tips[0, ::-1], tips[1, ::-1], ["ink", "pick"], width=2.4)
    panel.points(image[0], image[1], radius=2)  # All there is to see of Ax when it is null.
    ends = 2.3 * axes * np.array([-1, 0.95])
    side = np.where(x[0] * image[1] - x[1] * image[0] > 1e-9, -1, 1)
    toward = [np.radians(angle) + side * np.pi / 3, np.arctan2(image[1], image[0]), -np.pi / 2, 0]
    names = ["x", "Ax", "axe 1", "axe 2"]
    colours = ["pick", "ink", "variable", "variable"]
    name_tips(panel, np.column_stack([tips, ends]), names, colours, toward)
    panel.pick(
        {angle: np.arange(len(angle.values))}, *direction(np.radians(angle.values)), reach=50
    )
    return panel


def unrolled(angle: Slider, curve: Value, values: Value, quotient: Value) -> Panel:
    panel = Panel(
        "Le quotient, sur un tour complet",
        "Le quotient de Rayleigh selon l’angle de x : il oscille entre les deux valeurs propres.",
        degrees_axis(0, 360, "angle de x", range(0, 361, 90)),
        Axis(-1.4, 2.4, "quotient de Rayleigh"),
        height=318,
        right=16,
        table={"Angle (degrés)": angle.values, "Quotient": curve},
    )
    panel.hline(0, "grey")
    panel.hline(values, "variable", width=1.1, dash=(4, 3))
    panel.line(angle.values, curve)
    gauge(panel, angle, quotient, signed(quotient))
    said = text("{} = {:.1f}", ["λ₁", "λ₂"], values)
    panel.text(
        [TILT + 90, TILT + 180], values, said, "variable", dy=[-11, 12], bold=True, halo=True
    )
    scrub(panel, angle)
    return panel


def plate() -> Plate:
    angle = Slider("angle", "Angle de x", np.arange(0, 361, 3), start=72, unit="°", play=0.08)
    form = Choice("forme", "Forme", list(SPECTRA))
    turn = rotation(np.radians(TILT))
    matrices = np.array([turn @ np.diag(pair) @ turn.T for pair in SPECTRA.values()])
    matrix = form.pick(matrices)
    values, axes = spectrum(matrix)
    x, every = direction(np.radians(angle)), direction(np.radians(angle.values))
    quotient, curve = x @ matrix @ x, (every * (matrix @ every)).sum(0)
    weights = (x @ axes) ** 2
    return Plate(
        controls=[angle, form],
        panels=[circle(angle, x, matrix, axes, quotient), unrolled(angle, curve, values, quotient)],
        values={
            "eigenvalues": values,
            "quotient": quotient,
            "weights": weights,
            "mean": weights @ values,
            "gap": Check(quotient, weights @ values),
            "residual": np.linalg.norm(matrix @ x - quotient * x),
            "reaches_both": np.abs(live([curve.max(), curve.min()]) - values) < 1e-10,
        },
        data={"matrices": matrices, "angles": angle.values},
    )
