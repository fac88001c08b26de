"""The plates on Euclidean spaces, worked as a reader would."""

import numpy as np
import pytest
from worked_plate import WorkedPlate, centre

from planches.french import show

PAGE = "espaces-euclidiens"


def pair(vector):
    return f"({show(vector.tolist(), '.2f')})"


def work_dot_product(plate):
    a, b = plate.data["a"], plate.data["b"]

    def drag(name, start, end):
        with plate.redrawing(0, 1):
            plate.drag(scale * (np.array(end) - start), name)
        plate.assert_routes_agree()

    plate.drawing(0).scroll_into_view_if_needed()
    scale = (centre(plate.handle("a")) - centre(plate.handle("b"))) / (a - b)
    drag("b", b, [-2, 1])
    plate.assert_reads(
        dot=a @ [-2, 1], by_angle=a @ [-2, 1], shadow=pair(a @ [-2, 1] / (a @ a) * a)
    )
    assert plate.reads("angle") == "135,0°, obtus"
    plate.handle("b").press("ArrowUp")
    plate.assert_reads(dot=a @ [-2, 1.1])
    drag("b", [-2, 1.1], [-0.7, 2.1])
    assert plate.reads("angle") == "90,0°, droit"
    drag("b", [-0.7, 2.1], -0.7 * a)
    plate.assert_reads(angle="180,0°, plat", shadow=pair(-0.7 * a))
    drag("a", a, [0, 0])
    plate.assert_reads(angle="non défini", dot=0, by_angle=0, shadow="non définie")


def work_gram_schmidt(plate):
    vectors = plate.data["vectors"]
    heights = np.linalg.cholesky(vectors @ vectors.T).diagonal()
    with plate.redrawing(0, 1):
        plate.press("etape", "ArrowRight")
    plate.assert_reads(lengths=[1, heights[1], np.linalg.norm(vectors[2])], right_angles=1)
    plate.press("etape", "ArrowRight", 3)
    plate.assert_reads(lengths=[1, 1, heights[2]], right_angles=3)
    plate.press("etape", "End")
    with plate.redrawing(0):
        plate.press("vue", "ArrowRight")
    plate.assert_reads(lengths=[1, 1, 1], rank=3)
    with plate.redrawing(0, 1):
        plate.choose("dans le plan")
    rank = np.linalg.matrix_rank(plate.data["flat_vectors"])
    plate.assert_reads(lengths=[1, 1, 0], rank=rank, right_angles=1)
    plate.assert_routes_agree()


def work_cosine(plate):
    def column(key):
        """As the sentence after the plate gives it."""
        return plate.page.locator(f'output[data-value="cosinus.{key}"]').text_content()

    x, y = plate.data["maths"], plate.data["physics"]
    r = np.corrcoef(x, y)[0, 1]
    assert r == pytest.approx(np.cos(np.radians(40)))
    with plate.redrawing(0, 1):
        plate.choose("Centrer")
    plate.assert_reads(cosine=x @ y / np.sqrt((x @ x) * (y @ y)), correlation=r)
    assert column("x") == show(x.tolist(), ".1f")
    plate.choose("Centrer")
    with plate.redrawing(0, 1):
        plate.press("angle", "End")
    plate.assert_reads(cosine=-1, correlation=-1)
    assert column("y") == show(((x.mean() - x) * y.std() / x.std()).tolist(), ".1f")
    plate.assert_routes_agree()


def test_readouts_follow_the_controls_into_degenerate_states(visit):
    page = visit(PAGE)
    work_dot_product(WorkedPlate(page, "produit-scalaire"))
    work_gram_schmidt(WorkedPlate(page, "gram-schmidt"))
    work_cosine(WorkedPlate(page, "cosinus"))
