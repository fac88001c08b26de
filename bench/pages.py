"""What a reader pays: for the explainer, beside its peers, and for every page and plate."""

from collections.abc import Callable
from statistics import median

from bench.phone import Reading, phone
from bench.process import Failure
from bench.report import OURS, Row, amount, compare, table, verdict
from bench.workshop import Workshop

WEIGHT, WAKING, SHIFT, STEP = 275, 200, 0.02, 20  # kB, ms, no unit, ms


def explainer(shop: Workshop) -> None:
    folders = {OURS: shop.site / "dist"} | {peer.name: peer.pages for peer in shop.peers}
    readings: dict[str, list[Reading]] = {}
    answers: dict[str, float] = {}
    for name, folder in folders.items():
        with phone(folder) as reader:
            # A step's figure is a median already, so one visit is enough for those.
            readings[name] = [
                reader.read("index", eager=name != OURS, steps=turn == 0) for turn in shop.runs
            ]
            answers[name] = median(reader.first_answer("index") for _ in shop.runs)
        if readings[name][0].figures != readings[OURS][0].figures:
            raise Failure(f"{name} draws {readings[name][0].figures} figures, not the same as ours")

    def each(measure: Callable[[Reading], float]) -> dict[str, float]:
        return {name: median(map(measure, visits)) for name, visits in readings.items()}

    figure = each(lambda r: r.figure)
    theirs = "the better peer’s first figure", figure
    waking = each(lambda r: max(r.waking.values()))
    steps = [
        Row(
            f"Step: `{plate}`",
            "ms",
            {name: visits[0].steps[plate][0] for name, visits in readings.items()},
            most=STEP,
            share="1/2",
            either=True,
        )
        for plate in readings[OURS][0].steps
    ]
    compare(
        "The explainer on a slow phone",
        [
            Row("Weight, gzip", "kB", each(lambda r: r.kilobytes), most=WEIGHT),
            Row("First figure on screen", "ms", figure, share="1/6"),
            Row("First plate responds to input", "ms", answers, share="1/2", against=theirs),
            Row("Total blocking time", "ms", each(lambda r: r.blocking), share="1/4"),
            Row("Blocked by scrolling to a plate, at worst", "ms", waking, most=WAKING),
            Row("Layout shift, loading and scrolling", "", each(lambda r: r.shift), most=SHIFT),
            *steps,
        ],
    )
    shown = (f"{name} {r.figures} and {r.formulas}" for name, (r, *_) in readings.items())
    print(f"\nFigures and formulas shown: {'; '.join(shown)}.")


def _bounded(value: float, most: float, unit: str) -> list[str]:
    return [amount(value, unit), verdict(value <= most)]


def every_plate(shop: Workshop) -> None:
    built = sorted(path.stem for path in (shop.site / "dist").glob("*.html"))
    if unknown := set(shop.options.page) - set(built):
        raise Failure(f"unknown page '{min(unknown)}': choose among {', '.join(built)}")
    with phone(shop.site / "dist") as reader:
        readings = {name: reader.read(name) for name in shop.options.page or built}
    table(
        "Every page, one visit each",
        ["Page", "Gzip", f"≤ {WEIGHT} kB", "First figure", "Blocking", "Shift", f"≤ {SHIFT}"],
        (
            [
                f"`{name}`",
                *_bounded(r.kilobytes, WEIGHT, "kB"),
                amount(r.figure if r.figures else None, "ms"),
                amount(r.blocking, "ms"),
                *_bounded(r.shift, SHIFT, ""),
            ]
            for name, r in readings.items()
        ),
    )
    rows = []
    for name, reading in readings.items():
        for plate, waking in reading.waking.items():
            row = [f"`{name}`", f"`{plate}`", *_bounded(waking, WAKING, "ms")]
            time, control = reading.steps.get(plate, (0, ""))
            rows.append(row + ([f"`{control}`", *_bounded(time, STEP, "ms")] if time else [""] * 3))
    headings = ["Waking blocks", f"≤ {WAKING} ms", "Slowest input", "Step", f"≤ {STEP} ms"]
    table("Every plate", ["Page", "Plate", *headings], rows)
