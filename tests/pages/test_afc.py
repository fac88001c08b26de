"""The page on correspondence analysis, worked as a reader would."""

import numpy as np
from worked_plate import WorkedPlate


def coordinates(counts):
    """The rows', then the columns', on two axes: by the SVD of the standardised residuals."""
    f = counts / counts.sum()
    r, c = f.sum(axis=1), f.sum(axis=0)
    left, roots, right = np.linalg.svd((f - np.outer(r, c)) / np.sqrt(np.outer(r, c)))
    scale = roots[:2] * np.sign(right[:2].sum(axis=1))
    return left[:, :2] * scale / np.sqrt(r)[:, None], right[:2].T * scale / np.sqrt(c)[:, None]


def profiles(counts):
    return counts / counts.sum(axis=1, keepdims=True)


def work_profiles(plate):
    counts = plate.data["counts"]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    chi2 = ((counts - expected) ** 2 / expected).sum()
    with plate.redrawing(0, 1):
        plate.choose("des colonnes")
    plate.assert_reads(chi2=chi2, inertia=chi2 / counts.sum())
    with plate.redrawing(0, 1):
        plate.press("lien", "Home")
    plate.assert_reads(chi2=0, inertia=0)
    assert plate.label(0, f"{expected[1, 0]:.0f}").is_visible()
    plate.press("lien", "ArrowRight", 10)
    plate.assert_reads(chi2=chi2 / 4)


def work_shades(plate):
    counts = plate.data["counts"]
    difference = profiles(counts)[0] - profiles(counts)[3]
    with plate.redrawing(0, 1):
        plate.press("nuances", "End")
    with plate.redrawing(0, 1):
        plate.click(plate.label(0, "marron"))
    plate.assert_reads(
        usual=np.sqrt(difference**2 @ [1 / 8, 1, 1, 1]),
        chi=np.sqrt(difference**2 @ (counts.sum() / counts.sum(axis=0))),
    )


def work_scores(plate):
    counts, eyes = plate.data["counts"], ("marron", "bleus", "noisette", "verts")
    with plate.redrawing(0, 1):
        plate.drag([120, 0], "marron")
    scores = np.array([plate.setting(f"{name}-x") for name in eyes])
    assert scores[0] > 0.5
    means = np.repeat(profiles(counts) @ scores, counts.sum(axis=1).astype(int))
    plate.assert_reads(kept=means.var() / np.repeat(scores, counts.sum(axis=0).astype(int)).var())
    plate.assert_routes_agree()
    for name in eyes:
        plate.press(f"{name}-x", "End")
    plate.assert_reads(kept=0)


def work_map(plate):
    counts = plate.data["counts"]
    rows, columns = coordinates(counts)
    with plate.redrawing(0, 1):
        plate.click(plate.label(0, "verts"))
    with plate.redrawing(0):
        plate.choose("aucun des deux")
    plate.assert_reads(place=columns[3], barycentre=profiles(counts.T)[3] @ rows)
    with plate.redrawing(0):
        plate.choose("yeux")
    plate.assert_reads(place=columns[3], barycentre=columns[3])


def work_passengers(plate):
    answers, counts = plate.data["answers"], plate.data["counts"]
    indicators = np.hstack([np.eye(column.max() + 1)[column] for column in answers.T])
    people, _ = coordinates(indicators * counts[:, None])
    with plate.redrawing(0, 1):
        for answer in ("équipage", "homme", "disparu"):
            plate.choose(answer)
    plate.assert_reads(count=670, place=people[counts.argmax()])
    with plate.redrawing(0, 1):
        plate.click(plate.label(0, "enfant"))
    plate.assert_reads(count=0)


def test_every_plate_follows_its_controls(visit):
    page = visit("afc")
    work_profiles(WorkedPlate(page, "profils"))
    work_shades(WorkedPlate(page, "khi-deux"))
    work_scores(WorkedPlate(page, "barycentres"))
    work_map(WorkedPlate(page, "carte-simultanee"))
    work_passengers(WorkedPlate(page, "passagers"))
