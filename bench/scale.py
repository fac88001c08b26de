"""A site several times the size of ours: costs should grow no faster than it does."""

import re
from pathlib import Path
from statistics import median

from bench.preview import PROSE_EDIT, prose_edits, serving
from bench.process import Failure
from bench.report import amount, table, verdict
from bench.workshop import Workshop, build, copy_site, rebuild


def multiply(site: Path, times: int) -> None:
    """Add copies of every page and plate under new names, so that each is really computed."""
    modules = sorted(site.glob("compute/**/plates/**/[!_]*.py"))
    content = site / "content"
    pages = sorted([*content.glob("*.md"), *content.glob("_*/**/*.md")])
    plates = "|".join(module.stem.replace("_", "-") for module in modules)
    prose = "".join(page.read_text("utf-8") for page in pages)
    labels = "|".join(re.findall(r"(?m)^ *///.*\{#([\w:-]+)", prose))
    # A plate is named in a value, in a claim, or after the bar of a block. A label is defined once.
    named = re.compile(
        rf"(?m)(?:`= *|\]\{{)(?:{plates})(?=\.)"
        rf"|^ */// *(?:planche|calcul|si|sauf) *\| *(?:{plates})(?=\.| *$)"
        r"|^ */// *inclure *\| *_[\w-]+"
        r"|^ *///.*\{#[\w:-]+|\\label\{[^}]+"
        rf"|\]\(#(?:{labels})(?=\))"
    )
    for n in range(2, times + 1):
        for module in modules:
            module.with_stem(f"{module.stem}_{n}").write_bytes(module.read_bytes())
        for page in pages:
            text = named.sub(rf"\g<0>-{n}", page.read_text("utf-8"))
            top, *below = page.relative_to(content).parts
            copy = (content / top).with_stem(f"{Path(top).stem}-{n}").joinpath(*below)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text, "utf-8")


def measure(shop: Workshop) -> None:
    times = shop.options.times
    large = copy_site(shop.sources, shop.folder / "large")
    multiply(large, times)
    figures = []
    for site, cold in ((shop.site, shop.cold), (large, build(large))):
        again = [rebuild(site) for _ in shop.runs]
        with serving(site) as server:
            preview = median(prose_edits(server, shop.options.runs))
        figures.append(
            {
                ("Pages", "files"): len(list(site.glob("dist/*.html"))) - 1,  # less the search
                ("Plates", "files"): len(list(site.glob("dist/data/*.vl.json"))),
                ("Cold build", "s"): cold.seconds,
                ("Cold build, peak memory", "MB"): cold.megabytes,
                ("Rebuild after a prose edit", "s"): median(cost.seconds for cost in again),
                ("Rebuild, peak memory", "MB"): max(cost.megabytes for cost in again),
                ("Preview, start to first page", "s"): server.start,
                ("Preview, memory", "MB"): server.megabytes,
                ("Preview after a prose edit", "ms"): preview,
            }
        )
    rows = []
    for (name, unit), ours in figures[0].items():
        value = figures[1][name, unit]
        if unit == "files":
            if value != times * ours:
                raise Failure(f"{name}: the large site has {value}, not {times} × {ours}")
            judged = ["", ""]
        elif unit == "ms":
            judged = [f"≤ {PROSE_EDIT} ms", verdict(value <= PROSE_EDIT)]
        else:
            judged = [f"≤ {times} times", verdict(value <= times * ours)]
        rows.append([name, amount(ours, unit), amount(value, unit), f"{value / ours:.1f}", *judged])
    headings = ["Measure", "Our site", f"{times} times ours", "Growth", "Target", "Met"]
    table("A larger site", headings, rows)
