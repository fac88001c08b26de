"""The plates on quadratic forms, worked as a reader would."""

import numpy as np
from worked_plate import WorkedPlate, centre

PAGE = "formes-quadratiques"


def work_level_curves(plate):
    def assert_form(kind, change):
        matrix = plate.data["matrix"] + change
        eigenvalues = np.linalg.eigvalsh(matrix)[::-1]
        plate.assert_reads(kind=kind, eigenvalues=eigenvalues, determinant=np.linalg.det(matrix))
        plate.assert_routes_agree()

    with plate.redrawing(0, 1):
        plate.press("b", "ArrowRight", 10)
    assert_form("positive, dégénérée", [[0, 1], [1, 0]])
    with plate.redrawing(0, 1):
        plate.press("c", "ArrowRight")
    assert_form("définie positive", [[0, 1], [1, 1]])
    plate.press("b", "End")
    assert_form("indéfinie", [[0, 2], [2, 1]])
    with plate.redrawing(1):
        plate.press("vue", "ArrowRight")


def work_rayleigh(plate):
    definite, degenerate, indefinite = plate.data["matrices"]

    def tick(panel, label):
        """Where the horizontal axis, which is the lower one, shows `label`."""
        plate.drawing(panel).scroll_into_view_if_needed()
        found = plate.label(panel, label).all()
        return max(map(centre, found), key=lambda spot: spot[1])

    mouse = plate.page.mouse
    with plate.redrawing(0, 1):
        mouse.click(*(tick(1, "180°") - [0, 100]))
    plate.assert_reads(quotient=definite[0, 0], residual=abs(definite[0, 1]))
    plate.choose("indéfinie")
    with plate.redrawing(0, 1):
        zero, one = tick(0, "0"), tick(0, "1")
        mouse.click(*(zero - [0, 1.5 * (one - zero)[0]]))  # the bottom of the circle
    plate.assert_reads(quotient=indefinite[1, 1], mean=indefinite[1, 1])
    plate.choose("dégénérée")
    plate.press("angle", "ArrowRight", 10)  # on the kernel, where Ax is null
    plate.assert_reads(quotient=np.linalg.eigvalsh(degenerate)[0], weights=[0, 1], residual=0)
    plate.assert_routes_agree()


def work_ellipses(plate):
    matrix = np.cov(plate.data["cloud"].T, bias=True)
    with plate.redrawing(0, 1):
        plate.press("r", "ArrowLeft", 8)  # half the correlation
    matrix *= [[1, 0.5], [0.5, 1]]
    inverse = np.linalg.eigvalsh(np.linalg.inv(matrix))
    plate.assert_reads(inverse_axes=inverse**-0.5, direct_axes=inverse**0.5)
    plate.press("r", "ArrowLeft", 8)
    with plate.redrawing(0, 1):
        plate.press("s", "Home")
    plate.assert_reads(eigenvalues=[1, 1], inverse_axes=[1, 1])
    plate.assert_routes_agree()


def test_readouts_follow_the_controls_into_degenerate_states(visit):
    page = visit(PAGE)
    work_level_curves(WorkedPlate(page, "lignes-de-niveau"))
    work_rayleigh(WorkedPlate(page, "rayleigh"))
    work_ellipses(WorkedPlate(page, "ellipses-inverses"))
