"""The plates of a report, by the names that its prose gives them, and by what they can draw."""

from collections.abc import Callable

from planches.plate import Plate

from .counts import Counts
from .factorial import Factorial
from .plates import (
    rapport,
    rapport_atypiques,
    rapport_axes,
    rapport_biplot,
    rapport_eboulis,
    rapport_groupes,
    rapport_lecture,
    rapport_liens,
    rapport_manquants,
    rapport_plans,
    rapport_ridge,
    rapport_vif,
)
from .study import Study
from .survey import Survey

SHARED: dict[str, Callable[[Factorial], Plate]] = {
    "rapport-lecture": rapport_lecture.plate,
}
OF_PCA: dict[str, Callable[[Study], Plate]] = {
    "rapport": rapport.plate,
    "rapport-atypiques": rapport_atypiques.plate,
    "rapport-axes": rapport_axes.plate,
    "rapport-biplot": rapport_biplot.plate,
    "rapport-eboulis": rapport_eboulis.plate,
    "rapport-groupes": rapport_groupes.plate,
    "rapport-liens": rapport_liens.plate,
    "rapport-manquants": rapport_manquants.plate,
    "rapport-plans": rapport_plans.plate,
    "rapport-ridge": rapport_ridge.plate,
    "rapport-vif": rapport_vif.plate,
}
OF_CA: dict[str, Callable[[Counts], Plate]] = {}
OF_MCA: dict[str, Callable[[Survey], Plate]] = {}


def draw(name: str, study: Study | Counts | Survey) -> Plate:
    if name in SHARED:
        return SHARED[name](study)
    if isinstance(study, Study):
        return OF_PCA[name](study)
    return OF_CA[name](study) if isinstance(study, Counts) else OF_MCA[name](study)
