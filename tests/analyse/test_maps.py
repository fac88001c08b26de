"""Maps that can be explored, in a browser, against a PCA computed here."""

import csv
import io
import json
import re

import numpy as np
import pytest
from browsing import LABEL_FAULTS, at_rest, awake, find
from charts.redrawn import spec_faults

from planches.cli import main
from planches.french import show

N, P = 5000, 8
NAMES = [f"Établissement public d’enseignement n° {i} de la région du Nord" for i in range(N)]
NAMES[:3] = ["<b>Zoé</b>", "=1+1", "🙂 Œil"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
RING = 'svg g path[stroke="var(--pick)"]'


class Table:
    """Weighted, unscaled rows in three groups. The last one is supplementary."""

    def __init__(self, folder):
        random = np.random.default_rng(3)
        self.groups = random.integers(3, size=N)
        cells = random.normal(size=(N, P)) * np.arange(P, 0, -1) + 6 * self.groups[:, None]
        cells, weights = cells.round(3), random.integers(1, 5, N)
        with (folder / "t.csv").open("w", encoding="utf-8", newline="") as file:
            rows = zip(NAMES, self.groups, weights, cells.tolist(), strict=True)
            csv.writer(file).writerow(["nom", "lot", "effectif", *(f"v{j}" for j in range(P))])
            csv.writer(file).writerows([name, "ABC"[g], w, *row] for name, g, w, row in rows)
        self.page, numbers = folder / "r.html", folder / "r.json"
        options = ["--no-scale", "--weights", "effectif", "--supplementary-row", NAMES[-1]]
        options += ["-o", str(self.page), "--json", str(numbers)]
        assert main(["analyse", str(folder / "t.csv"), *options]) == 0
        self.weights = np.append(weights[:-1] / weights[:-1].sum(), 0)
        self.centred = cells - self.weights @ cells
        variances, axes = np.linalg.eigh(self.centred.T * self.weights @ self.centred)
        self.variances, axes = variances[::-1][:5], axes[:, ::-1][:, :5]
        theirs = json.loads(numbers.read_text("utf-8"))["pca"]["axes"]
        self.axes = axes * np.sign((axes * theirs).sum(axis=0))
        self.coord = self.centred @ self.axes
        self.cos2 = self.coord**2 / (self.centred**2).sum(axis=1)[:, None]
        self.contrib = 100 * self.weights[:, None] * self.coord**2 / self.variances


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return Table(tmp_path_factory.mktemp("maps"))


def said(figure, key):
    return figure.locator(f'output[data-value$=".{key}"]').text_content()


def sight(figure):
    return figure.locator("[name^=zoom]").evaluate_all("all => all.map(e => +e.value)")


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def ring(figure):
    return middle(figure.locator(RING).first)


def saved(figure, kind):
    with figure.page.expect_download() as download:
        figure.get_by_role("button", name=f"Télécharger en {kind}").click()
    return download.value.path().read_text("utf-8-sig")


def assert_shows(figure, table, row, axes=(0, 1)):
    axes = list(axes)
    assert said(figure, "name") == NAMES[row]
    assert said(figure, "coordinates") == show(table.coord[row, axes].tolist(), ".2f")
    assert said(figure, "cos2") == show(table.cos2[row, axes].sum(), ".2f")
    shares = table.contrib[row, axes] if table.weights[row] else np.full(2, np.nan)
    assert said(figure, "contributions") == show(shares.tolist(), ".3g")


def test_any_row_is_found_in_any_plane_and_the_address_keeps_it(visit, table):
    page = visit(table.page)
    figure = awake(page, "rapport-plans")
    assert figure.locator("svg").bounding_box()["width"] > 950
    for query, row in [("zoe", 0), ("oeil", 2), ("nord 4999", N - 1), ("ETABLI 321", 321)]:
        find(figure, query)
        assert_shows(figure, table, row)
    assert said(figure, "aside") == f"({'ABC'[table.groups[321]]})"
    find(figure, "personne")
    assert figure.locator(".found").text_content() == "Aucun nom ne correspond."
    page.keyboard.press("Escape")
    figure.get_by_role("button", name="Agrandir").click()
    figure.get_by_label("Plan", exact=False).first.select_option(label="Axes 3 et 5")
    assert sight(figure) == [0, 0, 0]
    assert_shows(figure, table, 321, (2, 4))
    figure.locator(".drawing").press("+")
    figure.locator(".drawing").press("ArrowLeft")
    page.wait_for_url(re.compile(rf"zoom-x={sight(figure)[1]}\b"))
    again = awake(visit(table.page, "?" + page.url.partition("?")[2]), "rapport-plans")
    assert again.locator("svg").inner_html() == figure.locator("svg").inner_html()
    assert_shows(again, table, 321, (2, 4))


def test_zoom_drag_and_pick_with_a_mouse(visit, table):
    page = visit(table.page)
    figure = awake(page, "rapport-plans")
    figure.locator(".drawing").scroll_into_view_if_needed()
    far = np.abs(table.coord[:, :2] - table.coord[0, :2]).min(axis=1).argmax()
    find(figure, f"n° {far}")
    first = ring(figure)
    find(figure, "zoe")
    scales = (ring(figure) - first) / (table.coord[0, :2] - table.coord[far, :2]) * [1, -1]
    assert scales[0] == pytest.approx(scales[1], rel=0.03)
    for _ in range(5):
        figure.get_by_role("button", name="Agrandir").click()
    assert figure.evaluate(LABEL_FAULTS) == []
    names = figure.locator("svg g text", has_text="…").all_text_contents()
    assert len(set(names)) == len(names) > 10

    start = ring(figure)
    page.mouse.move(*start + 50)
    page.mouse.down()
    page.mouse.move(*start + np.array([110, 20]), steps=6)
    page.mouse.up()
    assert ring(figure) == pytest.approx(start + np.array([60, -30]), abs=1)
    assert said(figure, "name") == NAMES[0]

    scale = 32 * np.linalg.norm(scales) / np.sqrt(2)
    gaps = (table.coord[:, :2] - table.coord[0, :2]) * [scale, -scale]
    nearest = np.argsort(np.hypot(*gaps.T))[1]
    page.mouse.click(*ring(figure) + gaps[nearest])
    assert_shows(figure, table, nearest)
    label = figure.locator("svg g text", has_text="…").last
    number = int(re.search(r"\d+", label.text_content())[0])
    page.mouse.click(*middle(label))
    assert_shows(figure, table, number)

    before, top = sight(figure), page.evaluate("scrollY")
    page.mouse.wheel(0, 40)
    page.wait_for_function(f"scrollY > {top} + 39")
    assert sight(figure) == before
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.wait_for_url(re.compile(r"zoom=550\b"))


def touch(page, *paths):
    """Each finger goes from the first to the second of its two places."""
    session = page.context.new_cdp_session(page)
    for n in [*range(9), 8, 8]:
        places = (np.add(start, np.subtract(end, start) * n / 8) for start, end in paths)
        points = [{"x": x, "y": y, "id": k} for k, (x, y) in enumerate(places)]
        kind = "touchMove" if n else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(60 if n == 8 else 15)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_fingers_pinch_drag_and_scroll(visit, table):
    page = visit(table.page, **PHONE)
    figure = awake(page, "rapport-plans")
    figure.get_by_label("Chercher").fill("zoe")
    figure.get_by_role("listbox").get_by_role("option").tap()
    figure.locator(".drawing").evaluate("e => e.scrollIntoView({block: 'center'})")
    at, top = ring(figure), page.evaluate("scrollY")
    touch(page, (at - [0, 20], at - [0, 80]), (at + np.array([0, 20]), at + np.array([0, 80])))
    at_rest(figure)
    assert sight(figure)[0] == pytest.approx(200, abs=3)
    assert ring(figure) == pytest.approx(at, abs=6)
    at, centre = ring(figure), middle(figure.locator(".drawing"))
    touch(page, (centre, centre + np.array([-50, 20])))
    at_rest(figure)
    assert ring(figure) == pytest.approx(at + np.array([-50, 20]), abs=2)
    assert (page.evaluate("scrollY"), said(figure, "name")) == (top, NAMES[0])
    before = sight(figure)
    touch(page, (centre, centre + np.array([5, -120])))
    page.wait_for_function(f"scrollY > {top} + 60")
    assert sight(figure) == before
    assert figure.evaluate(LABEL_FAULTS) == []


def test_filters_and_downloads_hold_the_same_rows(visit, table):
    figure = awake(visit(table.page), "rapport-plans")
    figure.locator("[name=plan]").select_option(label="Axes 1 et 3")
    shares = table.contrib[:, ::2][:, :2] @ table.variances[[0, 2]] / table.variances[[0, 2]].sum()
    for label, kept in [
        ("aucun", np.ones(N, bool)),
        ("cos² ≥ 0,8", table.cos2[:, [0, 2]].sum(axis=1) >= 0.8),
        ("contribution ≥ 0,1\u202f%", shares >= 0.1),
    ]:
        figure.locator("[name=filtre]").select_option(label=label)
        assert said(figure, "kept") == show(int(kept.sum()))
        lines = list(csv.reader(io.StringIO(saved(figure, "CSV")), delimiter=";"))
        start = next(k for k, line in enumerate(lines) if line[0] == "Nom")
        rows = lines[start + 1 :]
        assert [row[0].removeprefix("'") for row in rows] == np.array(NAMES)[kept].tolist()
        numbers = [[float(cell.replace(",", ".")) for cell in row[3:7]] for row in rows]
        expected = np.hstack([table.coord[:, [0, 2]], table.cos2[:, [0, 2]]])[kept]
        assert numbers == pytest.approx(expected, abs=1e-3)
    drawn = figure.locator('svg g path[fill^="var(--group"]').evaluate_all(
        "all => all.map(e => e.getAttribute('d').split('M').length - 1)"
    )
    assert sum(drawn) == kept.sum()
    picture = saved(figure, "SVG")
    assert "Axe 3" in picture and "var(" not in picture and "individus supplémentaires" in picture
    figure.locator("[name=couleur]").select_option(label="aucune")
    assert figure.locator('svg [fill^="var(--group"]').count() == 0


def test_other_downloads_say_what_they_lack(visit, table):
    figure = awake(visit(table.page), "rapport-atypiques")
    note = json.loads(saved(figure, "JSON"))["screen"]["note"]
    assert "50 lignes sur 4\u202f999" in note
    assert note in saved(figure, "CSV")


def test_unscaled_weighted_variables_and_profiles(visit, table):
    page = visit(table.page)
    figure = awake(page, "rapport-cercle")
    find(figure, "v3")
    tips = table.axes[3, :2] * np.sqrt(table.variances[:2])
    variances = table.weights @ table.centred**2
    assert said(figure, "coordinates") == show(tips.tolist(), ".2f")
    assert said(figure, "cos2") == show(tips @ tips / variances[3], ".2f")
    assert "cercle" not in figure.locator(".panel-title").text_content()
    figure = awake(page, "rapport-biplot")
    row = np.hypot(*table.coord[:-1, :2].T).argmax()
    gaps = (table.centred[row] - table.axes[:, :2] @ table.coord[row, :2]) / np.sqrt(variances)
    assert said(figure, "miss") == show(np.abs(gaps).mean(), ".2f")
    assert said(figure, "variable") == f"v{np.abs(table.centred[row] / variances**0.5).argmax()}"


def test_a_map_fills_the_screen_and_the_sheet(visit, table):
    page = visit(table.page)
    figure = awake(page, "rapport-plans")
    page.evaluate("delete Element.prototype.requestFullscreen")
    figure.get_by_role("button", name="Plein écran").click()
    box = figure.locator("svg").bounding_box()
    assert box["width"] > 1200 and 450 < box["height"] < 900 - box["y"]
    assert figure.evaluate(LABEL_FAULTS) == []
    page.keyboard.press("Escape")
    page.emulate_media(media="print")
    assert figure.locator("svg").bounding_box()["width"] > 0.95 * figure.bounding_box()["width"]


def test_the_opening_map_reads_without_the_script(visit, table):
    figure = visit(table.page, java_script_enabled=False).locator("#planche-rapport-plans")
    assert_shows(figure, table, np.hypot(*table.coord[:-1, :2].T).argmax())
    words = figure.locator("svg text").all_text_contents()
    assert {"A", "B", "C", "individus supplémentaires"} <= set(words)
    assert figure.locator("svg image").count() == 1
    assert not figure.locator(".zoom").is_visible()


def test_a_whole_map_is_saved_as_vega_lite_with_each_of_its_dots(visit):
    figure = awake(visit("exemple-decathlon"), "rapport-plans")
    with figure.page.expect_download() as download:
        figure.locator('[data-tool="vl.json"]').click()
    assert spec_faults(figure, download.value.path().read_bytes()) == []
