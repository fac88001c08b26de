"""The way from the command to `compute/report/`."""

import subprocess
import sys
from pathlib import Path

from compute.report.drawing import PLATES
from planches.site.build import Site

ROOT = Path(__file__).parents[2]


def test_the_prose_the_list_and_the_folder_name_the_same_plates():
    site = Site(ROOT, None)
    found = {name for name, file in site.modules().items() if file.startswith("compute/report/")}
    assert set(PLATES) == found == site.plates_used("_rapport/fr/page")


def test_json_loads_nothing_that_draws_or_writes_prose(tmp_path):
    code = "import sys, planches.cli as c; c.main(sys.argv[1:]); print(*sys.modules)"
    options = ["analyse", ROOT / "content/data/notes.csv", "--json", tmp_path / "a.json"]
    run = subprocess.run([sys.executable, "-c", code, *options], capture_output=True, check=True)
    loaded = set(run.stdout.decode(errors="replace").split())
    assert "planches_bundled.report.study" in loaded
    assert not loaded & {"altair", "vl_convert", "markdown", "jinja2", "planches.plate"}
