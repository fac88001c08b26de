"""The plates of a report, by the names that its prose gives them."""

from collections.abc import Callable

from planches.plate import Plate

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

PLATES: dict[str, Callable[[Study], Plate]] = {
    "rapport": rapport.plate,
    "rapport-atypiques": rapport_atypiques.plate,
    "rapport-axes": rapport_axes.plate,
    "rapport-biplot": rapport_biplot.plate,
    "rapport-eboulis": rapport_eboulis.plate,
    "rapport-groupes": rapport_groupes.plate,
    "rapport-lecture": rapport_lecture.plate,
    "rapport-liens": rapport_liens.plate,
    "rapport-manquants": rapport_manquants.plate,
    "rapport-plans": rapport_plans.plate,
    "rapport-ridge": rapport_ridge.plate,
    "rapport-vif": rapport_vif.plate,
}
