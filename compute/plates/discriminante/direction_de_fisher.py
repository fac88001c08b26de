"""Two groups of one shape: the line of their centres, and what W⁻¹ makes of it."""

import numpy as np

from planches.plate import Check, Panel, Plate, Point, Slider, Value, fixed, live

from ...charts.groups import COLOURS, members, ring
from ...charts.plane import ellipse, name_tips, plane, rails
from ...maths.arrays import Matrix
from ...maths.inverse import whiten
from ...maths.pca import pca

SIZE, REACH = 80, 4.2
GROUPS = np.repeat([1, 2], SIZE)  # as they are coloured
SIDES = np.repeat([-1.0, 1.0], SIZE)
OPENING, CORRELATION = (1, 0), 0.9


def simulate() -> Matrix:
    """Two groups' deviations from their centres, each with a covariance of exactly I."""
    random = np.random.default_rng(3)
    return np.vstack([whiten(pca(random.normal(size=(SIZE, 2)))) for _ in range(2)])


def cut(
    title: str, description: str, x: Value, shape: Value, centre: Point, a: Value, name: str
) -> tuple[Panel, Value]:
    """The groups on either side of the line orthogonal to `a`, and how many are misplaced."""
    wrong = (x @ a) * SIDES < 0
    table = {"Groupe": GROUPS, "x₁": x[:, 0], "x₂": x[:, 1], "Mal classé": wrong.astype(int)}
    panel = plane(title, description, REACH, "x₁", "x₂", table=table)
    unit = a / np.linalg.norm(a)
    along = unit[::-1] * np.array([-1, 1])
    outline = ellipse(shape, 2)
    for side, colour in zip((-1, 1), COLOURS[1:], strict=True):
        half = 3 * REACH * live([along, along + side * unit, side * unit - along, -along])
        panel.polygon(half[:, 0], half[:, 1], colour, opacity=0.07)
        panel.line(outline[0] + side * centre[0], outline[1] + side * centre[1], colour, width=1)
    members(panel, x, GROUPS)
    ring(panel, x, wrong)
    rails(panel, along, "ink", width=1.5, opacity=1)
    panel.segments(-centre[0], -centre[1], centre[0], centre[1], "pick", width=1.4)
    panel.arrows(0, 0, 3 * unit[0], 3 * unit[1], "variable", width=2.2)
    name_tips(panel, 3 * unit[:, None], [name], "variable")
    panel.points(-centre[0], -centre[1], "pick", radius=3.5)
    panel.points(centre[0], centre[1], "pick", radius=6.5)
    panel.drag(centre)
    return panel, wrong.sum()


def by_regression(x: Value) -> Value:
    """Regress ±1 on the two columns: the second on what the first leaves, then the first."""
    first, second = x.T
    rest = second - first * (first @ second) / (first @ first)
    slope = (rest @ SIDES) / (rest @ rest)
    return live([first @ (SIDES - slope * second) / (first @ first), slope])


def plate() -> Plate:
    noise = simulate()
    centre = Point("centre", "Second centre", OPENING, x=(0.2, 2), y=(-2, 2), step=0.05)
    links = np.arange(-19, 20) / 20
    r = Slider("r", "Corrélation dans les groupes", links, CORRELATION, format=".2f")
    plus, minus = np.sqrt(1 + r), np.sqrt(1 - r)
    shape = live([[plus + minus, plus - minus], [plus - minus, plus + minus]]) / 2  # √W
    x = noise @ shape + np.outer(SIDES, centre)
    a = live([[1, -r], [-r, 1]]) @ (2 * centre) / (1 - r**2)
    plain, plain_errors = cut(
        "Sans l’inverse",
        "La frontière est la médiatrice des deux centres : elle traverse les deux groupes.",
        *(x, shape, centre, 2 * centre, "δ"),
    )
    fisher, errors = cut(
        "Avec l’inverse",
        "La frontière tient compte de la forme des groupes, et se glisse entre eux.",
        *(x, shape, centre, a, "W⁻¹δ"),
    )
    unit, beta = a / np.linalg.norm(a), by_regression(x)
    opening = fixed(live([plain_errors, errors]))
    return Plate(
        controls=[centre, r],
        panels=[plain, fisher],
        values={
            "size": SIZE,
            "plain_errors": plain_errors,
            "errors": errors,
            "weights": a,
            "gap": Check(unit, beta / np.linalg.norm(beta)),
            "opening": opening,
            "helps": OPENING[1] == 0 and opening[1] < opening[0] / 4,
        },
        data={"noise": noise, "sides": SIDES},
    )
