"""A vector goes round the duality diagram, and settles on the first axis."""

import numpy as np

from planches.french import number
from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Value, live

from ...charts.names import indexed
from ...charts.sheet import sheet
from ...datasets.penguins import SPECIES, read_penguins
from ...maths.arrays import Matrix, Vector
from ...maths.clouds import Table
from ...maths.decomposition import decompose
from ...maths.scaling import centre, mean_squares

TURNS = 6
STEPS = np.arange(4 * TURNS + 1)
MEASURES = ["long. bec", "haut. bec", "aileron"]
SEXES = {"femelle": "F", "mâle": "M"}
CORNERS = ("u", "Mu", "F = XMu", "DF")
BOXES = ((1, 1), (1, 181), (183, 181), (183, 1))  # top left corners, in pixels
WIDE, HIGH, LINE, BAR = 136, 126, 16, 29
ARROWS = ((69, 132, 69, 176), (141, 244, 179, 244), (251, 176, 251, 132), (179, 64, 141, 64))


def groups() -> tuple[list[str], Table]:
    """The mean penguin of each species and sex, weighted by their number."""
    birds = read_penguins()
    names, means, counts = [], [], []
    for index, species in enumerate(SPECIES):
        for sex, letter in SEXES.items():
            members = birds.table[(birds.species == index) & (np.array(birds.sexes) == sex), :3]
            names.append(f"{species} {letter}")
            means.append(members.mean(axis=0))
            counts.append(len(members))
    x = centre(means, weights=counts).values
    return names, Table.of(x, counts, 1 / mean_squares(x, np.divide(counts, sum(counts))))


def journey(cloud: Table, u: Vector) -> tuple[list[Vector], Vector]:
    """The vector at each step, and the factor on its squared norm at each half-turn."""
    vectors, squares = [], []
    for _ in range(TURNS + 1):
        f = cloud.times(cloud.metric * u)
        vectors += [u, cloud.metric * u, f, cloud.weights * f]
        squares += [cloud.metric @ u**2, cloud.weights @ f**2]
        u = cloud.transposed_times(cloud.weights * f)
    return vectors[: len(STEPS)], np.divide(squares[1:-1], squares[:-2])


def diagram(names: list[str], paths: list[list[Vector]], start: Choice, step: Slider) -> Panel:
    shown, before = [], []
    for corner in range(4):
        # Two blank visits come first: what a corner shows until the vector has been there.
        visits = np.array([[0 * path[corner]] * 2 + path[corner::4] for path in paths])
        visits /= np.abs(visits).max(axis=2, keepdims=True).clip(1e-300)
        latest = step.pick((STEPS - corner) // 4 + 2)
        shown.append(live(visits)[start, latest])
        before.append(live(visits)[start, latest - 1])
    rows = [MEASURES, MEASURES, names, names]
    panel = sheet(
        "Le tour du schéma",
        "Quatre listes de nombres, reliées en boucle par M, X, D et la transposée de X. "
        "Après quelques tours, aucune ne change plus de forme.",
        (0, 320),
        (308, 0),
        {
            "Vecteur": [name for name, each in zip(CORNERS, rows, strict=True) for _ in each],
            "Coordonnée": [name for each in rows for name in each],
            "Rapportée à la plus grande": np.concatenate(shown),
        },
    )
    here = step.pick(STEPS % 4)
    for corner, (left, top) in enumerate(BOXES):
        colour = "variable" if corner < 2 else "individual"
        count, zero = len(rows[corner]), left + WIDE - BAR - 5
        y = top + 73 + (np.arange(count) - (count - 1) / 2) * (LINE if count > 3 else 24)
        panel.rects(left, top, left + WIDE, top + HIGH, "wash")
        panel.text(left + WIDE / 2, top + 13, CORNERS[corner], colour, bold=True, size=14)
        panel.text(left + 5, y, rows[corner], "muted", align="left")
        panel.rects(zero, y - 5, zero + BAR * shown[corner], y + 5, colour, opacity=0.8)
        panel.rects(zero, y - 5, zero + BAR * before[corner], y + 5, "ink", outline=0.8)
        panel.segments(zero, y[0] - 8, zero, y[-1] + 8, "grey")
    at = live(np.array(BOXES))[here]
    panel.rects(at[0], at[1], at[0] + WIDE, at[1] + HIGH, "pick", outline=2)
    colours = np.where((np.arange(4) == step.pick((STEPS - 1) % 4)) & (step > 0), "pick", "muted")
    x, y, x2, y2 = np.array(ARROWS).T
    panel.arrows(x, y, x2, y2, colours, width=2)
    words = ["M", "X", "D", "Xᵀ"]
    panel.text([54, 160, 266, 160], [154, 229, 154, 49], words, colours, bold=True, size=15)
    return panel


def stretching(factors: Value, done: Value, eigenvalues: Vector) -> Panel:
    halves = np.arange(1, 2 * TURNS + 1)
    seen = np.where(halves <= done, factors, np.nan)
    panel = Panel(
        "L’étirement, à chaque traversée",
        "Dans un sens comme dans l’autre, le carré de la norme est multiplié par un facteur "
        "qui monte vers la première valeur propre.",
        Axis(0, TURNS + 0.2, "tours", ticks=np.arange(TURNS + 1), grid=False),
        Axis(0, 1.1 * eigenvalues[0], "facteur sur le carré de la norme", grid=False),
        height=308,
        right=26,
        table={"Tours": halves / 2, "Facteur": seen},
    )
    panel.hline(eigenvalues, "grey", dash=(4, 3))
    panel.text(TURNS + 0.2, eigenvalues, indexed("λ", 3), align="left", dx=5)
    waiting = np.where(done == 0, "le vecteur n’a pas encore traversé", "")
    panel.text(TURNS / 2, eigenvalues[:2].mean(), waiting, "muted")
    panel.line(halves / 2, seen, "muted", width=1)
    panel.points(halves[::2] / 2, seen[::2], "individual", radius=4.5)
    panel.points(halves[1::2] / 2, seen[1::2], "variable", radius=4.5, shape="square")
    return panel


def plate() -> Plate:
    names, cloud = groups()
    fit = decompose(cloud)
    starts: Matrix = np.array([[1, 1, 0], fit.axes[:, 1] + 0.03 * fit.axes[:, 0], fit.axes[:, 1]])
    start = Choice("depart", "Départ", ["Le bec", "Près de l’axe 2", "L’axe 2"])
    words = ["départ", *(f"tour {(s + 3) // 4}, flèche {(s - 1) % 4 + 1}" for s in STEPS[1:])]
    step = Slider("pas", "Étape", STEPS, 4, names=words, play=0.5)
    trips = [journey(cloud, u) for u in starts]
    factors = np.array([each for _, each in trips])
    done = step.pick(STEPS // 2)
    x, d, m = cloud.values, cloud.weights, cloud.metric
    other = np.sort(np.linalg.eigvals((x * m) @ x.T * d).real)[::-1]
    written = np.array([["pas encore", *(number(f, ".3f") for f in each)] for each in factors])
    return Plate(
        controls=[start, step],
        panels=[
            diagram(names, [path for path, _ in trips], start, step),
            stretching(start.pick(factors), done, fit.variances),
        ],
        values={
            "factor": live(written)[start, done],
            "eigenvalues": fit.variances,
            "gap": Check(np.pad(fit.variances, (0, len(x) - fit.rank)), other),
            "settles": np.allclose(factors[:, -1], fit.variances[[0, 0, 1]], atol=0.01),
        },
        data={"table": x, "weights": d, "metric": m},
    )
