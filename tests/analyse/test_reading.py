"""The report gives the role of each row and column, and its reason."""

from typing import get_args

from bs4 import BeautifulSoup
from classes import HEADER, MARKS, ROWS

from planches.analyse.account import why
from planches.cli import main
from planches.locale import current
from planches.tables.decisions import Decision, Reason


def test_a_mark_book_as_a_teacher_saves_it(tmp_path):
    rows = [[*HEADER, "Moyenne", "N° étudiant", "Tunnus", "Classe"], ["Aaron", *[20] * 6]]
    rows += [
        [*row, MARKS[i].mean().round(1), 510 + i * i, 22000000 + i**4, f"3e{i % 2}"]
        for i, row in enumerate(ROWS)
    ]
    rows[3][1] = "ABJ"
    rows.append(["Effectif", 14, 15, 15, 15, 15])
    text = "\n".join(["Notes", *(";".join(map(str, row)) for row in rows)])
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    assert main(["analyse", str(tmp_path / "t.csv"), "-o", str(tmp_path / "r.html")]) == 0
    page = BeautifulSoup((tmp_path / "r.html").read_bytes(), "html.parser")
    lines = [[" ".join(c.text.split()) for c in row.select("th, td")] for row in page.select("tr")]
    assert ["N° étudiant", "écartée", "identifiants ou codes, qui ne mesurent rien"] in lines
    assert ["Classe", "forme des groupes", "codes qui se répètent"] in lines
    assert ["1 : Notes", "écartée", "titre, commentaire ou case hors du tableau"] in lines
    assert ["18 : Effectif", "écartée", "effectif des autres lignes"] in lines
    prose = " ".join(page.main.text.split())
    assert "toute case qui porte « ABJ »" in prose
    assert "La colonne Tunnus compte pour une mesure" in prose
    assert "La ligne « Aaron » compte pour un individu" in prose


def test_every_reason_has_its_words():
    phrases = current().section("report.reason")
    reasons = {reason for part in get_args(Reason) for reason in get_args(part)}
    assert all(why(Decision("a", reason)) for reason in reasons)
    assert {r for r in reasons if r not in phrases} == set()
