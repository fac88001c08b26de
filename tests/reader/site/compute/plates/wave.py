"""An Altair chart, bars and a picture, under a slider, a player that glides and a switch."""

import altair as alt
import numpy as np

from planches.plate import Axis, Panel, Plate, Slider, Toggle, live, picture


def plate():
    height = Slider("height", "Amplitude", np.linspace(0, 2, 21), 1, format=".1f")
    step = Slider("step", "Étape", range(4), play=0.2)
    flip = Toggle("flip", "Retourner")
    signed = height * (1 - 2 * flip)
    x = np.linspace(0, 6, 31)
    curve = Panel("La courbe", "Une sinusoïde.", Axis(0, 6, "t"), Axis(-2, 2, "hauteur"))
    smooth = alt.Chart().mark_line(interpolate="monotone", stroke="var(--variable)")
    curve.chart(smooth.encode(x="x:Q", y="y:Q"), x=x, y=signed * np.sin(x + step.eased))
    bars = Panel("Les barres", "Trois barres.", Axis(0, 4), Axis(-2, 2))
    bars.bars([1, 2, 3], signed / np.arange(1, 4), "high")
    image = Panel("L'image", "Un dégradé.", Axis(0, 4, ticks=[]), Axis(0, 3, ticks=[]), equal=True)
    image.images(0, 0, 4, 3, picture(height * np.arange(12).reshape(3, 4) / 22))
    values = {"signed": signed, "step_value": step, "matrix": live([[signed, 0], [step, 1]])}
    return Plate([curve, bars, image], [height, step, flip], values, {"x": x})
