"""An analysis as a program for FactoMineR."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from planches.tables import Table
from planches.tables.plain import Layout, used

from ....maths.clusters import CENTRES, MOST_LEAVES
from ...factorial import Factorial
from ...study import Study
from ._calls import call

_ENCODINGS = {"utf-8-sig": "UTF-8-BOM", "mac-roman": "macintosh"}
_ENCODINGS |= {"utf-16-le": "UTF-16LE", "utf-16-be": "UTF-16BE"}
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\t": "\\t"}


def quoted(text: str) -> str:
    letters = (_ESCAPES.get(c, c if c.isprintable() else f"\\U{{{ord(c):x}}}") for c in text)
    return f'"{"".join(letters)}"'


def _vector(items: Iterable[str]) -> str:
    own = list(items)
    return own[0] if len(own) == 1 else f"c({', '.join(own)})"


def _places(places: Iterable[int]) -> str:
    """Counted from 1, with runs as ranges: c(2:5, 8)."""
    runs = groupby(enumerate(places), lambda pair: pair[1] - pair[0])
    ends = ([place + 1 for _, place in run] for _, run in runs)
    return _vector(f"{run[0]}:{run[-1]}" if len(run) > 1 else str(run[0]) for run in ends)


def _call(start: str, *arguments: str, **named: str | None) -> str:
    """Named arguments have _ for R's dots, and are left out if they are empty."""
    given = (f"{key.replace('_', '.')} = {value}" for key, value in named.items() if value)
    return call(start, [*arguments, *given])


def _reading(table: Table, file: str, layout: Layout, count: int) -> list[str]:
    """Leaves in `d` the rows and the columns that are used, the first `count` being numbers."""
    names, delimiter = used(table), layout.delimiter
    encoding = _ENCODINGS.get(layout.encoding, layout.encoding.upper())
    lines = [
        _call(
            "d <- read.csv",
            quoted(file),
            sep=None if delimiter == "," else quoted(delimiter.strip(" ")),
            fileEncoding=encoding and quoted(encoding),
            skip=str(layout.skip or ""),
            header=None if layout.header else "FALSE",
            nrows=str(layout.records or ""),
            blank_lines_skip="FALSE" * layout.blank_lines,
            colClasses='"character"',
            check_names="FALSE",
            strip_white="TRUE",
            na_strings=_vector(map(quoted, layout.no_text or [""])),
        )
    ]
    if layout.labels:
        labels = ", ".join(f"d[[{j + 1}]]" for j in layout.labels)
        lines.append(f"rownames(d) <- make.unique(paste({labels}))")
    lines.append(f"d <- d[{_places(layout.rows)}, {_places(layout.columns)}]")
    if not layout.header:
        lines.append(call("names(d) <- c", list(map(quoted, names))))
    if count:
        numbers = f"d[{_places(range(count))}]"
        codes = [code for code in layout.no_number if code]
        lines.append(
            _call(
                f"{numbers} <- type.convert",
                numbers,
                as_is="TRUE",
                dec='","' * (layout.decimal == ","),
                na_strings=_vector(map(quoted, codes)) if codes else None,
            )
        )
        if table.method == "ca" and layout.no_number:
            lines.append(f"{numbers}[is.na({numbers})] <- 0")
    if count < len(names):
        texts = f"d[{_places(range(count, len(names)))}]"
        lines.append(f"{texts} <- lapply({texts}, factor)")
    return lines


def _filling(study: Study) -> str:
    n, p = study.analysis.missing.shape
    cells = f"d[1:{n}, 1:{p}]"
    # missMDA's own threshold stops a few digits short of the limit.
    filling = _call(
        f"{cells} <- missMDA::imputePCA",
        cells,
        ncp=str(study.analysis.filling_axes),
        scale=None if study.request.scale else "FALSE",
        threshold="1e-14",
        maxiter="20000",
    )
    return f"{filling}$completeObs"


def is_line(study: Factorial) -> bool:
    """A CA of one axis, on which FactoMineR can place nothing more, and build no tree."""
    return study.table.method == "ca" and len(study.fit.eigenvalues) == 1


def r_program(study: Factorial, file: str, layout: Layout) -> str:
    table, n = study.table, len(study.table.rows)
    names, weighted = used(table), table.weights is not None
    count = len(table.columns) + weighted
    lines = ["library(FactoMineR)", *_reading(table, file, layout, count)]
    if is_line(study):
        cells = f"d[1:{n}, 1:{len(table.named('active'))}]"
        return "\n".join([*lines, f"res <- CA({cells}, graph = FALSE)", "print(res$eig)"])
    if weighted:
        lines += [f"w <- d[1:{n}, {count}]", f"d <- d[-{count}]"]
        del names[count - 1]
    if isinstance(study, Study) and study.holes.any():
        lines.append(_filling(study))

    def among(wanted: Sequence[str]) -> str | None:
        own = set(wanted)
        return _places(j for j, name in enumerate(names) if name in own) if own else None

    extra = _places(range(n, n + len(table.extra.rows))) if table.extra.rows else None
    keys = ("row_sup", "col_sup") if table.method == "ca" else ("ind_sup", "quanti_sup")
    lines.append(
        _call(
            f"res <- {table.method.upper()}",
            "d",
            scale_unit=None if study.request.scale else "FALSE",
            **dict(zip(keys, (extra, among(table.named("supplementary"))), strict=True)),
            quali_sup=among(table.named("group")),
            row_w="w" * weighted,
            graph="FALSE",
        )
    )
    lines.append("print(res$eig)")
    if clusters := study.clusters:
        lines.append(
            _call(
                "tree <- HCPC",
                "res",
                nb_clust=str(clusters.count),
                kk=str(min(CENTRES, clusters.tree.leaves - 1)) if n > MOST_LEAVES else None,
                consol="FALSE",
                graph="FALSE",
            )
        )
        lines.append("print(table(tree$data.clust$clust))")
    return "\n".join(lines)
