"""The report in a browser: what it says, and what its controls do."""

import csv
import re

import numpy as np
import pytest
from browsing import LABEL_FAULTS, at_rest, awake, find, set_state
from references import ROOT, load

from planches.analyse import analyse
from planches.cli import main
from planches.french import show
from planches.tables import read_table

ODD = ["a</script>b", "*x*", "$a$", "@b", "=1+1", "{{ x }}", "{0}", "Léo", "Léo"]
SUBJECTS = ["Maths", "Histoire de l'art", "Sc. éco.", "<i>k</i>", "SVT"]


def write_report(folder, header, rows, *options):
    with (folder / "notes.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    assert main(["analyse", str(folder / "notes.csv"), "-o", str(folder / "r.html"), *options]) == 0
    return folder / "r.html"


def latent(n, p):
    random = np.random.default_rng(4)
    table = 2 * random.normal(size=(n, 2)) @ random.normal(size=(2, p))
    return (10 + table + random.normal(size=(n, p))).round(2)


def readout(page, key):
    return page.locator(f'output[data-value="rapport-{key}"]').text_content()


def prose(page):
    return " ".join(page.locator("main").text_content().split())


def plates(page):
    names = page.locator("[data-plate]").evaluate_all("all => all.map(f => f.dataset.plate)")
    return [name.removeprefix("rapport-") for name in names]


def test_the_decathlon_page_shows_the_values_of_r(visit):
    reference, page = load("decathlon"), visit("exemple-decathlon")
    expected, rows = reference.expected, reference.expected["rows"]

    set_state(awake(page, "rapport-eboulis"), {"axes": 3})
    assert readout(page, "eboulis.kept_share") == show(
        sum(expected["pca"]["percent"][:4]) / 100, ".1%"
    )

    figure = awake(page, "rapport-plans")
    figure.get_by_label("Plan").first.select_option(label="Axes 1 et 3")
    at_rest(figure)
    assert "Axe 3 (14,0" in figure.locator("svg.marks").first.text_content()
    find(figure, "Karpov")
    own = {
        k: reference.pca(f"ind_{k}")[rows.index("Karpov"), ::2]
        for k in ("coord", "cos2", "contrib")
    }
    assert readout(page, "plans.name") == "Karpov"
    assert readout(page, "plans.coordinates") == show(own["coord"].tolist(), ".2f")
    assert readout(page, "plans.cos2") == show(own["cos2"].sum(), ".2f")
    assert readout(page, "plans.contributions") == show(own["contrib"].tolist(), ".3g")

    figure = awake(page, "rapport-liens")
    figure.locator("select[name=paire]").select_option(label="Poids et Disque")
    at_rest(figure)
    assert readout(page, "liens.plain") == show(expected["correlation"][2][6], ".2f")
    assert readout(page, "liens.partial") == show(expected["partial_correlation"][2][6], ".2f")

    figure = awake(page, "rapport-atypiques")
    figure.locator("select[name=individu]").select_option(label="Casarsa")
    at_rest(figure)
    row = rows.index("Casarsa")
    assert readout(page, "atypiques.squared") == show(expected["mahalanobis_d2"][row], ".1f")
    headings = read_table(ROOT / "content/data/decathlon-points.csv").columns
    cause = headings.index(readout(page, "atypiques.cause"))
    others = np.column_stack([np.ones(41), np.delete(reference.table, cause, axis=1)])
    fitted = others @ np.linalg.lstsq(others, reference.table[:, cause])[0]
    assert readout(page, "atypiques.expected") == show(fitted[row], ".4g")

    tabs = page.locator(".tabs").last
    tabs.get_by_text("Contributions").click()
    table = tabs.locator("table:visible")
    table.get_by_role("button", name="Axe 2").click()
    contributions = reference.pca("ind_contrib")[:, 1]
    first = table.locator("tbody tr").first.locator("th, td").all_text_contents()
    assert (first[0], first[2]) == (rows[contributions.argmax()], show(contributions.max(), ".2f"))
    assert "oppose Longueur (0,74), Poids (0,62)" in prose(page)


def test_a_class_with_holes_groups_and_odd_names(visit, tmp_path):
    names = [*ODD, *"ABCDEFGHIJK"]
    table = latent(len(names), len(SUBJECTS))
    table[1, 2] = table[12, 0] = np.nan
    rows = [[name, "AB"[i % 2], "xyz"[i % 3], 0.1, *table[i]] for i, name in enumerate(names)]
    header = ["Élève", "Groupe", "LV2", "Fixe", *SUBJECTS]
    options = ["--response", "SVT", "--supplementary", "LV2"]
    page = visit(write_report(tmp_path, header, rows, *options))
    found = analyse(table, columns=SUBJECTS, response="SVT")

    assert page.title() == "Analyse du tableau «\u00a0notes\u00a0»"
    roles = page.locator("#lecture ~ * tbody tr", has_text="Fixe").first
    assert roles.locator("th, td").all_text_contents() == ["Fixe", "écartée", "constante"]
    assert "Maths, Histoire de l'art, Sc. éco., <i>k</i> et SVT" in prose(page)
    assert page.locator("main a:not([href^='#'], [href^='https://doi'])").count() == 0
    filled = page.locator("details", has_text="Les valeurs estimées").locator("tbody tr").first
    estimate = show(found["imputation"]["values"][0], ".4g")
    assert filled.locator("th, td").all_text_contents()[:3] == ["*x*", "Sc. éco.", estimate]

    figure = awake(page, "rapport-plans")
    assert figure.locator(".panel-title").first.text_content() == "Les individus, selon LV2"
    figure.get_by_label("Chercher").click()
    assert figure.get_by_role("listbox").get_by_role("option").all_text_contents() == names
    figure.get_by_label("Chercher").blur()
    circled = figure.locator('svg.marks g path[stroke="var(--grey)"]')
    assert circled.get_attribute("d").count("M") == 2
    set_state(figure, {"individu": 0})
    assert readout(page, "plans.name") == "a</script>b"
    assert readout(page, "plans.coordinates") == show(
        found["pca"]["ind_coord"][0, :2].tolist(), ".2f"
    )
    with page.expect_download() as download:
        figure.get_by_role("button", name="Télécharger en CSV").click()
    assert "\n'=1+1;" in download.value.path().read_text(encoding="utf-8")

    figure = awake(page, "rapport-ridge")
    assert figure.locator("input[name=k]").input_value() == str(found["ridge"]["best"])
    set_state(figure, {"k": 50})
    assert readout(page, "ridge.error") == show(np.sqrt(found["ridge"]["cv_error"][50]), ".3g")
    faults = [awake(page, f"rapport-{name}").evaluate(LABEL_FAULTS) for name in plates(page)]
    assert faults == [[]] * 11


@pytest.mark.parametrize(
    ("shape", "said"),
    [
        ((12, 4), ["rang est 3", "c3 = c0 + 2 × c1 − 5"]),
        ((8, 300), ["rang est 7", "plus de colonnes que de lignes", "la densité de leurs pointes"]),
    ],
)
def test_a_table_without_an_inverse(visit, tmp_path, shape, said):
    table = latent(*shape)
    table[:, 3] = table[:, 0] + 2 * table[:, 1] - 5
    page = visit(write_report(tmp_path, [f"c{j}" for j in range(shape[1])], table.tolist()))
    assert [words for words in said if words not in prose(page)] == []
    assert plates(page) == ["eboulis", "plans", "cercle", "axes", "biplot"]
    assert not re.search(r"\b(NaN|nan|inf|None)\b", prose(page))
    set_state(awake(page, "rapport-axes"), {"axe": 1})
    assert readout(page, "axes.share") == show(analyse(table)["pca"]["percent"][1] / 100, ".1%")


def test_a_tall_table_shows_its_density_and_extremes(visit, tmp_path):
    table = latent(20_000, 6)
    table[777, 0] += 30
    path = write_report(tmp_path, list("abcdef"), table.tolist())
    assert path.stat().st_size < 2_000_000
    page = visit(path)
    assert "la carte montre leur densité" in prose(page)
    figure = awake(page, "rapport-plans")
    before = figure.locator("svg.marks").inner_html()
    set_state(figure, {"plan": 2})
    find(figure, "779")
    assert figure.locator("svg.marks").inner_html() != before
    coordinates = analyse(table)["pca"]["ind_coord"][777, 1:3].tolist()
    assert readout(page, "plans.coordinates") == show(coordinates, ".2f")
    assert readout(page, "atypiques.cause") == "a"
    assert readout(page, "atypiques.actual") == show(table[777, 0], ".4g")


def test_long_names_keep_what_tells_them_apart(tmp_path):
    header = [
        f"Dans quelle mesure approuvez-vous la phrase {j} de notre longue enquête ?" for j in "AB"
    ]
    rows = [[f"\x07élève {i}", *row] for i, row in enumerate(latent(3, 2))]
    html = write_report(tmp_path, ["nom", *header], rows).read_text(encoding="utf-8")
    assert "…A… et …B…" in html
    assert "\x07" not in html
