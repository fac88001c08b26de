"""The axes that a report shows."""

from dataclasses import dataclass

import numpy as np

from ..maths.arrays import Array, Matrix, Vector
from .analysis import Analysis
from .request import SHOWN_AXES
from .results import pca_results


@dataclass(frozen=True)
class Side:
    """The individuals or the variables: a row for each, and a column per axis."""

    coord: Matrix
    contrib: Matrix  # in percent
    cos2: Matrix


@dataclass(frozen=True)
class FirstAxes:
    """The numbers of `--json`, on at least two axes."""

    eigenvalues: Vector
    percent: Vector
    axes: Matrix
    ind: Side
    var: Side


def first_axes(analysis: Analysis) -> FirstAxes:
    found = pca_results(analysis)
    return FirstAxes(
        _shown(found["eigenvalues"]),
        _shown(found["percent"][: analysis.pca.rank]),
        _shown(found["axes"]),
        Side(*map(_shown, (found["ind_coord"], found["ind_contrib"], found["ind_cos2"]))),
        Side(*map(_shown, (found["var_coord"], found["var_contrib"], found["var_cos2"]))),
    )


def _shown(array: Array) -> Array:
    """A table of rank 1 gets an empty second axis, so that it has a map."""
    shown = array[..., :SHOWN_AXES]
    return shown if shown.shape[-1] > 1 else np.concatenate([shown, 0 * shown], axis=-1)
