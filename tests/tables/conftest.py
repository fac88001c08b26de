import pytest

from planches.tables import read_table


@pytest.fixture
def read_rows(tmp_path):
    """Reads a file made of these rows, as a French spreadsheet saves it."""

    def read(rows, **options):
        def cell(value):
            return value if isinstance(value, str) else f"{value:.10g}".replace(".", ",")

        text = "\n".join(";".join(map(cell, row)) for row in rows)
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return read_table(tmp_path / "t.csv", **options)

    return read
