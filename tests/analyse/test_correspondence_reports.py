"""The reports of a CA and of an MCA: their sentences on tables of every shape, and their plates."""

import re

import numpy as np
import pytest
from browsing import LABEL_FAULTS, awake, find, set_state
from bs4 import BeautifulSoup
from references import ROOT
from scipy import stats

from compute.report.names import printables
from planches.analyse import analyse
from planches.cli import main
from planches.french import show

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error::RuntimeWarning")]
HAIR, TITANIC = (ROOT / f"content/data/{name}.csv" for name in ("cheveux-yeux", "titanic"))
NEVER = r"\b(NaN|nan|inf|None)\b|[{}]|(?<![\d,] )(?<![\d,])(1|un|une) (cases|axes|degrés|paires)\b"


def written(folder, table, *options):
    """The report of a file, or of these lines."""
    if isinstance(table, list):
        text, table = "\n".join(";".join(map(str, line)) for line in table), folder / "t.csv"
        table.write_text(text, encoding="utf-8")
    assert main(["analyse", str(table), "-o", str(folder / "r.html"), *options]) == 0
    return folder / "r.html"


def prose(page):
    found = BeautifulSoup(page.read_bytes(), "html.parser").main
    linked = {link["href"][1:] for link in found.select('a[href^="#mot-"]')}
    assert linked == {notion["id"] for notion in found.select(".definition")}
    for element in found.select("script, style, svg, select, pre, .plate"):
        element.decompose()
    text = " ".join(found.get_text().split()).replace("’", "'")
    assert not re.search(NEVER, text)
    return text


def counts(table):
    names = ["Nord", "Sud", "Est", "Ouest", *(f"lieu{j}x" for j in range(4, 999))]
    lines = [[f"sorte{i}x", *row] for i, row in enumerate(np.asarray(table).tolist())]
    return [["Sorte", *names[: len(table[0])]], *lines]


def readout(page, key):
    return page.locator(f'output[data-value="rapport-{key}"]').text_content()


@pytest.mark.parametrize(
    ("table", "said", "unsaid"),
    [
        ([[22, 9], [7, 20]], ["1 degré de liberté", "Un seul axe porte", "sont liées"], ["tirets"]),
        ([[3, 1], [1, 3]], ["tableaux tirés au sort", "ne décèle pas", "Aucune case"], []),
        (
            [[20, 30, 50], [10, 61, 30], [45, 15, 40]],
            ["ne teste pas le lien", "pourcentages"],
            ["p =", "p ≤"],
        ),
        (
            [[2.5, 3, 9], [1, 6.1, 3], [4, 1, 4]],
            ["nombres à virgule"],
            ["fausse alerte", "hasard :"],
        ),
        ([[5, 7, 0], [8, 2, 0], [0, 0, 14]], ["vaut 1 : il sépare des blocs"], []),
        (10**7 + np.arange(12).reshape(3, 4) ** 2 % 5, ["Aucun axe ne se détache"], []),
        (np.random.default_rng(0).poisson(2, (7, 260)), ["trop grand", "Voici les 200 points"], []),
    ],
)
def test_a_table_of_counts_gets_the_sentences_of_its_kind(tmp_path, table, said, unsaid):
    text = prose(written(tmp_path, counts(table), "--method", "ca"))
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


def test_margins_are_set_aside_and_supplementary_points_listed(tmp_path):
    table = np.random.default_rng(1).poisson(20, (5, 4))
    lines = [[*line, sum(line[1:])] for line in counts(table)[1:]]
    lines = [[*counts(table)[0], "Total"], *lines, ["Total", *table.sum(axis=0), table.sum()]]
    options = "--method", "ca", "--supplementary", "Ouest", "--supplementary-row", "sorte4x"
    text, test = prose(written(tmp_path, lines, *options)), stats.chi2_contingency(table[:4, :3])
    assert f"4 lignes et 3 colonnes, pour un effectif de {table[:4, :3].sum()}." in text
    assert f"p = {show(test.pvalue, '.2g')}" in text
    assert re.search("Total ?écartée ?somme", text)
    assert "Ligne supplémentaire" in text
    assert "Colonne supplémentaire" in text


def test_a_pca_of_counts_says_so_first_and_so_does_the_command(tmp_path, capsys):
    text = prose(written(tmp_path, HAIR))
    assert text.index("--method ca") < text.index("En bref")
    assert "pass --method ca" in capsys.readouterr().out
    assert "--method ca" not in prose(written(tmp_path, ROOT / "content/data/notes.csv"))
    assert "--method ca" not in capsys.readouterr().out


def test_a_questionnaire_with_rare_missing_and_measured_answers(tmp_path):
    random = np.random.default_rng(2)
    lines = [[["thé", "café"][i % 2], ["matin", "soir"][i % 2], "ab"[i % 3 > 0]] for i in range(60)]
    lines = [[*line, round(random.normal(9 + 3 * (i % 2)), 2)] for i, line in enumerate(lines)]
    lines[0][0] = lines[2][0] = "maté"
    lines[5][2] = ""
    page = written(tmp_path, [["Boisson", "Heure", "Lieu", "Durée"], *lines], "--method", "mca")
    text = prose(page)
    assert "60 individus à 3 questions, soit 8 modalités. Parmi elles, deux sont rares" in text
    assert "des individus : « Lieu : NA » et « Boisson : maté »" in text
    assert "Une réponse manque" in text
    assert "« Boisson : café » va avec « Heure : soir » (effectif de 30, contre 15" in text
    assert "ne pourrait porter plus de 60,0 %" in text
    assert "Les corrélations des variables supplémentaires" in text


def test_the_smallest_questionnaire(tmp_path):
    lines = [["Boisson", "Heure"], *[["thé", "matin"], ["café", "soir"]] * 2]
    assert "Un seul axe porte toute l'inertie. Il ne se détache pas" in prose(
        written(tmp_path, lines)
    )


def test_only_the_weights_of_a_cross_table_count_individuals(tmp_path):
    text = prose(written(tmp_path, TITANIC, "--method", "mca", "--weights", "effectif"))
    assert "Les verdicts portent sur 2 201 individus" in text
    random = np.random.default_rng(3)
    lines = [[*random.choice(["oui", "non"], 3), random.integers(500, 2000)] for _ in range(40)]
    text = prose(written(tmp_path, [[*"ABC", "w"], *lines], "--method", "mca", "--weights", "w"))
    assert "ceux d'un sondage" in text
    assert "Aucun axe ne se détache" in text


def test_the_plates_of_a_ca(visit, tmp_path):
    page, found = visit(written(tmp_path, HAIR, "--method", "ca")), analyse(HAIR, method="ca")["ca"]
    figure = awake(page, "rapport-ecarts")
    figure.locator("svg.marks text", has_text=re.compile("^119$")).click(force=True)
    page.wait_for_function(
        "() => document.querySelector('[data-value$=observed]').textContent == 119"
    )
    assert readout(page, "ecarts.expected") == show(286 * 220 / 592, ".1f")
    set_state(awake(page, "rapport-profils"), {"ligne": 2})
    assert readout(page, "profils.rows_weight") == show(71 / 592, ".1%")
    find(awake(page, "rapport-carte"), "verts")
    assert readout(page, "carte.coordinates") == show(found["col_coord"][3, :2].tolist(), ".2f")
    assert readout(page, "carte.contributions") == show(found["col_contrib"][3, :2].tolist(), ".3g")
    set_state(awake(page, "rapport-oppositions"), {"axe": 1})
    assert readout(page, "oppositions.share") == show(found["percent"][1] / 100, ".1%")
    for name in ("ecarts", "profils", "inertie", "carte", "oppositions"):
        assert awake(page, f"rapport-{name}").evaluate(LABEL_FAULTS) == []
    page.locator('a[href="#mot-inertie"]').first.hover()
    assert "dispersion totale" in page.locator(".preview").text_content()


def test_the_plates_of_an_mca(visit, tmp_path):
    page = visit(written(tmp_path, TITANIC, "--method", "mca", "--weights", "effectif"))
    found = analyse(TITANIC, method="mca", weights="effectif")["mca"]
    find(awake(page, "rapport-carte"), "enfant")
    place = found["level_coord"][found["levels"].index(["âge", "enfant"]), :2]
    assert readout(page, "carte.coordinates") == show(place.tolist(), ".2f")
    find(awake(page, "rapport-repondants"), "ligne 12")
    assert readout(page, "repondants.cos2") == show(found["ind_cos2"][10, :2].sum(), ".2f")
    set_state(awake(page, "rapport-questions"), {"axe": 3})
    assert readout(page, "questions.mean") == show(found["eigenvalues"][3], ".3g")


def test_questions_lose_the_words_that_they_all_begin_with():
    lead = "Dans quelle mesure êtes-vous d'accord : "
    ends = ["le cours est clair et bien organisé", "les TD aident", "la charge de travail convient"]
    names = printables([*(lead + end for end in ends), "Filière"])
    assert names.tolist() == [*(f"…{end}" for end in ends), "Filière"]
