import numpy as np
from browsing import set_state
from plate_states import read
from worked_plate import WorkedPlate, standardised

from planches.french import show


def check_cells(plate):
    before, z = plate.marks(-1), standardised(plate.data["table"])
    r = np.corrcoef(z.T)[0, 2]
    plate.click(plate.label(2, show(r, ".2f")).first)
    assert plate.reads("cell") == show(r, ".3f")
    plate.step(-1)
    plate.step(-1)
    assert read(plate.reads("total")) == round(z[:7, 0] @ z[:7, 2], 10)
    assert plate.reads("cell") == show(z[:7, 0] @ z[:7, 2] / 9, ".3f")
    assert plate.marks(-1) != before


def check_likeness(plate):
    before, z = plate.marks(-1), standardised(plate.data["table"])
    likeness = z @ z.T / len(z)
    i, j = np.unravel_index(likeness.argmin(), likeness.shape)
    plate.click(plate.label(0, show(100 * likeness[i, j], ".0f")).first)
    assert plate.reads("cell") == show(likeness[i, j], ".3f")
    set_state(plate.figure, {"matieres": 1})
    assert plate.reads("cell") == show(z[i, :2] @ z[j, :2] / len(z), ".3f")
    assert plate.reads("rank") == "2"
    assert plate.marks(-1) != before


def check_elimination(plate):
    before, axes, oblique = plate.marks(-1), plate.data["axes"], plate.data["oblique"]
    assert np.allclose(plate.data["inverse"], axes.T)
    assert plate.reads("distance") == "0,00"
    assert plate.reads("verdict") == "U⁻¹ = Uᵀ"
    set_state(plate.figure, {"base": 1})
    distance = np.abs(np.linalg.inv(oblique) - oblique.T).max()
    assert plate.reads("distance") == show(distance, ".2f")
    assert plate.reads("verdict") == "A⁻¹ ≠ Aᵀ"
    assert "U⁻¹" not in plate.figure.inner_text()
    set_state(plate.figure, {"base": 0, "etape": 1})
    plate.step(-1)
    assert plate.reads("verdict") == "calcul en cours"
    assert plate.reads("operation") == f"L₁ ← L₁ / {show(axes[:, 0].max(), '.2f')}"
    assert plate.marks(-1) != before


def check_collinearity(plate):
    before = plate.marks(-1)
    estimates = np.linalg.lstsq(plate.data["z"], plate.data["responses"])[0]
    assert plate.reads("observed") == show(estimates[0].std(), ".2f")
    assert plate.reads("wrong") == str((estimates < 0).any(axis=0).sum())
    plate.press("r", "End")
    assert plate.reads("vif") == show(1 / (1 - 0.98**2), ".2f")
    assert plate.marks(-1) != before


def test_each_plate_answers_its_controls(visit):
    checks = {
        "case-par-case": check_cells,
        "ressemblances": check_likeness,
        "gauss-jordan": check_elimination,
        "colinearite": check_collinearity,
    }
    page = visit("pas-a-pas")
    for name, check in checks.items():
        check(WorkedPlate(page, name))


def test_a_link_in_a_previewed_definition_leads_to_its_page(visit):
    page = visit("formes-quadratiques")
    page.locator('[data-plate="ellipses-inverses"] .checks summary').click()
    page.locator('a[href="glossaire.html#gauss-jordan"]').first.hover()
    link = page.locator(".preview").get_by_role("link", name="la page pas à pas")
    assert link.get_attribute("href") == "pas-a-pas.html"
