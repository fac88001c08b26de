"""The simulated network of twenty genes that the graphical lasso's plates try to recover."""

import numpy as np

from planches.plate import Axis, Panel, Slider, Texts, Value

from ...charts.names import indexed
from ...charts.network import links, network, ring
from ...charts.sliders import scrub
from ...maths.arrays import Mask, Matrix
from ...maths.glasso import Glasso, glasso_path

GENES, FEW, MANY = 20, 16, 400
HUB = 10
NAMES = indexed("x", GENES)
PENALTIES = np.arange(2, 49) / 50
# Cause, effect, correlation: a tight chain, a star, and a looser chain.
LINKS = [
    *((i, i + 1, r) for i, r in enumerate([0.85, 0.85, -0.85, 0.85, 0.85, 0.85])),
    *((HUB, i, r) for i, r in zip((7, 8, 9, 11, 12, 13), [0.75, -0.75, 0.75] * 2, strict=True)),
    *((i, i + 1, r) for i, r in enumerate([0.7, 0.7, 0.7, -0.7, 0.7], start=14)),
]


def simulate() -> Matrix:
    """`MANY` patients; a smaller sample is their first rows."""
    table = np.random.default_rng(5).normal(size=(MANY, GENES))
    for cause, effect, r in LINKS:
        table[:, effect] = r * table[:, cause] + np.sqrt(1 - r**2) * table[:, effect]
    return table.round(1)


def true_links() -> Mask:
    """Pair by pair."""
    linked = np.zeros((GENES, GENES), dtype=bool)
    for cause, effect, _ in LINKS:
        linked[cause, effect] = linked[effect, cause] = True
    true: Mask = links(linked)
    return true


def fit_path(r: Matrix) -> tuple[Glasso, ...]:
    fits = glasso_path(r, PENALTIES, tolerance=1e-12)
    if not all(fit.converged for fit in fits):
        raise ValueError("the graphical lasso did not converge")
    return fits


def penalty_slider(label: str, start: float, play: float = 0) -> Slider:
    return Slider("rho", label, PENALTIES, start=start, format=".2f", play=play)


def penalty_axis(title: str = "pénalité ρ") -> Axis:
    return Axis(0, 1, title)


def follow(panel: Panel, penalty: Slider) -> None:
    """Mark the penalty on a panel, and let a tap move it."""
    panel.vline(penalty, "ink")
    scrub(panel, penalty)


def gene_network(title: Texts, description: str, weights: Value, if_empty: str) -> Panel:
    """The links found, over the grey bands of the true ones, or the words `if_empty`."""
    places = np.insert(ring(GENES - 1, 128), HUB, [0, 8], axis=0)
    known = true_links()
    panel = network(title, description, NAMES, weights, thickest=5.5, known=known, places=places)
    drawn = np.abs(weights).max() > 0  # A test of equality would make the page carry every digit.
    panel.text(0, 62, np.where(drawn, "", if_empty), "pick", size=15, bold=True)
    return panel
