"""A plate's name is its file's, whatever its folder."""

import pytest

from planches.errors import UserError
from planches.site.build import Site

PLATE = "from planches.plate import Plate\n\ndef plate():\n    return Plate(values={{'x': {}}})\n"


def build(root, files):
    for name, text in {"content/index.md": "Voici `= mon-calcul.x` pommes.", **files}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    with Site.at(root) as site:
        return site.build()["index.html"].decode()


def test_a_plate_in_a_subfolder_beside_a_helper_of_its_name(tmp_path):
    files = {"compute/plates/un/deux/mon_calcul.py": PLATE.format(417)}
    assert "417" in build(tmp_path, files | {"compute/plates/outils/mon_calcul.py": "x = 1"})


def test_two_plates_of_one_name(tmp_path):
    files = {f"compute/plates/{folder}/mon_calcul.py": PLATE.format(1) for folder in "ab"}
    with pytest.raises(UserError, match=r"b/mon_calcul.py: compute/plates/a/mon_calcul.py is also"):
        build(tmp_path, files)
