import numpy as np

from planches.plate import Axis, Panel, Plate, Slider, tabulate, text


def plate():
    def divisors(n):
        return sum(n % d == 0 for d in range(1, n + 1))

    numbers = np.arange(1, 13)
    n = Slider("n", "Entier", numbers, start=6)
    counts, count = [divisors(k) for k in numbers], tabulate(divisors, n)
    title = text("Les diviseurs de {}", n)
    panel = Panel(title, "Un point par entier.", Axis(0, 13, "entier"), Axis(0, 7, "diviseurs"))
    panel.points(numbers, counts, "individual")
    panel.points(n, count, "pick", radius=7)
    panel.pick({n: np.arange(12)}, numbers, counts, hover=True)
    panel.knob(n, count)
    return Plate([panel], [n], {"count": count})
