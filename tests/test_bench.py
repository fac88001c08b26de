"""The benchmark's verdicts and fairness. It measures no time here."""

import json
import sys

import pytest

from bench.peers.figures import plan
from bench.peers.prose import translate
from bench.phone import worst_burst
from bench.process import Failure, run
from bench.report import OURS, Row
from bench.scale import multiply
from compute.plates.index import ridge


@pytest.mark.parametrize(
    ("values", "bounds", "outcome"),
    [
        ((30, 60, 90), {"share": "1/2"}, "yes"),
        ((31, 90, 60), {"share": "1/2"}, "**no**"),
        ((30, 90), {"share": "1/2", "most": 20}, "**no**"),
        ((30, 90), {"share": "1/2", "most": 20, "either": True}, "yes"),
        ((30, 40), {"share": "1/2", "most": 20, "either": True}, "**no**"),
        ((10,), {"share": "1/2", "most": 20, "either": True}, "yes"),
        ((10,), {"share": "1/2", "most": 20}, "no peer"),
        ((30,), {"share": "1/2", "most": 20}, "**no**"),
        ((30,), {}, ""),
    ],
)
def test_a_row_is_judged_against_the_better_peer(values, bounds, outcome):
    named = dict(zip([OURS, "Stock", "Quarto"], values, strict=False))
    assert Row("Step", "ms", named, **bounds).cells(list(named))[-1] == outcome


def test_layout_shifts_add_up_only_within_a_burst():
    assert worst_burst([]) == 0
    assert worst_burst([(0, 1), (900, 2), (2000, 2.5)]) == 3
    assert worst_burst([(900 * n, 1) for n in range(9)]) == 6


def test_memory_counts_a_command_and_its_children(tmp_path):
    child = "import time; held = b'x' * 150_000_000; time.sleep(1)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert 150 < run(sys.executable, "-c", parent, folder=tmp_path).megabytes < 250


def test_a_command_that_fails_gives_no_figure(tmp_path):
    with pytest.raises(Failure, match="out of ink"):
        run(sys.executable, "-c", "exit('out of ' + 'ink')", folder=tmp_path)


def test_the_peers_get_our_specs_and_every_plate(site):
    site.build(["index"])
    theirs = [panel["spec"] for panel in plan(ridge.plate())["panels"]]
    assert json.loads(json.dumps(theirs)) == json.loads(site.baked("ridge")["specs"])

    _, text = translate(site.root, lambda name: f"RUN {name}.")
    assert all(text.count(f"RUN {name}.") == 1 for name in site.plates_used("index"))
    assert 'data-value="ridge.test_error"' in text
    ours = (
        "///",
        "`= ",
        "]{",
        "[@",
        r"\label",
        r"\eqref",
        r"\newcommand",
        r"\variable",
        "repliée\n",
    )
    assert not [left for left in ours if left in text]
    assert r"\textcolor{#7646b4}{u_k}" in text and "**Théorème 1.** Les axes principaux" in text


def test_a_larger_site_has_plates_of_its_own(tmp_path):
    for folder in ("content", "compute/plates"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "compute/plates/rang_k.py").write_text("k = 1")
    page = "/// planche | {0}\n`= {0}.k` [vite]{{{0}.fast}}, au rang-k.\n///\n"
    (tmp_path / "content/svd.md").write_text(page.format("rang-k"))
    multiply(tmp_path, 3)
    assert (tmp_path / "content/svd-3.md").read_text() == page.format("rang-k-3")
    assert (tmp_path / "compute/plates/rang_k_3.py").read_text() == "k = 1"
