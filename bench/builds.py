"""Cold builds, and rebuilds after a prose edit."""

import shutil
import sys
from statistics import median

from bench.process import run
from bench.report import OURS, Row, compare
from bench.workshop import Workshop, copy_site, edit_prose, expect, rebuild

# The command has no option for one page, and the peers build only that one.
_EXPLAINER_ALONE = """
from pathlib import Path
from planches.site.build import Site
from planches.site.publish import publish

with Site.at(Path()) as site:
    publish(site.build(["index"]), Path("dist"))
"""


def measure(shop: Workshop) -> None:
    names = [OURS, *(peer.name for peer in shop.peers)]
    cold: dict[str, list[float]] = {name: [] for name in names}
    again: dict[str, list[float]] = {name: [] for name in names}
    for peer in shop.peers:
        _ = peer.pages  # Fills its cache, if it has one.
    for _turn in shop.runs:
        fresh = copy_site(shop.sources, shop.folder / "fresh")
        cold[OURS].append(run(sys.executable, "-c", _EXPLAINER_ALONE, folder=fresh).seconds)
        shutil.rmtree(fresh)
        again[OURS].append(rebuild(shop.site).seconds)
        for peer in shop.peers:
            cold[peer.name].append(peer.build(cached=False).seconds)
            word = edit_prose(peer.source)
            again[peer.name].append(peer.build(cached=True).seconds)
            expect(word, peer.pages / "index.html")
    first, second = ({name: median(t) for name, t in times.items()} for times in (cold, again))
    quarto = "Quarto’s", {name: time for name, time in first.items() if name == "Quarto"}
    compare(
        "Building",
        [
            Row("Cold build of the explainer", "s", first, share="1/2", against=quarto),
            Row("Rebuild after a prose edit", "s", second, most=0.7, share="1/5"),
            Row("Cold build of the whole site, once", "s", {OURS: shop.cold.seconds}),
        ],
    )
