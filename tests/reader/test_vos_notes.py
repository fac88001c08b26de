"""The plate `vos-notes`, against numpy after each kind of change, in each engine."""

import numpy as np
import pytest
from browsing import awake
from plate_states import load
from plate_states import read as parse
from reader.tabs import ChromiumTab, until

from planches.french import show

PLATE = "#planche-vos-notes"
PHILO, LATIN, NOE = 4, 5, 8


def marks_of(tab):
    return np.reshape([parse(x) for x in tab.get(f"{PLATE} .cells input", "e.value")], (12, 6))


def written(tab, panel):
    """The texts of a panel's marks that move."""
    return tab.get(f"{PLATE} .panel:nth-child({panel}) [data-layer] text")


def dots(tab):
    """The pupils on the screen, in order."""
    centre = "(b => [b.x + b.width / 2, b.y + b.height / 2])(e.getBoundingClientRect())"
    return np.array(tab.get(f'{PLATE} .panel:first-child path[fill="var(--individual)"]', centre))


def follows(tab):
    """Every panel and readout is what numpy makes of the marks on screen, which it returns."""
    marks = marks_of(tab)
    r = np.corrcoef(marks.T)
    values, vectors = np.linalg.eigh(r)
    smallest, largest, plane = tab.get(f"{PLATE} .readouts output")[:3]
    assert written(tab, 2) == [show(x, ".2f") for x in r.ravel().tolist()]
    assert plane == show(values[-2:].sum() / 6, ".0%")
    if np.linalg.matrix_rank(r, 1e-12) < 6:
        assert (smallest, written(tab, 3)[-1]) == ("0", "0")
        assert "pas d’inverse" in largest
        assert written(tab, 4) == ["R est singulière\u00a0:", "elle n’a pas d’inverse."]
    else:
        inverse = np.linalg.inv(r)
        assert (smallest, largest) == (show(values[0], ".2g"), show(inverse.max(), ".0f"))
        cells = [show(x, ".1f" if abs(x) < 10 else ".0f") for x in inverse.ravel().tolist()]
        assert inverse.max() >= 1e4 or written(tab, 4) == cells
    # The cloud is that of the first plane, up to a turn and a scale.
    scores = (marks - marks.mean(0)) / marks.std(0) @ vectors[:, -2:]
    seen = dots(tab) - dots(tab).mean(0)
    products = [a @ a.T / (a * a).sum() for a in (scores, seen)]
    assert np.allclose(*products, 0, 1e-3)
    return marks


def test_each_kind_of_change_gives_what_numpy_gives(read, built):
    tab = read(built("index"))
    tab.show("vos-notes")
    start = follows(tab)
    tab.type(f"{PLATE} [name=notes-0-0]", *"7,25", "Enter")
    assert (follows(tab) - start).ravel().tolist() == [7.25 - 13] + [0] * 71

    before, at = marks_of(tab), dots(tab)[NOE]
    tab.mouse(*(at + share * np.array([120, 90]) for share in np.linspace(0, 1, 5)))
    assert np.allclose(dots(tab)[NOE], at + np.array([120, 90]), 0, 2.5)
    assert np.flatnonzero((follows(tab) != before).any(1)).tolist() == [NOE]
    at, before = dots(tab)[NOE], marks_of(tab)
    tab.press("ArrowUp")
    assert dots(tab)[NOE, 1] < at[1] - 2
    assert np.flatnonzero((follows(tab) != before).any(1)).tolist() == [NOE]

    before = follows(tab)
    tab.click(f'{PLATE} [data-share="0.5"]')
    assert np.allclose(follows(tab)[:, LATIN], before[:, [PHILO, LATIN]].mean(1), 0, 0.03)
    tab.click(f'{PLATE} [data-share="1"]')
    assert follows(tab)[:, LATIN].tolist() == before[:, PHILO].tolist()
    tab.type(f"{PLATE} [name=notes-1-{LATIN}]", *"15,5", "Tab")
    follows(tab)

    until(lambda: "notes-1-5=15.5" in tab.js("() => location.search"), True)
    drawn = dots(tab) - dots(tab)[0]
    tab.goto(tab.js("() => location.href") + "&again")
    tab.show("vos-notes")
    assert np.allclose(dots(tab) - dots(tab)[0], drawn, 0, 0.05)
    tab.click(f"{PLATE} [data-tool=reset]")
    assert follows(tab).tolist() == start.tolist()


def test_a_finger_takes_a_pupil_round_the_map_and_nothing_flips(visit):
    page = visit("index", viewport={"width": 375, "height": 667}, is_mobile=True, has_touch=True)
    tab, touch = ChromiumTab(page), page.context.new_cdp_session(page)
    awake(page, "vos-notes").locator(".marks").first.evaluate("e => e.scrollIntoView(false)")
    start, seen = marks_of(tab), [dots(tab)]

    def send(kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        page.evaluate("new Promise(requestAnimationFrame)")

    centre = seen[0].mean(0)
    arm = complex(*(seen[0][NOE] - centre))
    send("touchStart", seen[0][NOE])
    for turn in arm * np.exp(1j * np.linspace(0, 2 * np.pi, 37)[1:]):
        send("touchMove", centre + np.array([turn.real, turn.imag]))
        seen.append(dots(tab))
        if len(seen) == 18:
            assert (follows(tab) != start)[NOE].all()
            row = page.locator(f"{PLATE} [name=notes-{NOE}-0]").bounding_box()
            box = page.locator(f"{PLATE} .cells").bounding_box()
            assert 0 < box["y"] < row["y"] < box["y"] + box["height"] - row["height"]
    send("touchEnd")
    # The finger moves by 22 px at a time; a flip would throw some pupils by over 200.
    assert np.abs(np.delete(np.diff(seen, axis=0), NOE, axis=1)).max() < 12
    assert np.allclose(follows(tab), start, 0, 0.051)


@pytest.mark.parametrize("mark", [0, 10.1])
def test_a_subject_that_no_longer_varies_is_named_as_the_cause(mark):
    plate = load("vos-notes")
    state = {f"notes-{i}-2": mark for i in range(12)}
    assert plate.values["smallest"].at(state) == 0
    assert plate.values["largest"].at(state) == "pas d’inverse, une matière ne varie plus"
    assert np.isnan(plate.panels[1].table["SVT"].at(state)).all()
