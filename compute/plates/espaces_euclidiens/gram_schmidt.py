"""Gram-Schmidt on three vectors of space, one move at a time."""

import numpy as np

from planches.plate import Check, Choice, Panel, Plate, Slider, Texts, Value, live

from ...charts.heatmap import heatmap
from ...charts.names import indexed
from ...charts.plane import name_tips, right_angle
from ...charts.space import camera, floor, seen, stage
from ...maths.arrays import NEGLIGIBLE, Array, Matrix
from ...maths.geometry import GramSchmidt, gram_schmidt

FLOOR = [[1.2, -0.9, 0], [1.5, 0.6, 0]]
FAMILIES = {"hors du plan": [*FLOOR, [-1.2, -0.1, 1.4]], "dans le plan": [*FLOOR, [-1.2, -0.1, 0]]}
# For each step, the form of each vector: 0 as given, 1 rid of its shadows, 2 of length one.
FORMS = np.array(
    [[int(form) for form in step] for step in "000 200 200 210 220 220 221 222".split()]
)
MOVES = [
    "Trois vecteurs quelconques",
    "Ramener a₁ à la longueur 1",
    "Projeter a₂ sur e₁",
    "Retirer cette ombre à a₂",
    "Ramener w₂ à la longueur 1",
    "Projeter a₃ sur e₁ et sur e₂",
    "Retirer ces deux ombres à a₃",
    "Ramener w₃ à la longueur 1",
]
NOTHING_LEFT = "w₃ est nul : pas de troisième direction"
COLOURS = ["group1", "group2", "group3"]


def stages(process: GramSchmidt) -> Array:
    """The three vectors at each step (steps × 3 × 3). One that adds no direction ends null."""
    forms = [
        [s.vector, np.zeros(3), np.zeros(3)] if s.unit is None else [s.vector, s.remainder, s.unit]
        for s in process.steps
    ]
    return np.asarray(np.array(forms)[np.arange(3), FORMS])


def by_reflections(rows: Matrix) -> Matrix:
    """The same basis from LAPACK's QR, which uses Householder reflections and no projection."""
    q, r = np.linalg.qr(rows.T)
    lengths = np.diag(r)
    return np.asarray((q * np.where(np.abs(lengths) > NEGLIGIBLE, np.sign(lengths), 0)).T)


def scene(title: Texts, names: Value, path: Value, shadows: Value, at: Value, view: Value) -> Panel:
    """`path` holds the stages, `at` is the gliding step, and `shadows` are a₂'s one, a₃'s two."""
    weights = np.maximum(1 - np.abs(at - np.arange(len(MOVES))), 0)
    now = (weights @ path.reshape(len(MOVES), -1)).reshape(3, 3)
    given, basis = path[0], path[-1]
    panel = stage(
        title,
        "Trois flèches dans l’espace, redressées l’une après l’autre jusqu’à être "
        "perpendiculaires et de longueur 1.",
        1.95,
        (-1.05, 1.85),
        table={"Vecteur": names, **dict(zip("xyz", now.T, strict=True))},
    )
    floor(panel, view, 1.9)
    second, third = weights[2] + weights[3], weights[5] + weights[6]
    shown, owners = live([second, third, third]), [COLOURS[1], COLOURS[2], COLOURS[2]]
    panel.segments(0, 0, *seen(shadows, view), owners, width=8, opacity=0.3 * shown)
    foot = shadows[1] + shadows[2]
    starts = seen(live([shadows[0], shadows[1], shadows[2], foot]), view)
    ends = seen(live([given[1], foot, foot, given[2]]), view)
    panel.segments(*starts, *ends, "ink", dash=(4, 3), opacity=shown[[0, 1, 1, 1]])
    panel.arrows(0, 0, *seen(given, view), COLOURS, width=1.2, opacity=0.3)
    squares = live([right_angle(0, basis[i], basis[j], 0.2) for i, j in ((0, 1), (0, 2), (1, 2))])
    done = live([at >= 3, *[(at >= 6) & np.any(basis[2])] * 2])
    panel.line(*seen(np.where(done[:, None, None], squares, np.nan), view), width=0.9)
    # A plumb line shows how high the third vector is, which one view cannot tell.
    below = seen(now[2] * np.array([1, 1, 0]), view)
    panel.segments(*below, *seen(now[2], view), COLOURS[2], width=0.7, opacity=0.7 * (1 - third))
    panel.points(*below, COLOURS[2], radius=2, opacity=0.7)
    tips = live(seen(now, view))
    panel.arrows(0, 0, tips[0], tips[1], COLOURS, width=2.6)
    panel.points(0, 0, radius=2)
    # Names lean off their line, where a pale arrow may go on; a null vector's goes below it.
    toward = np.where(np.hypot(*tips) > 0, np.arctan2(tips[1], tips[0]) - 0.7, -2)
    name_tips(panel, tips, list(names), COLOURS, toward)
    return panel


def plate() -> Plate:
    step = Slider("etape", "Étape", np.arange(len(MOVES)), start=2, play=1.6)
    family = Choice("famille", "Le vecteur a₃", list(FAMILIES))
    turn = Slider("vue", "Tourner la scène", np.arange(-180, 181, 5), start=0, unit="°")
    families = np.array(list(FAMILIES.values()))
    processes = [gram_schmidt(rows) for rows in families]
    path = family.pick([stages(process) for process in processes])
    shadows = family.pick([np.vstack([s.shadows for s in p.steps]) for p in processes])
    rank = family.pick([len(process.basis) for process in processes])
    names: Value = step.pick(
        np.array([indexed(letter, 3) for letter in "awe"])[FORMS, np.arange(3)]
    )
    stuck = (rank < 3) & (step == len(MOVES) - 1)
    names = np.where(stuck & (np.arange(3) == 2), "w₃", names)
    title = np.where(stuck, NOTHING_LEFT, step.pick(MOVES))
    current = path[step.index]
    products = current @ current.T
    table = heatmap(
        "Leurs produits scalaires",
        "Les produits scalaires des trois vecteurs deux à deux, de plus en plus simples.",
        products,
        [""] * 3,
        [""] * 3,
        levels=products / 2,
        row_height=70,
        left=26,
        table={
            "Vecteur": names,
            **dict(zip(("Premier", "Deuxième", "Troisième"), products, strict=True)),
        },
    )
    # The headings change with the step: down the left side, then along the top.
    edge, middles = np.full(3, -0.5), np.arange(3)
    dx, dy = [[-13], [0]], [[0], [-11]]
    table.panel.text([edge, middles], [middles, edge], names, COLOURS, bold=True, dx=dx, dy=dy)
    view = camera(np.radians(turn), np.radians(30))
    lengths = np.linalg.norm(current, axis=1)
    first, second = np.triu_indices(3, 1)
    square = np.abs(products.ravel()[3 * first + second]) < NEGLIGIBLE
    return Plate(
        controls=[step, family, turn],
        panels=[scene(title, names, path, shadows, step.eased, view), table.panel],
        values={
            "lengths": lengths,
            "right_angles": np.count_nonzero(square & (lengths[first] * lengths[second] > 0)),
            "rank": rank,
            "gap": Check(path[-1], family.pick([by_reflections(rows) for rows in families])),
            "flat_has_rank_two": len(processes[1].basis) == 2,
        },
        data={"vectors": families[0], "flat_vectors": families[1], "basis": processes[0].basis},
    )
