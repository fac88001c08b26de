"""The report's sentences on tables of every shape, against values computed here."""

import html
import json
import re

import numpy as np
import pytest

from compute.charts import crowd
from compute.charts.formats import measures, share, share_format
from compute.charts.maps import individuals_map
from compute.maths.significance import chance
from planches.analyse import analyse
from planches.cli import main
from planches.french import show

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error::RuntimeWarning")]
NEVER = [
    r"\b(NaN|nan|inf|None)\b|∞|[{}]",
    r"(?<![\d,])(0|100),0+ %",
    r"(?<![\d,] )(?<![\d,])(1|un|une) (corrélations|individus|liens|axes|variables|autres)\b",
    r"\b(que|de) [ÉAO]\w+",
    r"\(−?0,00\)|partielle de −?0,00\b",
    r"\d{12}|(\d{3} ){5}",
]


def latent(n, p):
    random = np.random.default_rng(4)
    table = 2 * random.normal(size=(n, 2)) @ random.normal(size=(2, p))
    return (10 + table + random.normal(size=(n, p))).round(1)


def names(count):
    return ["Écrit", "Oral", "Anglais", *(f"M{j}" for j in range(3, count))][:count]


def write(path, table):
    lines = [["Nom", *names(table.shape[1])]]
    lines += [[f"e{i}x", *map(repr, row.tolist())] for i, row in enumerate(table)]
    path.write_text("\n".join(map(";".join, lines)).replace("nan", ""), encoding="utf-8")
    return str(path)


def plain(text):
    return " ".join(text.split()).replace("’", "'")


@pytest.fixture
def report(tmp_path):
    """The prose and readouts of a table's report, none of which may be one of `NEVER`."""

    def report(table, *options):
        page, table = tmp_path / "r.html", np.array(table, float)
        assert main(["analyse", write(tmp_path / "t.csv", table), "-o", str(page), *options]) == 0
        text = page.read_text(encoding="utf-8").partition("<main")[2].partition("</main>")[0]
        text = re.sub(r"<(script|style|svg|select|math|table|pre)\b.*?</\1>", " ", text, flags=re.S)
        text = plain(html.unescape(re.sub("<[^>]*>", "", re.sub("</(p|li|h.)>", " ", text))))
        assert [found[0] for pattern in NEVER if (found := re.search(pattern, text))] == []
        return text

    return report


def test_a_plane_that_holds_everything_misses_no_axis(report):
    text = report([[1, 1], [1, 2], [3, 1], [3, 2]], "--response", "Écrit")
    assert "garde 100 % de l'inertie" in text
    assert "la lecture est exacte" in text
    assert "Aucun lien direct" in text
    assert "Corrélations partielles qui l'atteignent 0" in text
    assert "Sa valeur 1, pour une moyenne de 2" in text
    assert not re.search("autres axes|autre plan|Le premier axe|plus fort unit", text)


def test_the_smallest_table_with_a_hole(report):
    text = report([[1, 2], [2, np.nan], [4, 6]])
    assert "Une case vide a été estimée" in text
    assert "Il manque 16,7 %" in text
    assert "sur le premier d'entre eux" in text
    assert "il peut tenir aux cases estimées" in text
    assert "Oral ≈ 1,33333 × Écrit + 0,666667" in text


def test_relations_are_exact_or_say_so_and_are_counted(report):
    base = latent(20, 3)
    more = [
        base.mean(axis=1) * 1.1,
        -2 * base[:, 0],
        *(base[:, 0] + k * base[:, 1] for k in range(5, 10)),
    ]
    table = np.column_stack([base, *more])
    text = report(table)
    assert f"son rang est {np.linalg.matrix_rank(table)} : trois colonnes" in text
    assert "cinq des sept relations : M3 ≈ 0,366667 × Écrit + 0,366667 × Oral" in text
    assert "M4 = −2 × Écrit ; M5 = Écrit + 5 × Oral" in text


def test_a_tiny_share_is_not_zero(report):
    table = latent(30, 3)
    table[:, 2] = table[:, :2] @ [1, 2] + 1e-3 * np.random.default_rng(1).normal(size=30)
    text, inverse = report(table), np.linalg.inv(np.corrcoef(table.T))
    assert "garde plus de 99,9 % de l'inertie" in text
    assert "L'axe 3 (< 0,1 %)" in text
    assert plain(f"Son VIF {show(inverse.diagonal().max(), '.3g')}") in text
    assert len(re.findall(r"Contrôle [^.]*? (\d,\d × 10⁻|0 )", text)) == 5


def test_the_strongest_trait_of_a_wide_table_is_among_all_its_known_cells(report):
    table = latent(9, 40)
    row = np.hypot(*analyse(table)["pca"]["ind_coord"][:, :2].T).argmax()
    table[:, 33] = [1, 2, 1, 2, 1, 2, 1, 2, 1]
    table[row, 33], table[row - 1, 5] = 400, np.nan
    text = report(table)
    assert f"Individu choisi e{row}x" in text
    mean = show(table[:, 33].mean(), ".4g")
    assert f"Son trait le plus marqué M33 Sa valeur 400, pour une moyenne de {mean}" in text
    assert "Voici la relation" not in text


def test_noise_with_holes_is_told_nothing(report):
    random = np.random.default_rng(0)
    table = random.normal(10, 3, (40, 8)).round(1)
    table[random.random(table.shape) < 0.2] = np.nan
    text = report(table, "--response", "Oral")
    assert plain(f"Il manque {show(np.isnan(table).mean(), '.1%')}") in text
    for denial in (
        "Aucun axe",
        "Aucun lien",
        "Aucun individu",
        "Rien ne montre",
        "Le gain est nul",
    ):
        assert denial in text
    assert plain(f"fausse alerte de {show(chance.RISK, '.0%')}") in text


def test_a_link_and_a_slip_of_the_pen_are_named(report):
    table = np.random.default_rng(2).normal(10, 2, (40, 4)).round(1)
    table[:, 1] += 2 * table[:, 0]
    table[5, 3] = 105
    text, inverse = report(table), np.linalg.inv(np.corrcoef(table.T))
    partial = show(-inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1]), ".2f")
    assert f"il unit Écrit et Oral (corrélation partielle de {partial})" in text
    assert "Un seul individu est atypique : e5x." in text
    assert "Variable la plus étonnante M3 Sa valeur 105 " in text


def test_the_density_of_several_groups_has_no_colour(monkeypatch):
    tints, picture = [], crowd.picture

    def spy(levels, palette):
        tints.append(palette[-1][:3])
        return picture(levels, palette)

    monkeypatch.setattr(crowd, "picture", spy)
    for groups in (None, ["a", "b"] * 300):
        individuals_map(latent(600, 2), ["e"] * 600, ["x", "y"], groups=groups)
    assert [red == green == blue for red, green, blue in tints] == [False, True]


def test_extreme_units_change_no_result(report):
    table = latent(15, 4)
    table[3, 0] = table[5, 2] = np.nan
    scaled = table * [1e250, 1e-20, 1e90, 1]
    usual, found = (analyse(values, response="V3") for values in (table, scaled))
    assert found["pca"]["eigenvalues"] == pytest.approx(usual["pca"]["eigenvalues"])
    assert found["ridge"]["cv_error"] / 1e180 == pytest.approx(usual["ridge"]["cv_error"])
    error = show(1e90 * np.sqrt(usual["ridge"]["cv_error"].min()), ".3g")
    assert plain(f"sa racine vaut alors {error}") in report(scaled, "--response", "Anglais")


@pytest.mark.parametrize(
    ("units", "options", "cause"),
    [
        ([1e200, 1, 1], ["--response", "Écrit"], "too large to compute with as a response"),
        ([1e-200, 1, 1], ["--response", "Écrit"], "varies too little"),
        ([1e307, 1, 1], [], "too large"),
        ([1e-310, 1, 1], [], "varies too little"),
        ([1e200, 1e-200, 1], [], "beside column 'Oral'"),
    ],
)
def test_what_no_number_could_hold_is_refused(tmp_path, capsys, units, options, cause):
    table = np.array([[1, 2, 3], [9, 1, 5], [4, 4, 4], [2, 7, 1.0]]) * units
    assert main(["analyse", write(tmp_path / "t.csv", table), "--json", "-", *options]) == 1
    assert re.search(f"column 'Écrit' holds 9e.* in row 'e1x'.*{cause}", capsys.readouterr().err)


def test_the_json_counts_the_axes_that_stand_out(tmp_path, capfd):
    assert main(["analyse", write(tmp_path / "t.csv", latent(200, 12)), "--json", "-"]) == 0
    assert json.loads(capfd.readouterr().out)["pca"]["retained"] == 2


def test_figures_hide_neither_a_remainder_nor_a_count():
    written = [plain(share(x)) for x in (0, 3e-4, 6e-4, 0.9997, 1, -1e-4)]
    assert written == ["0 %", "< 0,1 %", "0,1 %", "> 99,9 %", "100 %", "> −0,1 %"]
    assert plain(show(2e-5, share_format([0.5, 2e-5, 0]))) == "0,002 %"
    assert list(map(plain, measures([4, 1.5, 12345, 1e200]))) == ["4", "1,5", "12 345", "1 × 10²⁰⁰"]
