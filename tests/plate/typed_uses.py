"""Read by mypy and never run. A line that it must refuse ends with the code of its error."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

from planches.plate import (
    Axis,
    Check,
    Choice,
    Grid,
    Live,
    Panel,
    Plate,
    Point,
    Points,
    Slider,
    Table,
    Toggle,
    Value,
    fixed,
    live,
    picture,
    tabulate,
    text,
)

k = Slider("k", "k", range(1, 5), start=2)
who = Choice("who", "Qui", np.array(["Anne", "Ben"]))
on = Toggle("on", "Oui")
at = Point("at", "Point", (0, 0), x=(-1, 1), y=(-1, 1))
panel = Panel(text("k = {}", k), "Description.", Axis(0, 1, "x", ticks=[0, 1]), Axis(0, 1))
v, m = np.linspace(0, 1, 2), np.eye(2)
cells = Grid("cells", "Cases", m, rows=["a", "b"], columns=["c", "d"], low=0, high=[1, 2])


def doubled(array: NDArray[np.float64]) -> NDArray[np.float64]:
    return 2 * array


def pair(n: int) -> tuple[Value, float]:
    return n * v, n / 2


def rooted(array: Value) -> Value:
    return np.sqrt(array)


def right() -> Plate:
    length = np.sqrt(at @ m @ at)
    heights = rooted(np.sqrt(k * v) + doubled(at) ** 2 - abs(-at) / 2)
    chosen = (np.arange(2) == who) & ~(heights > 1) | (at[0] <= on.eased)
    panel.points(v, heights, np.where(chosen, "pick", "ink"), radius=3 + on, shape="cross")
    panel.points(at[0], at[1], shape=np.where(on, "circle", "square"))
    panel.points([0, k], [[1.5, at[1]], [0, 1]], ["low", "high"], shape=["circle", "square"])
    panel.line(*live(m)[:, ::-1].T, width=length, dash=(4, 3))
    panel.hline(heights.mean(), width=2, clip=True)
    panel.bars(range(2), np.stack([k, length]), outline=1)
    panel.text(0, 0, k, align=["left", "right"], bold=k > 2, dx=np.float64(2))
    panel.labels(v, v, ["a", "b"], halo=False)
    panel.images(0, 0, 1, 1, picture(k * m))
    panel.drag(Points("dots", "Points", [[0, 0], [1, 1]], x=(0, 1), y=(0, 1)))
    panel.drag(cells, cells @ np.linalg.eigh(cells).eigenvectors, np.linalg.inv(cells))
    targets = {who: [0, 1]}
    panel.pick(targets, v, v)
    panel.pick({who: [0, 1], k: np.arange(2)}, v, v)
    panel.drag(at, at=2 * at, back=m / 2)
    first, second = tabulate(pair, k)
    assert_type(tabulate(doubled, k), Live)
    return Plate(
        panels=[panel],
        controls=[k, who, on, at],
        values={
            "name": "Anne",
            "said": text("{:.2f}", length),
            "claim": np.all(heights >= 0),
            "gap": Check(first.sum(), 2 * second),
            "table": Table({"Nom": ["a", "b"], "v": v}),
        },
        data={"k": k.now, "heights": fixed(heights), "row": who.pick(m).now},
    )


def wrong() -> None:
    panel.points("1", 0)  # arg-type
    panel.points(["a", "b"], 0)  # list-item
    panel.points(text("{}", k), 0)  # arg-type
    panel.points(None, 0)  # arg-type
    panel.points(0, 0, 3)  # arg-type
    panel.points(0, 0, shape="star")  # arg-type
    panel.points(0, 0, raduis=2)  # call-arg
    panel.points(0, 0, hollow=on)  # arg-type
    panel.hline(0, widht=2)  # call-arg
    panel.vline(0, width="thick")  # arg-type
    panel.bars(0, 1, radius=2)  # call-arg
    panel.text(0, 0, "a", align="middle")  # arg-type
    panel.labels(v, v, ["a", "b"], dx=2)  # call-arg
    panel.line(v, rooted)  # arg-type
    panel.pick({at: 0}, 0, 0)  # type-var
    panel.pick({rooted: 0}, 0, 0)  # type-var
    panel.drag(k)  # arg-type
    panel.drag(2 * at)  # arg-type
    Axis(0, at[0])  # arg-type
    print(k / "a")  # arg-type
    k.pik(v)  # attr-defined
    at.pick(v)  # attr-defined
    cells.pick(v)  # attr-defined
    rooted("a")  # arg-type
    tabulate(v, k)  # call-overload
    Axis("0", 1)  # arg-type
    Slider("s", "s", ["a", "b"])  # list-item
    Check("a", 1)  # arg-type
    Plate(controls=[rooted])  # list-item
    Plate(controls=[2 * k + v])  # list-item
    Plate(values={"f": rooted})  # dict-item
