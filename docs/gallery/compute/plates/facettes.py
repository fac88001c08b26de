import altair as alt

from planches.plate import Plate


def plate():
    bars = alt.Chart("content/data/devoirs.csv", height=120).mark_bar()
    bars = bars.encode(x=alt.X("second:Q", bin=alt.Bin(step=2), title="note"), y="count()")
    return Plate([bars.facet("groupe:N", title="Trois histogrammes")])
