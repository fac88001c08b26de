"""`planches analyse` on tables of several shapes, and its `--json` beside pandas with prince."""

import json
import sys
from pathlib import Path
from statistics import median

import numpy as np

from bench.process import PLANCHES, Failure, run
from bench.report import OURS, Row, amount, compare, table, verdict
from bench.workshop import Workshop

# Rows, columns, and the share of cells left empty.
SHAPES = {
    "small": (40, 10, 0.0),
    "tall": (100_000, 50, 0.0),
    "wide": (200, 20_000, 0.0),
    "holed": (5_000, 30, 0.1),
}
MEMORY, REPORT = 1000, 2000  # MB, kB
PEER = "pandas with prince"


def write_table(path: Path, rows: int, columns: int, holes: float) -> None:
    """Four hidden factors and noise, in columns of unlike scales, with labels."""
    random = np.random.default_rng(7)
    values = random.normal(size=(rows, 4)) @ random.normal(size=(4, columns))
    values = (values + random.normal(size=values.shape)) * random.uniform(1, 30, columns) + 100
    values[random.random(values.shape) < holes] = np.nan
    line = "i%d" + ",%.3f" * columns + "\n"
    with path.open("w", encoding="utf-8") as file:
        file.write(",".join(["nom", *(f"v{j}" for j in range(columns))]) + "\n")
        file.writelines((line % (i, *row)).replace("nan", "") for i, row in enumerate(values))


def _agree(ours: Path, theirs: Path) -> None:
    first, second = (json.loads(path.read_bytes())["pca"] for path in (ours, theirs))
    if np.shape(first["ind_cos2"]) != np.shape(second["ind_cos2"]):
        raise Failure("planches and prince do not write the same number of rows and axes")
    first, second = first["percent"][:3], second["percent"][:3]
    # prince's default solver is randomised, so it is only close.
    if not np.allclose(first, second, rtol=1e-2):
        raise Failure(f"the first axes hold {first} %, but prince finds {second}")


def measure(shop: Workshop) -> None:
    folder = shop.folder / "tables"
    folder.mkdir(exist_ok=True)
    reports, numbers = [], []
    for name, (rows, columns, holes) in SHAPES.items():
        label = f"{name}, {rows:,} × {columns:,}" + (f", {holes:.0%} empty" if holes else "")
        source, page = folder / f"{name}.csv", folder / f"{name}.html"
        ours, theirs = folder / f"{name}.json", folder / f"{name}-prince.json"
        write_table(source, rows, columns, holes)

        report = run(PLANCHES, "analyse", source, "-o", page, folder=folder)
        commands: dict[str, list[str | Path]] = {
            OURS: [PLANCHES, "analyse", source, "--json", ours]
        }
        if not (holes or shop.options.no_peers):  # prince refuses empty cells.
            commands[PEER] = [sys.executable, "-m", "bench.peers.with_prince", source, theirs]
        costs = {who: [run(*c, folder=folder) for _ in shop.runs] for who, c in commands.items()}
        if PEER in costs:
            _agree(ours, theirs)
        times = {who: median(cost.seconds for cost in costs[who]) for who in costs}
        peaks = {who: max(cost.megabytes for cost in costs[who]) for who in costs}
        numbers.append(Row(label, "s", times, share=None if holes else "1/2"))
        numbers.append(Row(f"{name}, peak memory", "MB", peaks, most=MEMORY))
        size = page.stat().st_size / 1000
        memory = [amount(report.megabytes, "MB"), verdict(report.megabytes <= MEMORY)]
        weight = [amount(size, "kB"), verdict(size <= REPORT)]
        reports.append([label, amount(report.seconds, "s"), *memory, *weight])
    headings = ["Table", "Time", "Peak memory", f"≤ {MEMORY} MB", "Report", f"≤ {REPORT} kB"]
    table("`planches analyse`, one run each", headings, reports)
    compare("`planches analyse --json`", numbers)
