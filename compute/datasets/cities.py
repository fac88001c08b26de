"""Nine French cities: where they are, and how far apart."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..maths.arrays import Matrix

EARTH = 6371  # mean radius, in km


@dataclass(frozen=True)
class Cities:
    names: list[str]
    places: Matrix  # km east and north of their centre, on the plane tangent to the Earth there
    distances: Matrix  # along the Earth's surface, in whole km


def read_cities() -> Cities:
    text = Path("content/data/villes.csv").read_text(encoding="utf-8")
    _, *rows = csv.reader(text.splitlines())
    latitude, longitude = np.radians(np.array([row[1:] for row in rows], dtype=float)).T
    ring = np.cos(latitude)
    units = np.column_stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)])
    up = units.mean(axis=0) / np.linalg.norm(units.mean(axis=0))
    east = np.cross([0, 0, 1], up) / np.hypot(*up[:2])
    places = EARTH * units @ np.column_stack([east, np.cross(up, east)])
    distances = EARTH * np.arccos(np.minimum(units @ units.T, 1))
    return Cities([row[0] for row in rows], places.round(1), distances.round())
