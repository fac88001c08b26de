"""Runs the page's own script on live values, under the Node that Playwright brings."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import playwright

from planches.draw.graph import EXACT, Graph, compact
from planches.locale import script_json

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


def imports(folder):
    """JavaScript that makes globals of what the modules for values export, found at `folder`."""
    modules = ("text/format", "values/arrays", "values/operations", "values/graph")
    modules += ("parts/eigen", "parts/elimination")
    lines = [f'Object.assign(globalThis, await import("{folder}/{name}.js"));' for name in modules]
    return "\n".join([f"globalThis.planchesLocale = {script_json()};", *lines])


def run(body, **given):
    """What the JavaScript `body` returns, with the script in scope and `given` as constants."""
    names = [f"const {k} = JSON.parse({json.dumps(compact(v))});" for k, v in given.items()]
    end = f"console.log(JSON.stringify((() => {{{body}}})()));"
    source = "\n".join([imports(SCRIPTS.as_uri()), *names, end]).encode()
    command = [NODE, "--input-type=module"]
    return json.loads(
        subprocess.run(command, input=source, stdout=subprocess.PIPE, check=True).stdout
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
