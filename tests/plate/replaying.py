"""Runs the page's own script on live values, under the Node that Playwright brings."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import playwright

from planches.draw.graph import EXACT, Graph, compact

SCRIPTS = Path(__file__).parents[2] / "static/js"
NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver") or "node"
# Numbers go back as texts, which keeps NaN, the infinities and −0.
_REPLAY = """
const graph = new Graph(nodes);
const written = (x) => (typeof x === "string" ? x : Object.is(x, -0) ? "-0" : `${x}`);
return states.map(([input, eased]) => {
  graph.set({ input, eased });
  return places.map((at) => graph.get(at)).map(({ shape, data }) => [shape, data.map(written)]);
});
"""


def run(body, **given):
    """What the JavaScript `body` returns, with the script in scope and `given` as constants."""
    files = [(SCRIPTS / f"{n}.js").read_text("utf-8") for n in ("format", "operations", "graph")]
    names = [f"const {k} = JSON.parse({json.dumps(compact(v))});" for k, v in given.items()]
    end = f"console.log(JSON.stringify((() => {{{body}}})()));"
    source = "\n".join(['"use strict";', *files, *names, end]).encode()
    return json.loads(
        subprocess.run([NODE], input=source, stdout=subprocess.PIPE, check=True).stdout
    )


def replay(values, states, digits=EXACT, eased=None):
    """For each of `values`, its array in each state; and the operations that this took."""
    graph = Graph()
    places = [graph.add(value, digits) for value in values]
    nodes = graph.nodes()
    pairs = list(zip(states, eased or states, strict=True))
    results = run(_REPLAY, nodes=nodes, places=places, states=pairs)
    arrays = [
        [
            np.array(data, str if v.dtype.kind == "U" else float).reshape(shape)
            for shape, data in row
        ]
        for v, row in zip(values, zip(*results, strict=True), strict=True)
    ]
    return arrays, {node[0] for node in nodes if len(node) > 2}
