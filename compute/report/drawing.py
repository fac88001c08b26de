"""The plates of a report, by the names that its prose gives them, and by what they can draw."""

from collections.abc import Callable

from planches.plate import Plate

from .counts import Counts
from .extracts import noted
from .factorial import Factorial
from .plates import (
    rapport,
    rapport_atypiques,
    rapport_axes,
    rapport_biplot,
    rapport_cercle,
    rapport_eboulis,
    rapport_lecture,
    rapport_liens,
    rapport_manquants,
    rapport_plans,
    rapport_ridge,
    rapport_vif,
)
from .plates.correspondences import (
    rapport_carte,
    rapport_ecarts,
    rapport_inertie,
    rapport_modalites,
    rapport_oppositions,
    rapport_points,
    rapport_profils,
    rapport_questions,
    rapport_repondants,
)
from .plates.groups import rapport_classes, rapport_groupes, rapport_portraits, rapport_separation
from .plates.redo import rapport_code
from .study import Study
from .survey import Survey

SHARED: dict[str, Callable[[Factorial], Plate]] = {
    "rapport-classes": rapport_classes.plate,
    "rapport-code": rapport_code.plate,
    "rapport-groupes": rapport_groupes.plate,
    "rapport-lecture": rapport_lecture.plate,
    "rapport-portraits": rapport_portraits.plate,
    "rapport-separation": rapport_separation.plate,
}
OF_PCA: dict[str, Callable[[Study], Plate]] = {
    "rapport": rapport.plate,
    "rapport-atypiques": rapport_atypiques.plate,
    "rapport-axes": rapport_axes.plate,
    "rapport-biplot": rapport_biplot.plate,
    "rapport-cercle": rapport_cercle.plate,
    "rapport-eboulis": rapport_eboulis.plate,
    "rapport-liens": rapport_liens.plate,
    "rapport-manquants": rapport_manquants.plate,
    "rapport-plans": rapport_plans.plate,
    "rapport-ridge": rapport_ridge.plate,
    "rapport-vif": rapport_vif.plate,
}
_OF_BOTH: dict[str, Callable[[Counts | Survey], Plate]] = {
    "rapport-carte": rapport_carte.plate,
    "rapport-inertie": rapport_inertie.plate,
    "rapport-oppositions": rapport_oppositions.plate,
    "rapport-points": rapport_points.plate,
}
OF_CA: dict[str, Callable[[Counts], Plate]] = {
    **_OF_BOTH,
    "rapport-ecarts": rapport_ecarts.plate,
    "rapport-profils": rapport_profils.plate,
}
OF_MCA: dict[str, Callable[[Survey], Plate]] = {
    **_OF_BOTH,
    "rapport-modalites": rapport_modalites.plate,
    "rapport-questions": rapport_questions.plate,
    "rapport-repondants": rapport_repondants.plate,
}


def draw(name: str, study: Study | Counts | Survey) -> Plate:
    return noted(_drawn(name, study), study)


def _drawn(name: str, study: Study | Counts | Survey) -> Plate:
    if name in SHARED:
        return SHARED[name](study)
    if isinstance(study, Study):
        return OF_PCA[name](study)
    return OF_CA[name](study) if isinstance(study, Counts) else OF_MCA[name](study)
