"""The page on weights, metrics and duality, worked as a reader would."""

import numpy as np
from worked_plate import WorkedPlate


def leading(matrix):
    values, vectors = np.linalg.eig(matrix)
    return values.real.max(), vectors[:, values.real.argmax()].real


def recovered(distances, k=2):
    """The spectrum, and the distances on the map of k axes."""
    n = len(distances)
    centring = np.eye(n) - 1 / n
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    points = vectors[:, -k:] * np.sqrt(values[-k:])
    return values / n, np.linalg.norm(points[:, None] - points, axis=2)


def work_weights(plate):
    x, brest = plate.data["places"], list(plate.data["cities"]).index("Brest")
    with plate.redrawing(0, 1):
        plate.click(plate.label(0, "Brest"))
    with plate.redrawing(0, 1):
        plate.press("poids", "End")
    weights = np.where(np.arange(9) == brest, 0.98, 0.02 / 8)
    variance, u = leading(np.cov(x.T, aweights=weights, bias=True))
    offset = x[brest] - weights @ x
    plate.assert_reads(
        distance=np.linalg.norm(offset), contribution=0.98 * (offset @ u) ** 2 / variance
    )
    plate.press("poids", "Home")
    others = np.delete(x, brest, axis=0).mean(axis=0)
    plate.assert_reads(distance=np.linalg.norm(x[brest] - others), contribution=0)
    plate.assert_routes_agree()


def work_metric(plate):
    sigma = np.cov(plate.data["table"].T, bias=True)
    with plate.redrawing(0, 1):
        plate.drag([20, 40])
    units = np.array([plate.setting("unites-x"), plate.setting("unites-y")])
    assert units[0] > 12 and units[1] < 7
    variance, u = leading(sigma / units**2)
    plate.assert_reads(slope=u[1] / u[0], share=variance / np.trace(sigma / units**2))
    plate.press("unites-x", "Home")
    plate.press("unites-y", "End")
    plate.assert_reads(slope=np.polyfit(*plate.data["table"].T, 1)[0])


def work_diagram(plate):
    x, d, m = (plate.data[key] for key in ("table", "weights", "metric"))
    u = x.T @ (d * (x @ (m * [1, 1, 0])))
    with plate.redrawing(0, 1):
        plate.press("pas", "ArrowRight", 2)
    plate.assert_reads(factor=f"{d @ (x @ (m * u)) ** 2 / (m @ u**2):.3f}".replace(".", ","))
    values = np.sort(np.linalg.eigvals((x.T * d) @ x * m).real)[::-1]
    plate.press("pas", "End")
    with plate.redrawing(0, 1):
        plate.choose("L’axe 2")
    plate.assert_reads(factor=f"{values[1]:.3f}".replace(".", ","))


def work_map(plate):
    d = plate.data["distances"]
    with plate.redrawing(0, 1):
        plate.press("etape", "ArrowRight", 4)
    plate.assert_reads(error=np.abs(recovered(d, 1)[1] - d).max())
    with plate.redrawing(0, 1):
        plate.press("etape", "End")
    plate.assert_reads(error=np.abs(recovered(d)[1] - d).max())
    lille, brest, lyon = (plate.label(1, n).bounding_box() for n in ("Lille", "Brest", "Lyon"))
    assert lille["y"] < lyon["y"] and brest["x"] < lyon["x"]


def work_false_distance(plate):
    d, lyon = plate.data["distances"] * 1.0, list(plate.data["cities"]).index("Lyon")
    with plate.redrawing(0):
        plate.click(plate.label(0, "Lyon"))
    with plate.redrawing(0, 1):
        plate.press("facteur", "Home")
    d[0, lyon] = d[lyon, 0] = 0.2 * d[0, lyon]
    values, drawn = recovered(d)
    plate.assert_reads(wanted=d[0, lyon], lowest=values[0], drawn=drawn[0, lyon])


def test_every_plate_follows_its_controls(visit):
    page = visit("dualite")
    work_weights(WorkedPlate(page, "poids"))
    work_metric(WorkedPlate(page, "metrique"))
    work_diagram(WorkedPlate(page, "schema-de-dualite"))
    work_map(WorkedPlate(page, "carte-des-villes"))
    work_false_distance(WorkedPlate(page, "fausse-distance"))
