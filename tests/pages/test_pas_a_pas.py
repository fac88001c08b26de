import numpy as np
from browsing import at_rest, set_state
from plate_reading import drawing, readout, run_checks

from planches.french import show


def standardised(data):
    table = np.array(data["table"])
    return (table - table.mean(axis=0)) / table.std(axis=0)


def tap(figure, panel, words):
    """Click where a panel first writes these words."""
    label = figure.locator("svg.marks").nth(panel).get_by_text(words, exact=True).first
    label.click(force=True)
    at_rest(figure)


def step_back(figure):
    figure.locator('[data-step="-1"]').click()
    at_rest(figure)


def check_cells(figure, data):
    before, z = drawing(figure), standardised(data)
    r = np.corrcoef(z.T)[0, 2]
    tap(figure, 2, show(r, ".2f"))
    assert readout(figure, "cell") == show(r, ".3f")
    step_back(figure)
    step_back(figure)
    assert readout(figure, "total") == show(z[:7, 0] @ z[:7, 2], ".4f")
    assert drawing(figure) != before


def check_likeness(figure, data):
    before, z = drawing(figure), standardised(data)
    likeness = z @ z.T / len(z)
    i, j = np.unravel_index(likeness.argmin(), likeness.shape)
    tap(figure, 0, show(100 * likeness[i, j], ".0f"))
    assert readout(figure, "cell") == show(likeness[i, j], ".3f")
    set_state(figure, {"matieres": 1})
    assert readout(figure, "cell") == show(z[i, :2] @ z[j, :2] / len(z), ".3f")
    assert readout(figure, "rank") == "2"
    assert drawing(figure) != before


def check_elimination(figure, data):
    before, axes, oblique = drawing(figure), np.array(data["axes"]), np.array(data["oblique"])
    assert np.allclose(data["inverse"], axes.T)
    assert readout(figure, "distance") == "0,00"
    set_state(figure, {"base": 1})
    distance = np.abs(np.linalg.inv(oblique) - oblique.T).max()
    assert readout(figure, "distance") == show(distance, ".2f")
    set_state(figure, {"base": 0, "etape": 1})
    step_back(figure)
    assert readout(figure, "operation") == f"L₁ ← L₁ / {show(axes[:, 0].max(), '.2f')}"
    assert drawing(figure) != before


def check_collinearity(figure, data):
    before = drawing(figure)
    estimates = np.linalg.lstsq(data["z"], data["responses"])[0]
    assert readout(figure, "observed") == show(estimates[0].std(), ".2f")
    assert readout(figure, "wrong") == str((estimates < 0).any(axis=0).sum())
    figure.locator('input[name="r"]').press("End")
    at_rest(figure)
    assert readout(figure, "vif") == show(1 / (1 - 0.98**2), ".2f")
    assert drawing(figure) != before


def test_each_plate_answers_its_controls(visit, built):
    checks = {
        "case-par-case": check_cells,
        "ressemblances": check_likeness,
        "gauss-jordan": check_elimination,
        "colinearite": check_collinearity,
    }
    run_checks(visit, built("pas-a-pas"), checks)
