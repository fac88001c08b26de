"""Public tables with the values that R gives on them: see reference/README.md."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parent.parent
BUNDLED = ROOT / "tests" / "reference"
# The marks and orange tables may not be redistributed, so they stay outside the repository.
OUTSIDE = ROOT.parent / "shared" / "reference"

COMPLETE = ("decathlon", "longley", "marks")
NAMES = (*COMPLETE, "orange")
TOLERANCE = {
    "correlation": 1e-12,
    "pca": 1e-10,
    "vif": 1e-9,
    "partial_correlation": 1e-9,
    "mahalanobis_d2": 1e-9,
    "regression": 1e-9,
    "ridge": 1e-10,
    "pseudo_inverse": 1e-9,
    "glasso": 1e-6,
    "imputation": 1e-6,
}


@dataclass(frozen=True)
class Reference:
    path: Path  # the CSV file
    table: np.ndarray  # its numbers, NaN where missing
    expected: dict

    def pca(self, key):
        """An array of the `pca` block, with FactoMineR's signs."""
        block = self.expected["pca"]
        signed = key in ("axes", "ind_coord", "var_coord")
        return np.array(block[key]) * (block["factominer_signs"] if signed else 1)

    def with_holes(self):
        """The table on which the `imputation` block was computed."""
        table = self.table.copy()
        table[tuple(np.transpose(self.expected["imputation"]["cells"]))] = np.nan
        return table

    def predictors(self):
        """The columns that explain `expected["regression"]["y"]`."""
        names = self.expected["regression"]["predictors"]
        return self.table[:, [self.expected["columns"].index(name) for name in names]]


def load(name):
    """The named reference; skips the calling test if its table is not at hand."""
    folder = BUNDLED if (BUNDLED / f"{name}.json").exists() else OUTSIDE
    path = (ROOT / "content" / "data" if name == "decathlon" else folder) / f"{name}.csv"
    if folder is OUTSIDE and not path.exists():
        pytest.skip(f"the {name} table is not distributed with the project")
    table = np.genfromtxt(path, delimiter=",", skip_header=1, encoding="utf-8")[:, 1:]
    return Reference(path, table, json.loads((folder / f"{name}.json").read_bytes()))


def gap(actual, expected):
    """The largest difference, relative to the largest expected value. Shapes must agree."""
    actual, expected = np.asarray(actual, dtype=float), np.asarray(expected, dtype=float)
    assert actual.shape == expected.shape
    return np.abs(actual - expected).max() / np.abs(expected).max()
