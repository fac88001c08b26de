"""Text files as people save them give the numbers of the clean file, or a located message."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planches.errors import UserError
from planches.tables import Decision, limits, read_table
from planches.tables.numbers import read_any, read_plain

CLEAN = "Élève,Maths,Sc. éco.\nZoé,12.5,1234.5\nLéo,9,-3\nInès,15.25,20\n"
FRENCH = "Élève;Maths;Sc. éco.\nZoé;12,5;1234,5\nLéo;9;-3\nInès;15,25;20\n"
VALUES = [[12.5, 1234.5], [9, -3], [15.25, 20]]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "t.csv").write_bytes(text.encode(encoding))
        return read_table(tmp_path / "t.csv", **options)

    return read


def refusal(read, text, **options):
    with pytest.raises(UserError) as caught:
        read(text, **options)
    return str(caught.value).partition("t.csv")[2]


SAME = {
    "clean": CLEAN,
    "semicolons": FRENCH,
    "tabs": FRENCH.replace(";", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "padding": CLEAN.replace(",", " , "),
    "quoted commas": "\n".join('"' + r.replace(";", '","') + '"' for r in FRENCH.splitlines()),
    "grouped by spaces": FRENCH.replace("1234,5", "1 234,5"),
    "grouped by thin spaces": FRENCH.replace("1234,5", "1\u202f234,5"),
    "grouped by points": FRENCH.replace("1234,5", "1.234,5"),
    "grouped by commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "percent": FRENCH.replace("12,5", "12,5 %").replace(";9;", ";9%;"),
    "out of twenty": FRENCH.replace("12,5", "12,5/20").replace(";9;", ";9 / 20;"),
    "euros": FRENCH.replace("1234,5", "1 234,50 €").replace("-3", "-3,00 €"),
    "kilograms": FRENCH.replace("12,5", "12,5 kg").replace(";9;", ";9 kg;"),
    "both marks": FRENCH.replace("12,5", "12.5"),
    "true minus": FRENCH.replace("-3", "−3"),
    "brackets": CLEAN.replace("-3", "(3)"),
    "exponent": FRENCH.replace("1234,5", "1,2345E+03"),
    "windows lines": FRENCH.replace("\n", "\r\n"),
    "title": "Notes, 3e B\n\n;;\n" + FRENCH,
    "padded title": "Notes;;\nClasse;3e B;\n;;\n" + FRENCH,
    "separator hint": "sep=;\n" + FRENCH,
    "comments": "# a, b, c, d\n" + CLEAN + "# end\n",
    "units": FRENCH.replace("\n", "\n;points;euros\n", 1),
    "coefficients": FRENCH.replace("\n", "\nCoef.;2;3\nBarème;20;2000\n", 1),
    "percent throughout": re.sub(r"(\d)(?=[;\n])", r"\1 %", FRENCH),
    "trailing columns": FRENCH.replace("\n", ";;;\n"),
    "leading column": "".join(f";{row}\n" for row in FRENCH.splitlines()),
    "empty rows": FRENCH.replace("\n", "\n;;\n\n"),
    "footnote": FRENCH + "\nSource : le lycée;;\n",
    "means": FRENCH + "Moyenne;12,25;417,17\n",
    "totals and extremes": FRENCH + "Total;36,75;1251,5\nMax;15,25;1234,5\n",
    "repeated header": FRENCH.replace("Léo", "Élève;Maths;Sc. éco.\nLéo"),
    "row names of R": CLEAN.removeprefix("Élève,"),
    "spaces": CLEAN.replace("Sc. éco.", '"Sc. éco."').replace(",", "  "),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_table_in_another_form(read, form):
    table = read(SAME[form])
    assert table.values.tolist() == VALUES
    assert (table.rows, table.columns) == (["Zoé", "Léo", "Inès"], ["Maths", "Sc. éco."])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252", "mac-roman"])
def test_encodings(read, encoding):
    table = read(FRENCH, encoding)
    assert (table.labels, table.rows[2], table.values.tolist()) == ("Élève", "Inès", VALUES)


@pytest.mark.parametrize("mark", ["", " ", "NA", "N/A", "#N/A", "abs", "Abs", "nan", "-", "?"])
def test_missing_cells(read, mark):
    values = read(FRENCH.replace(";9;", f";{mark};")).values
    assert np.argwhere(np.isnan(values)).tolist() == [[1, 0]]


@pytest.mark.parametrize("cell", ["1O,5", "inf", "1e999", "1_0", "12,5,3", "12 ans"])
def test_a_word_among_numbers_is_located(read, cell):
    message = refusal(read, "Notes\n\n" + FRENCH.replace(";9;", f";{cell};"))
    assert message.startswith(f":5: column 'Maths': '{cell}' is not")


def test_a_slip_in_a_first_column_of_measurements_is_not_taken_for_labels(read):
    assert ":3: column 'a': '1O'" in refusal(read, "a;b\n12;1\n1O;5\n17;2\n8;9\n")


def test_mixed_units_are_refused(read):
    assert ":3: column 'm': '500 g'" in refusal(read, "n;m;b\nA;2 kg;1\nB;500 g;5\nC;3 kg;2\n")


def test_an_ambiguous_number_names_the_option_that_settles_it(read):
    text = "n;a;b\nA;1,234;5\nB;987;6\nC;2,500;9\n"
    assert refusal(read, text).startswith(":2: column 'a': '1,234' is ambiguous; pass --decimal")
    assert read(text, decimal=",").values[:, 0].tolist() == [1.234, 987, 2.5]
    assert read(text, decimal=".").values[:, 0].tolist() == [1234, 987, 2500]


@pytest.mark.parametrize(
    ("other", "expected"), [("5,5", 1.234), ("5.5", 1234), ("1,000,000", 1234), ("0,125", 1.234)]
)
def test_another_cell_settles_the_mark(read, other, expected):
    assert read(f"n;a;b\nA;1,234;{other}\nB;987;6\nC;2;9\n").values[0, 0] == expected


def test_three_decimals_in_a_plain_csv_are_decimals(read):
    assert read("n,a,b\nA,1.234,5\nB,987,6\nC,2.500,9\n").values[0, 0] == 1.234


def test_what_is_set_aside(read):
    rows = "".join(f"E{i};{i % 5};0,1;{'AB'[i % 2]};;{i * i};{45300 + i}\n" for i in range(12))
    table = read("nom;a;fixe;classe;vide;b;Date\n" + rows + "Absent;abs;abs;A;;abs;\n")
    assert table.columns == ["a", "b"]
    reasons = {column.name: column.reason for column in table.columns_aside}
    assert reasons == {"fixe": "constant", "classe": "repeats", "vide": "empty", "Date": "date"}
    assert table.rows_aside == [Decision("Absent", "empty", 14)]
    assert table.texts == {"classe": ["A", "B"] * 6}


def test_a_pupil_named_max_and_a_company_named_total_stay(read):
    assert read(CLEAN + "Total,3,7\nMax,11,14\n").rows[3:] == ["Total", "Max"]


def test_names_and_labels_stay_as_typed(read):
    table = read("n,Histoire de l'art,x,x\na</script>b,1,2,3\n=1+1,2,1,5\nNA,4,4,4\nNA,0,3,1\n")
    assert table.rows == ["a</script>b", "=1+1", "NA", "NA"]
    assert table.columns == ["Histoire de l'art", "x", "x (2)"]


@pytest.mark.parametrize("first", ["-1,-2", ".5,.25", "$1,$2", "(1),(2)", "abs,3"])
def test_a_first_row_of_data_is_not_taken_for_units(read, first):
    table = read(f"n,a,b\nA,{first}\nB,4,1\nC,5,7\nD,2,9\n")
    assert table.rows == ["A", "B", "C", "D"]


def test_no_header(read):
    table = read(CLEAN.partition("\n")[2])
    assert (table.header_line, table.columns, table.values.tolist()) == (0, ["V2", "V3"], VALUES)


def test_years_as_column_names(read):
    table = read("pays,2001,2002,2005\nA,3,1,2\nB,5,9,4\nC,2,2,8\n")
    assert (table.columns, table.rows) == (["2001", "2002", "2005"], ["A", "B", "C"])


def test_years_above_rows_that_grow_too(read):
    rows = [
        ["pays", *range(2001, 2011)],
        *([name, *(k * j * j for j in range(10))] for k, name in enumerate("ABC", 1)),
    ]
    table = read("\n".join(",".join(map(str, row)) for row in rows))
    assert (table.rows, table.columns[-1]) == (["A", "B", "C"], "2010")


def test_distances_as_column_names(read):
    assert read("nom,400 m,100 m\nA,50,11\nB,52,12\nC,49,10\n").columns == ["400 m", "100 m"]


def test_header_and_ignore_options(read):
    text = "nom,10,7,a\nA,3,1,1O\nB,5,9,4\nC,2,2,8\n"
    table = read(text, header=1, ignore=["A"])
    assert (table.columns, table.columns_aside) == (["10", "7"], [Decision("a", "ignored")])
    assert "--ignore: unknown column 'aa'; did you mean 'a'?" in refusal(read, text, ignore=["aa"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": the file is empty"),
        ("a,b,c\n", ":1: no rows of numbers"),
        ("a,b\nx,y\nz,t\n", ": no column of numbers"),
        (CLEAN.replace("9", "9,5"), ":3: 4 cells, but the header has 3"),
        (CLEAN.replace("Léo", '"Léo'), ":3: a cell that opens with a quotation mark"),
        ("n,a,b\nx,1,2\ny,1,2\n", ": no column of numbers varies"),
        ("%PDF-1.4\0\0\1", ": not a table"),
    ],
)
def test_unusable_files(read, text, message):
    assert refusal(read, text).startswith(message)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    assert refusal(read, CLEAN).endswith("the limit is 2")


finite = st.floats(-1e9, 1e9).filter(lambda x: abs(x) > 1e-9)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(finite, finite), min_size=3, max_size=80), st.sampled_from(",;\t"))
def test_written_numbers_come_back_exactly(tmp_path_factory, rows, delimiter):
    rows = [(0.5, 0.25), (0.75, 0.125), *rows]
    lines = ["nom a b", *(f"r{i} {a!r} {b!r}" for i, (a, b) in enumerate(rows))]
    text = "\n".join(lines).replace(".", "." if delimiter == "," else ",").replace(" ", delimiter)
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_text(text, encoding="utf-8")
    assert read_table(path, active=["a", "b"]).values.tolist() == [list(row) for row in rows]


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_reading_of_a_column_agrees_with_the_full_one(seed):
    random = np.random.default_rng(seed)
    forms = ["1.234", "-12.500", "0.125", "7", "007", "-0", " 3.250 ", "", "NA", ".5", "1e3", "4."]
    forms += ["1E+2", "-1.5e-3"]
    for _ in range(200):
        mark = random.choice([".", ","])
        cells = [str(form).replace(".", mark) for form in random.choice(forms, 3)]
        quick, full = read_plain("\0".join(cells)), read_any(cells)
        np.testing.assert_array_equal(quick.values, full.values)
        assert quick.marks == full.marks, cells
        assert quick.marks or quick.doubtful == full.doubtful, cells
