"""What the build makes of an Altair chart, and what it refuses."""

import re

import altair as alt
import pandas as pd
import pytest
from engine.tiny import write

from planches.draw.bake import bake
from planches.errors import UserError
from planches.plate import Axis, ChartPanel, Panel, Plate, Slider
from planches.site.build import Site

ROWS = pd.DataFrame({"x": [1.5, 2500.0, None], "n": ["a", "b", None]})
DOTS = alt.Chart(ROWS).mark_point().encode(x="x")


def test_only_a_chart_that_responds_needs_vega():
    assert not bake("p", Plate([DOTS]))["needs_vega"]
    for chart in (DOTS.encode(tooltip="n"), DOTS.mark_point(tooltip=True), DOTS.interactive()):
        assert bake("p", Plate([chart]))["needs_vega"]


def test_the_opening_drawings_are_french_themed_and_hold_no_id_twice():
    chart = DOTS.encode(y="count()", color="x").mark_point(clip=True)
    (panel,) = bake("p", Plate([chart]))["panels"]
    for drawing, width in ((panel, 320), (panel["wide"], 660)):
        assert drawing["size"][0] == width
        assert all(words in drawing["svg"] for words in (">2\u202f000<", ">Effectif<", "--muted"))
    both = panel["svg"] + panel["wide"]["svg"]
    assert sorted(re.findall(r'id="(.*?)"', both)) == sorted({*re.findall(r"url\(#(.*?)\)", both)})


def test_data_by_address_is_refused_at_the_authors_line(tmp_path):
    module = """import altair as alt
from planches.plate import Plate

def plate():
    chart = alt.Chart("https://example.org/a.csv").mark_point().encode(x="x:Q")
    return Plate([chart])
"""
    page = "---\ntitle: A\n---\n/// planche | a\nUn.\n///\n"
    write(tmp_path, {"compute/plates/a.py": module, "content/index.md": page})
    with Site.at(tmp_path) as site, pytest.raises(UserError, match=r"a\.py:6: .*makes no request"):
        site.build()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ChartPanel(alt.Chart("lost.csv").mark_point()), "no file 'lost.csv'"),
        (lambda: ChartPanel(alt.Chart(ROWS).mark_image(url="//example.org/a.png")), "no request"),
        (lambda: ChartPanel(DOTS, params={"k": Slider("k", "k", [1, 2])}), "unknown parameter 'k'"),
        (lambda: ChartPanel(alt.Chart(alt.NamedData("d")).mark_point()), "'d' has no rows"),
        (lambda: ChartPanel(DOTS, data={"d": {"x": [1]}}), "unknown alt.NamedData 'd'"),
        (lambda: ChartPanel(DOTS.properties(data=pd.DataFrame({"x": range(10_001)}))), "at most"),
        (lambda: Panel("", "", Axis(0, 1), Axis(0, 1)).chart(DOTS | DOTS), "a panel of its own"),
    ],
)
def test_what_cannot_work_is_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
