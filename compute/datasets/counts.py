"""Two tables of counts: hair and eye colours, and the people aboard the Titanic."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..maths.arrays import Indices, Matrix, Vector


@dataclass(frozen=True)
class HairAndEyes:
    hair: list[str]
    eyes: list[str]
    counts: Matrix  # hair × eyes


@dataclass(frozen=True)
class Titanic:
    questions: list[str]
    levels: list[list[str]]  # by question, in alphabetical order
    answers: Indices  # a row for each set of answers that someone gave
    counts: Vector  # how many gave it


def _lines(name: str) -> list[list[str]]:
    text = Path("content/data", name).read_text(encoding="utf-8")
    return list(csv.reader(text.splitlines()))


def read_hair_and_eyes() -> HairAndEyes:
    headings, *rows = _lines("cheveux-yeux.csv")
    counts = np.array([row[1:] for row in rows], dtype=float)
    return HairAndEyes([row[0] for row in rows], headings[1:], counts)


def read_titanic() -> Titanic:
    headings, *rows = _lines("titanic.csv")
    *columns, counts = np.array(rows).T
    found = [np.unique(column, return_inverse=True) for column in columns]
    answers = np.column_stack([codes for _, codes in found])
    levels = [names.tolist() for names, _ in found]
    return Titanic(headings[:-1], levels, answers, counts.astype(float))
