"""Tiny sites in temporary folders, and the command line as a user runs it."""

import os
import subprocess
import sys
from pathlib import Path

from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "planches"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}

DRAWN = """from planches.plate import Axis, Panel, Plate, Slider, Table

def plate():
    n = Slider("n", "Côté", [1, 2, 3, 4], start=2)
    panel = Panel("Aire", "Un point.", Axis(0, 5), Axis(0, 20))
    panel.points(n, n * n, "pick")
    values = {"area": n * n, "list": [0.5, 1234.5], "yes": True, "no": False, "word": "a<b"}
    values["table"] = Table({"Nom": ["a", "b"], "x": [1.5, 2]}, {"x": ".1f"})
    return Plate([panel], [n], values, {"sides": [1, 2, 3, 4]})
"""
PLATE_BLOCK = "/// planche | carre\nUn carré.\n\n- Aire : `= carre.area`\n///\n"
BIBLIOGRAPHY = """[hoerl1970]
cite = "Hoerl et Kennard"
authors = "Hoerl, A. E. et Kennard, R. W."
year = 1970
title = "Ridge regression"

[moore1920]
authors = "Moore"
year = 1920
title = "On the reciprocal"
"""


def giving(expression, imports=""):
    """A plate with no panel, whose value `x` is computed on line 5."""
    head = f"from planches.plate import *\n{imports}\n\ndef plate():\n"
    return f'{head}    return Plate(values={{"x": {expression}}})\n'


def write(root, files):
    """Write files, or remove those given as None, and return their paths."""
    for name, data in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if data is None:
            path.unlink(missing_ok=True)
        else:
            path.write_bytes(data.encode() if isinstance(data, str) else data)
    return [(root / name).parent.resolve() / Path(name).name for name in files]


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def run(*args, cwd=None):
    command = [*COMMAND, *map(str, args)]
    return subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)


def soup(html):
    return BeautifulSoup(html, "html.parser")
