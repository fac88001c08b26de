"""The role of a row or a column, and its reason, in the report's language."""

from planches.locale import say
from planches.tables import Decision


def role_in_words(decision: Decision) -> str:
    if decision.line:
        return say(f"report.row_role.{decision.role}")
    return say(f"report.column_role.{decision.role}")


def reason_in_words(decision: Decision) -> str:
    reason = say(f"report.reason.{decision.reason}")
    if decision.span:
        first, last = map(str, decision.span)
        return say("report.reading.of_block", summary=reason, first=first, last=last)
    if decision.is_summary:
        key = "report.reading.of_rows" if decision.line else "report.reading.of_columns"
        return say(key, summary=reason)
    return reason
