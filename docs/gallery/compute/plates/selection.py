import altair as alt

from planches.plate import Plate


def plate():
    marks = alt.Chart("content/data/devoirs.csv")
    brush = alt.selection_interval()
    colour = alt.when(brush).then("groupe:N").otherwise(alt.value("lightgray"))
    dots = marks.mark_point().encode(x="premier:Q", y="second:Q", color=colour, tooltip="élève:N")
    bars = marks.mark_bar().encode(x="count()", y="groupe:N", color="groupe:N")
    chart = dots.add_params(brush) & bars.transform_filter(brush)
    return Plate([chart.properties(title="Deux devoirs")])
