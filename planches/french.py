"""French numbers and typography, for authors' plates: −1,25; 62,3 %; 3,1 × 10⁻¹⁵."""

from planches.locale import FORMAT, FORMAT_HELP, Shown, load
from planches.locale.typography import NBSP, THIN

__all__ = ["FORMAT", "FORMAT_HELP", "NBSP", "THIN", "Shown", "number", "show", "typeset"]

number = load("fr").numbers.number
show = load("fr").numbers.show
typeset = load("fr").typography.typeset
