"""The columns that sort the rows into classes: a PCA's groups, or a questionnaire's questions."""

from collections.abc import Mapping

import numpy as np

from .. import words
from ..decisions import Method
from ..numbers import Numbers
from .columns import Columns
from .labels import repeats

MOST_ANSWERS = 11  # of a question that is answered by a number, as from 0 to 10
# « Aucun » or « absent » is an answer, so fewer words mean none than in a column of numbers.
_NO_ANSWER = {"NA", "N/A", "#N/A", "NaN", "nan", "<NA>", "NULL"}


def choose_method(columns: Columns, read: Mapping[int, Numbers], asked: Method | None) -> Method:
    """By default a PCA, unless the table only has what an MCA needs.

    In an MCA, numbers of few values become answers, and the others are supplementary.
    """
    numeric = columns.having("active")
    if asked is None and len(numeric) < 2:
        wordy = (j for j in _wordy(columns) if columns.asked.get(j) != "--supplementary")
        asked = "mca" if sum(repeats(columns.texts[j]) for j in wordy) > 1 else None
    if asked != "mca":
        for j in numeric:
            if np.isnan(read[j].values).all():
                name = columns.decided[j].name
                raise columns.refusal(f"--active: the column '{name}' holds text")
        return asked or "pca"
    for j in columns.having("active", "supplementary"):
        known = read[j].values[~np.isnan(read[j].values)]
        few = len(np.unique(known)) <= MOST_ANSWERS and not (known % 1).any()
        if columns.asked.get(j) == "--active" or (few and repeats(known.tolist())):
            columns.decide(j, "aside", "coded")
            columns.texts[j] = columns.grid.columns[j].texts()
        elif columns.decided[j].role == "active":
            columns.decide(j, "supplementary", "measured")
    return "mca"


def _wordy(columns: Columns) -> list[int]:
    return [j for j in columns.having("aside") if columns.decided[j].reason in ("text", "coded")]


def sort_groups(columns: Columns, kept: list[int], method: Method) -> dict[str, list[str]]:
    """The text columns that are not labels. Those whose values repeat become groups or questions.

    A missing value is blank.
    """
    texts = {}
    for j in _wordy(columns):
        decision, option, typed = columns.decided[j], columns.asked.get(j), columns.texts[j]
        if not _NO_ANSWER.isdisjoint(typed):
            typed = ["" if cell in _NO_ANSWER else cell for cell in typed]
        if words.GROUP.fullmatch(columns.words[j]):
            typed = _filled_down(typed)
        texts[decision.name] = typed
        own = typed if len(kept) == len(typed) else [typed[i] for i in kept]
        question = method == "mca" and option != "--supplementary"
        if len(set(own)) == 1:
            columns.decide(j, "aside", "constant")
        elif option in ("--supplementary", "--qualitative", "--active"):
            columns.decide(j, "question" if question else "group", "asked")
        elif 2 * own.count("") > len(own) and not question:
            columns.decide(j, "aside", "text")
        elif repeats(own) or decision.reason == "coded":
            coded = decision.reason == "coded"
            columns.decide(j, "question" if question else "group", "coded" if coded else "repeats")
    return texts


def _filled_down(typed: list[str]) -> list[str]:
    """A group that is written once for its block, as in a merged cell, is that of every row."""
    heads = list(filter(None, typed))
    if not typed[0] or len(set(heads)) < len(heads) or 2 * len(heads) > len(typed):
        return typed
    last = ""
    return [last := cell or last for cell in typed]
