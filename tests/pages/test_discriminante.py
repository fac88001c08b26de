"""The page on discriminant analysis, worked as a reader would."""

import numpy as np
from browsing import awake
from plate_states import load, marks, value
from playwright.sync_api import expect
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from worked_plate import WorkedPlate, standardised

from compute.datasets.penguins import SPECIES, read_penguins


def centres(x, groups):
    return np.array([x[groups == group].mean(axis=0) for group in np.unique(groups)])


def share_between(scores, groups):
    return 1 - (scores - centres(scores, groups)[groups]).var(axis=0) / scores.var(axis=0)


def fisher(x, groups):
    count = groups.max() + 1
    return LinearDiscriminantAnalysis(priors=np.full(count, 1 / count)).fit(x, groups)


def work_line(plate):
    z, groups = plate.data["table"], plate.data["groups"]
    plate.assert_reads(variance=np.linalg.eigvalsh(np.corrcoef(z.T))[-1])
    with plate.redrawing(0, 1, 2):
        plate.click(plate.label(2, "Fisher"))
    plate.assert_reads(ratio=share_between(fisher(z, groups).transform(z)[:, 0], groups))
    with plate.redrawing(0, 1, 2):
        plate.press("angle", "Home")
    plate.assert_reads(variance=1.0, ratio=share_between(z[:, 0], groups))


def work_direction(plate):
    noise, sides = plate.data["noise"], plate.data["sides"]
    with plate.redrawing(0, 1):
        plate.press("r", "Home")
        plate.handle().first.press("ArrowDown")
        plate.press("centre-y", "ArrowLeft", 6)
    centre = np.array([plate.setting("centre-x"), plate.setting("centre-y")])
    assert centre[1] < -0.3
    within = np.array([[1, -0.95], [-0.95, 1]])
    values, vectors = np.linalg.eigh(within)
    x = noise @ (vectors * np.sqrt(values)) @ vectors.T + np.outer(sides, centre)
    groups = (sides > 0).astype(int)
    plate.assert_reads(
        plain_errors=np.sum((x @ centre > 0) != groups),
        errors=np.sum(fisher(x, groups).predict(x) != groups),
        weights=np.linalg.solve(within, 2 * centre),
    )


def work_whitening(plate):
    z, groups = plate.data["table"], plate.data["groups"]
    middles, model = centres(z, groups), fisher(z, groups)
    nearest = np.linalg.norm(z[:, None] - middles, axis=2).argmin(axis=1)
    plate.assert_reads(errors=np.sum(nearest != groups), verdict="Papou")
    with plate.redrawing(0, 1):
        plate.press("blanchir", "End")
    plate.assert_reads(errors=np.sum(model.predict(z) != groups), verdict="Jugulaire")
    with plate.redrawing(0, 1):
        plate.press("inconnu-x", "Home")
    stranger = np.array([-2, plate.setting("inconnu-y")])
    offsets, inverse = stranger - middles, np.linalg.inv(np.cov((z - middles[groups]).T, ddof=0))
    plate.assert_reads(
        distances=np.sqrt(np.diag(offsets @ inverse @ offsets.T)),
        verdict=SPECIES[model.predict([stranger])[0]],
    )


def work_planes(plate):
    x, groups = plate.data["table"], plate.data["groups"]
    scores = np.linalg.svd(standardised(x), full_matrices=False)[0][:, :2]
    plate.assert_reads(
        errors=np.sum(fisher(scores, groups).predict(scores) != groups),
        ratios=share_between(scores, groups),
    )
    with plate.redrawing(0, 1):
        plate.press("plan", "End")
    model = LinearDiscriminantAnalysis().fit(x, groups)  # Its axes weigh the groups by size.
    plate.assert_reads(
        errors=np.sum(fisher(x, groups).predict(x) != groups),
        ratios=share_between(model.transform(x), groups),
    )
    with plate.redrawing(0):
        plate.choose("Cacher les espèces")
    assert plate.label(0, "Papou").count() == 0


def work_noise(plate):
    x, groups, known = (plate.data[key] for key in ("table", "groups", "known"))
    known = known.astype(bool)
    z = (x - x[known].mean(axis=0)) / x[known].std(axis=0)
    with plate.redrawing(0, 1, 2):
        plate.press("bruit", "End")
    wrong = fisher(z[known], groups[known]).predict(z) != groups
    plate.assert_reads(known=0.0, new=wrong[~known].mean())
    with plate.redrawing(0, 1, 2):
        plate.choose("Amortir l’inverse (α = 1)")
    middles = centres(z[known], groups[known])
    within = np.cov((z - middles[groups])[known].T, ddof=0)
    a = np.linalg.solve(within + np.eye(len(within)), middles[1] - middles[0])
    wrong = ((z - middles.mean(axis=0)) @ a > 0) != groups
    plate.assert_reads(known=wrong[known].mean(), new=wrong[~known].mean())


def test_every_plate_follows_its_controls(visit):
    page = visit("discriminante")
    work_line(WorkedPlate(page, "separer"))
    work_direction(WorkedPlate(page, "direction-de-fisher"))
    work_whitening(WorkedPlate(page, "arrondir-les-groupes"))
    work_planes(WorkedPlate(page, "deux-plans"))
    work_noise(WorkedPlate(page, "trop-beau"))


def test_the_borders_drawn_are_where_the_verdict_changes():
    plate = load("arrondir-les-groupes")
    borders = [layer for layer in plate.panels[0].layers if layer.mark == "line"][-1]
    for step in (0, 10, 20):
        shown = marks(borders, {"blanchir": step})
        points = np.column_stack([shown["x"], shown["y"]])
        for far, corner in points[np.isfinite(points[:, 0])].reshape(3, 2, 2):
            x, y = corner + (far - corner) / np.linalg.norm(far - corner)
            at = {"blanchir": step, "inconnu-x": x, "inconnu-y": y}
            first, second, third = np.sort(value(plate, "distances", **at))
            assert second - first < 1e-9 < third - second


def test_the_brush_follows_birds_from_one_plane_to_the_other(visit):
    page = visit("discriminante")
    figure = awake(page, "voisins")
    planes = figure.locator("[data-live] .role-mark.mark-symbol")
    counts = figure.locator("[data-live] .role-mark.mark-text text")
    coloured = "all => all.map(e => e.getAttribute('fill') !== 'var(--grey)')"
    assert f"retient {sum(map(int, counts.all_text_contents()))}," in page.inner_text("main")

    # A new rectangle, around the right of the principal plane: all the Gentoos.
    planes.first.scroll_into_view_if_needed()
    boxes = planes.first.locator("path").evaluate_all("a => a.map(e => e.getBoundingClientRect())")
    centres = np.array([[b["x"] + b["width"] / 2, b["y"] + b["height"] / 2] for b in boxes])
    species = read_penguins().species
    gentoos = centres[species == SPECIES.index("Papou")]
    low, high = gentoos.min(axis=0) - 3, gentoos.max(axis=0) + 3
    page.mouse.move(*high)
    page.mouse.down()
    page.mouse.move(*low, steps=5)
    page.mouse.up()
    inside = ((low <= centres) & (centres <= high)).all(axis=1)
    expect(counts.filter(has_text=str(len(gentoos)))).to_have_count(1)
    for plane in planes.all():
        found = np.array(plane.locator("path").evaluate_all(coloured))
        assert (found != inside).sum() <= 1  # One may lie on the edge.
