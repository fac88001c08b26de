"""What the downloads of a report's plate lack."""

from dataclasses import replace

from planches.locale import number, say
from planches.plate import Plate, fixed

from .factorial import Factorial


def noted(plate: Plate, study: Factorial) -> Plate:
    """With a note for its files, unless it has its own. Its `data` tell how much they hold."""
    if plate.note or not plate.panels:
        return plate
    totals = {"rows": len(study.table.rows), "columns": len(study.table.named("active"))}
    held = {key: len(fixed(plate.data[key])) for key in totals if key in plate.data}
    parts = [
        say(f"report.extract.{key}", held=number(count), total=number(totals[key]))
        for key, count in held.items()
        if count < totals[key]
    ]
    sizes = {key: number(total) for key, total in totals.items()}
    return replace(plate, note=" ".join([*parts, say("report.extract.drawn", **sizes)]))
