"""The Palmer penguins: four measurements of three species."""

from dataclasses import dataclass

import numpy as np

from planches.tables import read_table

from ..maths.arrays import Indices, Matrix

SPECIES = ("Adélie", "Jugulaire", "Papou")
BILL_LENGTH, BILL_DEPTH, FLIPPER, MASS = range(4)


@dataclass(frozen=True)
class Penguins:
    headings: list[str]  # with their units
    table: Matrix
    species: Indices  # each row's position in `SPECIES`
    sexes: list[str]  # « femelle », « mâle », or empty if unknown

    @property
    def names(self) -> list[str]:
        """The headings, without their units."""
        return [heading.partition(" (")[0] for heading in self.headings]


def read_penguins() -> Penguins:
    table = read_table("content/data/manchots.csv", labels="Manchot")
    species = np.array([SPECIES.index(name) for name in table.texts["Espèce"]])
    return Penguins(table.columns, table.values, species, table.texts["Sexe"])
