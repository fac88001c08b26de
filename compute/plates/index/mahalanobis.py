"""Mahalanobis distance: a point to drag around a cloud, before and after whitening."""

import numpy as np

from planches.plate import Check, Choice, Panel, Plate, Point, TextOptions, Toggle, Value, text

from ...charts.plane import crosshair, ellipse, turning
from ...charts.sheet import sheet
from ...datasets.penguins import FLIPPER, MASS, read_penguins
from ...maths.arrays import Matrix, Vector
from ...maths.inverse import gauss_jordan, mahalanobis, whiten
from ...maths.pca import pca
from ...maths.scaling import correlation

ROWS, CORRELATION = 200, 0.82
REACH, MARGIN = 3.7, 14
LEVELS = np.array([1, 2, 3])
# The prediction's two people, in standard deviations.
TALL_AND_HEAVY, TALL_AND_LIGHT = (2, 2), (1, -1)
# For each table: its name, its panel's title and its two variables.
TABLES = ["Fictives", "Manchots"]
TITLES = ["Tailles et poids, centrés et réduits", "Ailerons et masses, centrés et réduits"]
VARIABLES = [["taille", "poids"], ["aileron", "masse"]]


def simulate(random: np.random.Generator) -> Matrix:
    """Heights and weights, in whole centimetres and kilograms."""
    height, own = random.normal(size=(2, ROWS))
    weight = CORRELATION * height + np.sqrt(1 - CORRELATION**2) * own
    return np.column_stack([171 + 9 * height, 70 + 10 * weight]).round()


def whitening(axes: Matrix, variances: Value, progress: Value) -> tuple[Value, Value, Value]:
    """The turn so far, the whole map so far, and its inverse: first turn, then stretch.

    Uᵀ is a reflection here. The same coordinates come from a turn, with u₂ ending downward.
    """
    x, y = axes[:, 0]
    turn = turning(np.arctan2(y, x) * np.minimum(2 * progress, 1)).T
    stretch = variances ** (-np.maximum(2 * progress - 1, 0) / 2)
    return turn, stretch[:, None] * turn, turn.T / stretch


def cloud(
    z: Value,
    principal: Matrix,
    variances: Value,
    distance: Value,
    controls: tuple[Point, Toggle, Choice],
) -> Panel:
    point, whitened, source = controls
    turn, forward, back = whitening(principal, variances, whitened.eased)
    x, y = (z @ forward.T).T
    panel = sheet(
        np.where(whitened, "Le nuage blanchi", source.pick(TITLES)),
        "Un nuage allongé en diagonale, ses ellipses de Mahalanobis et trois cercles. Une fois "
        "blanchi, le nuage est rond et les ellipses se confondent avec les cercles.",
        (-REACH, REACH),
        (-REACH, REACH),
        {"Abscisse": x[:ROWS], "Ordonnée": y[:ROWS]},
        MARGIN,
        wide=True,
    )
    panel.table_when(source == 1, {"Abscisse": x, "Ordonnée": y})
    crosshair(panel, "grey", width=0.6)
    radii = LEVELS * panel.inner_width / (2 * REACH)
    panel.points(0, 0, "muted", radius=radii, hollow=True, dash=(1.2, 3.4))
    panel.points(x, y, "individual", radius=2.1, opacity=0.6)
    shape = forward @ (principal * np.sqrt(variances))  # takes the unit circle to the ellipse d = 1
    panel.line(*ellipse(shape, LEVELS), "ink", width=1)

    axes = turn @ principal
    tips = axes * (REACH - 0.1)
    panel.arrows(0, 0, tips[0], tips[1], "variable", width=1.2)
    beside = axes @ np.array([[3.3, 0.3], [-0.3, 2.5]])  # clear of the curves in both states
    panel.text(beside[0], beside[1], ["u₁", "u₂"], "variable", bold=True, halo=True)
    ends = -shape[:, :1] * LEVELS - 0.48 * axes[:, :1]
    panel.text(ends[0], ends[1], text("d = {}", LEVELS), bold=True, halo=True)
    before = np.maximum(1 - 4 * whitened.eased, 0)
    rim = LEVELS * np.sqrt(0.5)
    panel.text(-rim, rim, LEVELS, "muted", halo=True, opacity=before)
    names: TextOptions = {
        "align": ["right", "left"],
        "dx": [12, 5],
        "dy": [-9, 2],
        "opacity": before,
    }
    panel.text([REACH, 0], [0, REACH], source.pick(VARIABLES), "muted", **names)

    # Whitening can throw the point out of the frame: it then waits at the edge, hollow.
    at = forward @ point
    held, inside = np.clip(at, -REACH, REACH), np.abs(at).max() <= REACH
    panel.segments(np.where(inside, 0, np.nan), 0, at[0], at[1], "pick", width=2)
    panel.points(held[0], held[1], "pick", radius=7.5)
    panel.points(np.where(inside, np.nan, held[0]), held[1], "paper", radius=5)
    said = [text("d = {:.2f}", distance), np.where(inside, "", "hors cadre")]
    # The distance moves to the opposite corner when the point comes to cover it.
    covered = (held[0] < -1.5) & (held[1] > 2.6)
    side, align = np.where(covered, 1, -1), np.where(covered, "right", "left")
    dx, dy = side * (MARGIN - 2), side * np.array([5, -11])
    at_corner = side * REACH, -side * REACH
    panel.text(*at_corner, said, "pick", align=align, size=14, bold=True, halo=True, dx=dx, dy=dy)
    panel.drag(point, at=at, back=back)
    return panel


def plate() -> Plate:
    tables = [simulate(np.random.default_rng(9)), read_penguins().table[:, [FLIPPER, MASS]]]
    fictitious, _ = analyses = [pca(table) for table in tables]
    inverses = [gauss_jordan(correlation(table)).inverse for table in tables]
    covariances = [white.T @ white / len(white) for white in map(whiten, analyses)]
    bounds, names = (-3.5, 3.5), ("taille ou aileron", "poids ou masse")
    point = Point("point", "Point", TALL_AND_LIGHT, x=bounds, y=bounds, axes=names)
    whitened, source = Toggle("blanchir", "Blanchir"), Choice("donnees", "Données", TABLES)

    # The page carries whole numbers, which are light, and standardises them itself.
    rows = max(map(len, tables))
    raw = [np.pad(t, ((0, rows - len(t)), (0, 0)), constant_values=np.nan) for t in tables]
    mean = source.pick([a.scaled.mean for a in analyses])
    deviation = source.pick([a.scaled.deviation for a in analyses])
    z = (source.pick(raw) - mean) / deviation
    inverse, covariance = source.pick(inverses), source.pick(covariances)
    eigenvalues = source.pick([a.variances for a in analyses])
    axes = fictitious.axes  # the two diagonals, for any two variables that rise together

    squared = point @ inverse @ point
    distance = np.sqrt(squared)
    by_axes = np.sqrt(((point @ axes) ** 2 / eigenvalues).sum())
    farther = (((z - point) @ inverse) * (z + point)).sum(axis=1) > 0  # d²(z) − d²(point)
    examples: Vector = np.sqrt(mahalanobis([TALL_AND_HEAVY, TALL_AND_LIGHT], inverses[0]))
    length, weight = point * deviation + mean
    person = text("une personne de {:.0f}\u00a0cm et {:.0f}\u00a0kg", length, weight)
    penguin = text(
        "un manchot de {:.1f}\u00a0kg, à l’aileron de {:.0f}\u00a0mm", weight / 1000, length
    )
    return Plate(
        controls=[point, whitened, source],
        panels=[cloud(z, axes, eigenvalues, distance, (point, whitened, source))],
        values={
            "rows": ROWS,
            "correlation": correlation(tables[0])[0, 1],
            "penguins": len(tables[1]),
            "penguin_correlation": correlation(tables[1])[0, 1],
            "eigenvalues": eigenvalues,
            "ratio": np.sqrt(eigenvalues[0] / eigenvalues[1]),
            "portrait": np.where(source, penguin, person),
            "euclidean": np.linalg.norm(point),
            "distance": distance,
            "by_axes": by_axes,
            "gap": Check(distance, by_axes),
            "expected": np.exp(-squared / 2),
            "observed": farther.sum() / source.pick([len(table) for table in tables]),
            "covariance": covariance,
            "identity_gap": Check(covariance, np.eye(2)),
            "examples": examples,
            "light_is_odder": examples[1] > examples[0],
        },
        data={
            "table": z[:ROWS],
            "precision": inverses[0],
            "mean": fictitious.scaled.mean,
            "deviation": fictitious.scaled.deviation,
        },
    )
