"""Clouds: a centred table Z (n × p), its rows' weights D and a diagonal metric M.

A decomposition needs only a few products of Z, so a questionnaire's is never written out.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Matrix, Vector, squared_norms
from .scaling import are_equal, as_positive, as_weights, mean_squares

# With Y = D^½ Z M^½, "variables" diagonalises YᵀY (p × p) and "individuals" YYᵀ (n × n).
Route: TypeAlias = Literal["variables", "individuals"]


class Cloud(Protocol):
    @property
    def weights(self) -> Vector:
        """The diagonal of D: n positive numbers that sum to 1."""

    @property
    def metric(self) -> Vector:
        """The diagonal of M: p positive numbers."""

    @property
    def dimension(self) -> int:
        """How many axes a cloud of this kind and shape can have."""

    def square(self, route: Route) -> Matrix:
        """The symmetric matrix that this route diagonalises."""

    def times(self, matrix: Matrix) -> Matrix:
        """Z times a p × k matrix."""

    def transposed_times(self, matrix: Matrix) -> Matrix:
        """Zᵀ times an n × k matrix."""

    def row_squares(self) -> Vector:
        """The diagonal of ZMZᵀ: each row's squared distance from the centre."""

    def column_squares(self) -> Vector:
        """The diagonal of ZᵀDZ: each column's variance."""


@dataclass(frozen=True)
class Table:
    """A cloud whose Z is written out."""

    values: Matrix  # centred for these weights
    weights: Vector
    metric: Vector
    dimension: int

    @staticmethod
    def of(
        centred: Matrix, weights: ArrayLike | None = None, metric: ArrayLike | None = None
    ) -> "Table":
        """By default, with equal weights and the usual distance."""
        n, p = centred.shape
        diagonal = np.ones(p) if metric is None else as_positive(metric, p, "metric coefficient")
        return Table(centred, as_weights(weights, n), diagonal, min(n - 1, p))

    def _stretched(self) -> Matrix:
        """ZM^½, whose rows are at their true distances. Not a copy, if M is the identity."""
        return self.values if (self.metric == 1).all() else self.values * np.sqrt(self.metric)

    def square(self, route: Route) -> Matrix:
        y, equal = self._stretched(), are_equal(self.weights)
        if not equal:
            y = y * np.sqrt(self.weights)[:, None]
        return (y.T @ y if route == "variables" else y @ y.T) / (len(y) if equal else 1)

    def times(self, matrix: Matrix) -> Matrix:
        return self.values @ matrix

    def transposed_times(self, matrix: Matrix) -> Matrix:
        return self.values.T @ matrix

    def row_squares(self) -> Vector:
        return squared_norms(self._stretched())

    def column_squares(self) -> Vector:
        return mean_squares(self.values, self.weights)


def as_codes(answers: ArrayLike) -> Indices:
    """`answers` as a table of level numbers: a row per individual, a column per question."""
    codes = np.asarray(answers)
    if codes.ndim != 2 or codes.size == 0 or codes.dtype.kind not in "iub":
        raise ValueError(f"expected a table of whole numbers, got {codes.dtype} {codes.shape}")
    if codes.min() < 0:
        row, column = np.argwhere(codes < 0)[0]
        raise ValueError(f"cell [{row}, {column}] is {codes[row, column]}: levels start at 0")
    return codes.astype(np.intp, copy=False)


@dataclass(frozen=True)
class Questionnaire:
    """The cloud of an indicator table T, which has a column for each level of each question.

    With s the share of individuals who chose each level, Z = T/s − 1 and M = s/(questions).
    """

    chosen: Indices  # questions × n: the column of T that holds each answer
    sizes: Indices  # how many levels each question has
    weights: Vector
    shares: Vector

    @staticmethod
    def of(answers: ArrayLike, weights: ArrayLike | None = None) -> "Questionnaire":
        """Each column numbers its question's levels from 0, and leaves none unused."""
        chosen = np.array(as_codes(answers).T, order="C")
        rows = as_weights(weights, chosen.shape[1])
        shares: list[Vector] = []
        for question, codes in enumerate(chosen):
            used = np.unique(codes)
            if used[-1] >= len(used):
                level = np.argmax(used != np.arange(len(used)))
                raise ValueError(f"nobody chose level {level} of question {question}")
            shares.append(np.asarray(np.bincount(codes, rows), dtype=np.float64))
        sizes = np.array([len(each) for each in shares])
        chosen += (np.cumsum(sizes) - sizes)[:, None]
        return Questionnaire(chosen, sizes, rows, np.concatenate(shares))

    @cached_property
    def starts(self) -> Indices:
        """Each question's first column in T."""
        return np.cumsum(self.sizes) - self.sizes

    @property
    def metric(self) -> Vector:
        return self.shares / len(self.sizes)

    @property
    def dimension(self) -> int:
        return min(len(self.weights) - 1, len(self.shares) - len(self.sizes))

    def burt(self) -> Matrix:
        """TᵀDT: the share of individuals who chose both of two levels."""
        both = np.empty((len(self.shares), len(self.shares)))
        questions = zip(self.chosen, self.starts, self.sizes, strict=True)
        for (a, top, high), (b, left, wide) in combinations_with_replacement(questions, 2):
            cells = np.bincount((a - top) * wide + b - left, self.weights, high * wide)
            both[top : top + high, left : left + wide] = cells.reshape(high, wide)
            both[left : left + wide, top : top + high] = cells.reshape(high, wide).T
        return both

    def square(self, route: Route) -> Matrix:
        if route == "variables":
            products, roots = self.burt() / self.shares / self.shares[:, None], np.sqrt(self.metric)
        else:
            products, roots = np.zeros((len(self.weights),) * 2), np.sqrt(self.weights)
            for codes in self.chosen:
                products += (codes[:, None] == codes) / (len(self.sizes) * self.shares[codes])
        square: Matrix = (products - 1) * roots * roots[:, None]
        return square

    def times(self, matrix: Matrix) -> Matrix:
        return self.rows_times(self.chosen, matrix)

    def rows_times(self, chosen: Indices, matrix: Matrix) -> Matrix:
        """The rows of Z that these answers would give, times a p × k matrix."""
        product = np.tile(-matrix.sum(axis=0), (chosen.shape[1], 1))
        each = matrix / self.shares[:, None]
        for codes in chosen:
            product += each[codes]
        return product

    def transposed_times(self, matrix: Matrix) -> Matrix:
        sums = np.zeros((len(self.shares), matrix.shape[1]))
        for codes in self.chosen:
            np.add.at(sums, codes, matrix)
        product: Matrix = sums / self.shares[:, None] - matrix.sum(axis=0)
        return product

    def row_squares(self) -> Vector:
        return self.rarity(self.chosen)

    def rarity(self, chosen: Indices) -> Vector:
        """The squared distance from the centre of whoever gives these answers."""
        squares, total = self.column_squares(), np.zeros(chosen.shape[1])
        for codes in chosen:
            total += squares[codes]
        return total / len(chosen)

    def column_squares(self) -> Vector:
        # The lone level of a question is the centre itself, however the weights' sum was rounded.
        return np.where(np.repeat(self.sizes, self.sizes) > 1, 1 / self.shares - 1, 0)
