import altair as alt
import numpy as np

from planches.plate import Axis, Panel, Plate


def plate():
    steps = alt.Chart().mark_line(interpolate="step-after", stroke="var(--variable)")
    panel = Panel("chart", "Six marches égales.", Axis(0, 7, "face"), Axis(0, 1.1))
    faces = np.arange(8)
    panel.chart(steps.encode(x="x:Q", y="y:Q"), x=faces, y=np.minimum(faces, 6) / 6)
    return Plate([panel])
