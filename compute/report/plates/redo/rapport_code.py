"""The lines of Python and of R that redo a report's analysis."""

from pathlib import Path

from planches.plate import Plate
from planches.tables.frames import NAME
from planches.tables.plain import copy_layout, own_layout

from ....maths.clusters import MOST_LEAVES
from ...example import example
from ...factorial import Factorial
from ...study import Study
from ._calls import call
from ._r_program import is_line, r_program

_LONGEST = 2_500  # characters of R: a console takes no longer line, and a reader no longer list


def _python(study: Factorial, file: str | None, copy: str | None) -> str:
    """With no `file`, the table is the variable `data`."""
    table, request = study.table, study.request
    options = {**table.options, "axes": request.axes, "clusters": request.clusters}
    options |= {"scale": None if request.scale else False}
    given = [f"{key}={value!r}" for key, value in options.items() if value not in (None, [])]
    lines = [
        f"from planches.analyse import analyse{', save_table' * bool(copy)}",
        "",
        call("res = analyse", ["data" if file is None else repr(file), *given]),
        f"print(res[{table.method!r}]['eigenvalues'])",
    ]
    lines += ["print(res['clusters']['labels'] + 1)"] * bool(study.clusters)
    return "\n".join(lines + [f"save_table(res, {copy!r})"] * bool(copy))


def plate(study: Factorial | None = None) -> Plate:
    study = study or example()
    table = study.table
    file = None if table.file in ("", NAME) else Path(table.file).name
    layout, copy = own_layout(table) if file else None, None
    program = r_program(study, file, layout) if file and layout else ""
    if not program or len(program) > _LONGEST:
        copy = f"{Path(file or 'data').stem}-R.csv"
        program = r_program(study, copy, copy_layout(table))
    added = study.clusters, study.groupings, table.extra.rows, table.named("supplementary")
    tree = study.clusters is not None and not is_line(study)
    return Plate(
        values={
            "python": _python(study, file, copy),
            "r": program,
            "from_file": file is not None,
            "copied": copy is not None,
            "workbook": table.sheet is not None,
            "filled": isinstance(study, Study) and study.holes.any(),
            "bare": is_line(study) and any(added),
            "tree": tree and len(table.rows) <= MOST_LEAVES,
            "sampled": tree and len(table.rows) > MOST_LEAVES,
        }
    )
