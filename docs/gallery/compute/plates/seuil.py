import altair as alt

from planches.plate import ChartPanel, Plate, Slider


def plate():
    least = Slider("least", "Seuil", range(21), start=12)
    threshold = alt.param(name="least")
    passed = alt.when(alt.datum.second >= threshold).then(alt.value("var(--pick)"))
    dots = alt.Chart("content/data/devoirs.csv").mark_point().add_params(threshold)
    dots = dots.encode(x="premier:Q", y="second:Q", color=passed.otherwise(alt.value("lightgray")))
    panel = ChartPanel(dots, "Deux devoirs", "Un point par élève.", params={"least": least})
    return Plate([panel], [least])
