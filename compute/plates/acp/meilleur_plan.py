"""A cloud in space, turned until the screen is its best plane."""

import numpy as np

from planches.plate import Check, Panel, Plate, Point, Toggle, Value, fixed, picture

from ...charts.names import indexed
from ...charts.plane import name_tips
from ...charts.sliders import degrees_axis
from ...charts.space import camera, seen, stage
from ...maths.arrays import Matrix
from ...maths.pca import pca
from ...maths.scaling import covariance

HIDDEN_VIEW = np.radians([40, 25])  # the turn and tilt from which the letters can be read
THICKNESS = 0.42
_STEP = 0.19  # between two points along a stroke
_TINT = [(45, 160, 150, 0), (45, 160, 150, 200)]


def letters() -> Matrix:
    """Points along the strokes of A, C and P."""

    def arc(x: float, y: float, across: float, up: float, start: float, end: float) -> Matrix:
        angles = np.radians(np.linspace(start, end, 20))
        return np.column_stack([x + across * np.cos(angles), y + up * np.sin(angles)])

    strokes = [
        np.array([(-2.5, -1.2), (-1.75, 1.2), (-1, -1.2)]),
        np.array([(-2.05, -0.35), (-1.45, -0.35)]),
        arc(0.3, 0, 0.9, 1.2, 50, 310),
        np.vstack([[(1.4, -1.2), (1.4, 1.2)], arc(1.8, 0.55, 0.65, 0.65, 90, -90), [(1.6, -0.1)]]),
    ]
    dots = []
    for stroke in strokes:
        run = np.r_[0, np.hypot(*np.diff(stroke, axis=0).T).cumsum()]
        stops = np.linspace(0, run[-1], round(run[-1] / _STEP) + 1)
        dots.append(np.column_stack([np.interp(stops, run, c) for c in stroke.T]))
    return np.vstack(dots)


def simulate() -> Matrix:
    """The letters, given a random depth that is uncorrelated with them, then set askew."""
    flat = letters()
    flat -= flat.mean(axis=0)
    depth = np.random.default_rng(1).uniform(-1, 1, len(flat))
    depth -= depth.mean() + flat @ np.linalg.lstsq(flat, depth)[0]
    cloud = np.column_stack([flat, THICKNESS * depth / depth.std()])
    return np.asarray(cloud @ fixed(camera(*HIDDEN_VIEW))).round(3)


def screen(x: Matrix, view: Value) -> Panel:
    across, up = seen(x, view)
    panel = stage(
        "Le nuage, vu sur l’écran",
        "Un nuage à trois dimensions. Sur son meilleur plan, ses points dessinent les lettres ACP.",
        2.9,
        table={"Abscisse": across, "Ordonnée": up, "Profondeur": x @ view[2]},
    )
    # The three variables' directions, in a corner that the cloud seldom reaches.
    corner, (dx, dy) = -2.05, seen(0.4 * np.eye(3), view)
    panel.arrows(corner, corner, corner + dx, corner + dy, "variable", width=1.2)
    panel.points(
        across, up, "individual", radius=np.clip(3.4 + 0.6 * (x @ view[2]), 1.5, 5.5), opacity=0.8
    )
    name_tips(panel, [corner + dx, corner + dy], indexed("x", 3), "variable", np.arctan2(dy, dx))
    return panel


def inset(panel: Panel, x: Matrix, view: Value, shown: Value) -> None:
    """The reader's own view, in a corner, while the screen shows the principal plane."""
    at, half = np.where(shown > 0, 2.12, np.nan), 0.75
    across, up = seen(x / 4, view)
    panel.rects(at - half, at - half, at + half, at + half, "pick", outline=1, opacity=shown)
    panel.points(at + across, at + up, "pick", radius=1.1, opacity=shown)
    panel.text(at - half, at + 0.5, "votre point de vue", "pick", align="right", dx=-6)


def landscape(sigma: Matrix, wanted: Point, shown: Value, best: Value) -> Panel:
    """The share of inertia that each viewpoint shows."""
    angles = np.linspace(-90, 90, 61)
    turn, tilt = np.meshgrid(np.radians(angles), np.radians(angles[::-1]))
    sight = np.stack([-np.cos(tilt) * np.sin(turn), -np.cos(tilt) * np.cos(turn), np.sin(tilt)], -1)
    kept = 1 - (sight @ sigma * sight).sum(axis=-1) / np.trace(sigma)
    axes = (
        degrees_axis(-91.5, 91.5, title, range(-90, 91, 45), grid=False)
        for title in ("rotation", "inclinaison")
    )
    panel = Panel(
        "Tous les points de vue",
        "La part d’inertie visible selon les deux angles : plus la teinte est soutenue, plus on en "
        "voit. Une croix marque le maximum.",
        *axes,
        equal=True,
        table={
            "Vue": ["affichée", "meilleure"],
            "Rotation": [shown[0], best[0]],
            "Inclinaison": [shown[1], best[1]],
        },
    )
    # Ranks give bands of equal area, so that the nearly flat summit stands out.
    bands = np.digitize(kept, np.quantile(kept, [0.12, 0.27, 0.43, 0.6, 0.75, 0.88, 0.96]))
    panel.images(-91.5, 91.5, 91.5, -91.5, picture(bands / 7, _TINT))
    panel.points(best[0], best[1], "ink", radius=5, shape="cross")
    panel.text(best[0], best[1], "plan principal", dy=-17, bold=True, halo=True)
    panel.segments(wanted[0], wanted[1], shown[0], shown[1], "pick", dash=(4, 3))
    panel.points(wanted[0], wanted[1], "pick", radius=6, hollow=True)
    panel.points(shown[0], shown[1], "pick", radius=6)
    panel.drag(wanted)
    return panel


def plate() -> Plate:
    x = simulate()
    fit, sigma = pca(x, scale=False), covariance(x)
    # The best view looks along the last axis, from the side that the two angles can reach.
    sight = -np.sign(fit.axes[1, 2]) * fit.axes[:, 2]
    best = np.degrees([np.arctan2(-sight[0], -sight[1]), np.arcsin(sight[2])])
    bounds, names = (-90, 90), ("rotation", "inclinaison")
    wanted = Point("vue", "Point de vue", (-20, -10), x=bounds, y=bounds, step=1, axes=names)
    aligned = Toggle("aligner", "Aller au plan principal")
    shown = wanted + aligned.eased * (best - wanted)
    view = camera(np.radians(shown[0]), np.radians(shown[1]))
    visible, total = np.var(x @ view[:2].T, axis=0).sum(), np.trace(sigma)
    hidden = view[2] @ sigma @ view[2]
    own, front = camera(np.radians(wanted[0]), np.radians(wanted[1])), screen(x, view)
    inset(front, x, own, aligned.eased)
    return Plate(
        controls=[wanted, aligned],
        panels=[front, landscape(sigma, wanted, shown, best)],
        values={
            "n": len(x),
            "share": visible / total,
            "own_share": 1 - own[2] @ sigma @ own[2] / total,
            "visible": visible,
            "hidden": hidden,
            "eigenvalues": fit.variances,
            "best_share": fit.percent[:2].sum() / 100,
            "gap": Check(visible, total - hidden),
            "never_better": visible <= fit.variances[:2].sum() + 1e-9,
        },
        data={"table": x, "eigenvalues": fit.variances},
    )
