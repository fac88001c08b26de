"""The way from the command to `compute/report/`."""

import subprocess
import sys
from pathlib import Path

from compute.report.drawing import OF_CA, OF_MCA, OF_PCA, SHARED
from planches.analyse.page import PAGES
from planches.site.build import Site

ROOT = Path(__file__).parents[2]


def test_the_prose_the_list_and_the_folder_name_the_same_plates():
    site = Site(ROOT, None)
    found = {name for name, file in site.modules().items() if file.startswith("compute/report/")}
    used = {method: site.plates_used(f"_rapport/fr/{page}") for method, page in PAGES.items()}
    assert {*SHARED, *OF_PCA, *OF_CA, *OF_MCA} == found == set().union(*used.values())
    for method, own in {"pca": OF_PCA, "ca": OF_CA, "mca": OF_MCA}.items():
        assert used[method] - set(SHARED) == set(own)


def test_json_loads_nothing_that_draws_or_writes_prose(tmp_path):
    code = "import sys, planches.cli as c; c.main(sys.argv[1:]); print(*sys.modules)"
    options = ["analyse", ROOT / "content/data/notes.csv", "--json", tmp_path / "a.json"]
    run = subprocess.run([sys.executable, "-c", code, *options], capture_output=True, check=True)
    loaded = set(run.stdout.decode(errors="replace").split())
    assert "planches_bundled.report.study" in loaded
    assert not loaded & {"altair", "vl_convert", "markdown", "jinja2", "planches.plate"}
