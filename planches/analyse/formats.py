"""A study as the bytes of a report, a workbook or JSON. Each loads only the libraries it needs."""

from collections.abc import Callable

import numpy as np
import orjson

from planches.analyse.door import report
from planches.analyse.outputs import Kind, sealed, sealed_workbook
from planches.results import Results


def to_json(tables: Results) -> bytes:
    """The result of `analyse` as strict JSON in UTF-8, at full precision, with null for NaN."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
    # orjson hands `default` the arrays that are not laid out row by row.
    return orjson.dumps(tables, default=np.ascontiguousarray, option=options)


def render(
    kind: Kind,
    study: report.AnyStudy,
    results: Results,
    progress: Callable[[float, str], None] = lambda share, step: None,
) -> bytes:
    if kind == "json":
        return to_json(results)
    if kind == "xlsx":
        from planches.analyse.workbook import workbook

        return sealed_workbook(workbook(report.sheets(study, results), progress))
    from planches.analyse.page import report_page

    return sealed(report_page(study, progress))
