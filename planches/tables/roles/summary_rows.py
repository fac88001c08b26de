"""Finds the rows whose numbers sum up other rows: all of them, or a block above or below."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from ..decisions import Statistic
from .evidence import OF_ORDER, Floats, Indices, Match, matches, spaced
from .screen import LONG, RUN, Screen

# A row is a summary if an individual would agree as closely less often than this,
_ALONE = 1e-4  # at an end of the table; in its middle, this is shared among all the rows
_BESIDE = 1e-3  # next to another summary, or under a label unlike the others
_HINTED = 1e-2  # with no label, or one that names this very statistic
_COLUMNS = 24
_MOST_TRIED = 40  # in one block
_MOST_SUSPECTS = 2_000

Hint = Literal[Statistic, "blank", "odd"]  # What a row's label suggests.
Hints = Mapping[int, Sequence[Hint]]


class Summary(NamedTuple):
    row: int
    match: Match
    block: Indices  # The rows that it sums up.


def summary_rows(
    values: Floats, rows: Indices, hints: Hints, groups: Mapping[int, Indices]
) -> list[Summary]:
    """Those among `rows`.

    `hints` holds the suspect rows.
    `groups` gives, for a row that bears a group's name, that group's rows.
    """
    return _Search(values, rows, hints).run(groups)


class _Search:
    def __init__(self, values: Floats, rows: Indices, hints: Hints) -> None:
        self.values, self.rows = values[:, spaced(values.shape[1], _COLUMNS)], rows
        self.hints, self.screen = hints, Screen(self.values)
        self.found: dict[int, Summary] = {}

    def run(self, groups: Mapping[int, Indices]) -> list[Summary]:
        # Each summary that is taken out lets others match: subtotals hide the total.
        for _ in range(4):
            known = len(self.found)
            for left_out in ([], list(self.hints))[: 1 + bool(self.hints.keys() - self.found)]:
                # A total under blocks that each open with their own would spoil the last block.
                for skipped in (0, 1)[: 1 + (len(self.rows) < LONG)]:
                    for direction in (1, -1):
                        self._scan(self._live(left_out)[::direction][skipped:])
                self._among(self._live(left_out))
            self._suspects(groups)
            if len(self.found) == known:
                break
        return [self.found[row] for row in sorted(self.found)]

    def _live(self, left_out: Sequence[int] = ()) -> Indices:
        return self.rows[~np.isin(self.rows, [*self.found, *left_out])]

    def _matches(self, row: int, block: Indices) -> list[Match]:
        found = matches(self.values[row], self.values[block]) if len(block) else []
        return [match for match in found if match.whole or self._is_sure(row, match, _ALONE)]

    def _is_sure(self, row: int, match: Match, level: float) -> bool:
        hints = self.hints.get(row, ())
        if match.statistic in hints:
            return match.whole or match.chance < _HINTED
        return match.chance < max(level, _HINTED * ("blank" in hints), _BESIDE * ("odd" in hints))

    def _level(self, at_an_end: bool, rows: int, run: list[Match]) -> float:
        # The first row of a sorted table may well be the least in a few columns.
        by_order = all(match.statistic in OF_ORDER for match in run)
        if by_order and (not at_an_end or self.values.shape[1] < 4):
            return 0
        # Many individuals stand near the centre, where a summary that is missed does least harm.
        level = _ALONE if run[0].statistic in ("sum", "min", "max") else _ALONE / 20
        return level if at_an_end else level / rows

    def _among(self, order: Indices) -> None:
        if len(order) < 4:
            return
        for i in self.screen.among(order)[:_MOST_TRIED].tolist():
            row, others = int(order[i]), np.delete(order, i)
            for match in self._matches(row, others):
                level = self._level(i in (0, len(others)), len(order), [match])
                if self._is_sure(row, match, level):
                    self.found[row] = Summary(row, match, others)
                    return

    def _suspects(self, groups: Mapping[int, Indices]) -> None:
        """Test each suspect against the table, its neighbouring blocks, and its group."""
        suspects = sorted({*self.hints, *groups} - self.found.keys())
        plain = self._live(list(self.hints))
        cuts = np.unique([0, len(plain), *np.searchsorted(plain, [*self.hints, *self.found])])
        for count, row in enumerate(suspects[::-1][:_MOST_SUSPECTS]):
            blocks = [groups[row][np.isin(groups[row], plain)]] if row in groups else []
            if row in self.hints:
                k = int(np.searchsorted(cuts, np.searchsorted(plain, row)))
                blocks += [plain] * (count < 2 * RUN)
                blocks += [
                    plain[cuts[a] : cuts[a + 1]] for a in (k - 1, k) if 0 <= a < len(cuts) - 1
                ]
            for block in (block[block != row] for block in blocks):
                for match in self._matches(row, block):
                    if self._is_sure(row, match, _ALONE / 10):
                        self.found.setdefault(row, Summary(row, match, block))

    def _scan(self, order: Indices) -> None:
        """Cut `order` into blocks, each closed by a run of summaries."""
        start = section = 0
        usual: set[Statistic] = set()
        open_rows = np.ones(len(order), dtype=bool)
        while start < len(order):
            for i in self._proposals(order, start):
                # The block, the blocks since the last wider summary, and all of them.
                firsts = dict.fromkeys((start, section, 0))
                run = self._run(order, i, [order[a:i][open_rows[a:i]] for a in firsts], usual)
                if run:
                    break
            else:
                return
            self.found |= {summary.row: summary for summary in run}
            usual |= {summary.match.statistic for summary in run}
            section = i + len(run) if any(len(s.block) > i - start for s in run) else section
            start = i + len(run)
            open_rows[i:start] = False

    def _proposals(self, order: Indices, start: int) -> Iterator[int]:
        """Windows grow, so that many small blocks cost no more than one large one."""
        done, size = start + 2, 64
        while done < len(order):
            window = order[start : start + size]
            places = start + self.screen.closing(window)
            places = places[places >= done]
            yield from places[places < len(order) - RUN][:_MOST_TRIED].tolist()
            yield from places[places >= len(order) - RUN].tolist()
            done, size = start + size, 64 * size

    def _run(
        self, order: Indices, i: int, blocks: list[Indices], usual: set[Statistic]
    ) -> list[Summary]:
        """The summaries from place `i` on, or none if chance could well have made them."""
        run: list[Summary] = []
        for row in order[i : i + RUN].tolist():
            taken = [(len(s.block), s.match.statistic) for s in run]
            options = [
                Summary(row, match, block)
                for block in (blocks if run else blocks[:1])
                for match in self._matches(row, block)
                if taken.count((len(block), match.statistic))
                <= (match.statistic in ("spread", "quartile"))
            ]
            if not options:
                break
            run.append(min(options, key=lambda option: option.match))
        last = i + len(run) == len(order)
        while len(run) > 1 and not self._belongs(run[-1], last, usual):
            run.pop()
            last = False
        if not run or self._is_incidental(run):
            return []
        head = run[0].match
        level = self._level(last, len(order), [summary.match for summary in run])
        level = _BESIDE if head.statistic in usual else level
        chance = float(np.prod([min(1, 10 * summary.match.chance) for summary in run])) / 10
        if chance < level or any(self._is_sure(s.row, s.match, 0) for s in run):
            return run
        # Small blocks prove little alone, but not when the next one ends in the same way.
        if chance < _HINTED:
            chance *= self._next_chance(order, i + len(run), head.statistic)
        return run if chance < _ALONE / len(order) ** 2 else []

    def _belongs(self, summary: Summary, last: bool, usual: set[Statistic]) -> bool:
        """Whether a run's final row is part of it, rather than the next block's first."""
        expected = last or summary.match.statistic in usual
        level = _HINTED if expected else _BESIDE / 10
        return self._is_sure(summary.row, summary.match, level)

    def _is_incidental(self, run: list[Summary]) -> bool:
        """Whether the first row proves little, and the others hold just as well if it is data."""
        first, *rest = run
        if not rest or self._is_sure(first.row, first.match, _BESIDE / 10):
            return False
        return all(
            any(
                match.statistic == summary.match.statistic and match.whole >= summary.match.whole
                for match in self._matches(summary.row, np.append(summary.block, first.row))
            )
            for summary in rest
        )

    def _next_chance(self, order: Indices, start: int, statistic: Statistic) -> float:
        chances = (
            match.chance
            for i in islice(self._proposals(order, start), 3)
            for match in self._matches(int(order[i]), order[start:i])
            if match.statistic == statistic and match.whole
        )
        return min(chances, default=1)
