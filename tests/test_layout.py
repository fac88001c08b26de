"""The layout that docs/architecture.md describes: imports run one way, and folders stay small."""

import ast
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOST_FILES = 20
SOURCE = {".py", ".pyi", ".js", ".css", ".html"}

# Each of the engine's layers may import those before it. Its loose modules come first.
ENGINE = ["tables", "plate", "draw", "markup", "site", "commands", "cli"]
COMMANDS = {"serve", "analyse", "new", "export", "atelier"}
FOR_AUTHORS = {"planches.ground", "planches.tables", "planches.plate"}
COMPUTE = {
    "maths": set(),
    "datasets": {"compute.maths", *FOR_AUTHORS},
    "charts": {"compute.maths", "planches.ground", "planches.plate"},
    "plates": {"compute.maths", "compute.datasets", "compute.charts", *FOR_AUTHORS},
    "report": {"compute.maths", "compute.datasets", "compute.charts", *FOR_AUTHORS},
}


def layer(module):
    top, part, *_ = [*module.split("."), ""]
    if top == "planches":
        part = "commands" if part in COMMANDS else "cli" if part == "__main__" else part
        return f"planches.{part if part in ENGINE else 'ground'}"
    return f"{top}.{part}"


def allowed(importer):
    top, part = importer.split(".")
    if top == "compute":
        return COMPUTE[part]
    order = ["ground", *ENGINE]
    below = {f"planches.{name}" for name in order[: order.index(part)]}
    return below | ({"compute.maths", "compute.report"} if part == "commands" else set())


def imports(package):
    """Each module of `package`, with each name that it imports from the project."""
    for path in (ROOT / package).rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom) and "starter" not in parts:
                start = ""
                if isinstance(node, ast.ImportFrom):
                    written = "." * node.level + (node.module or "")
                    start = resolve_name(written, ".".join(parts[:-1])) + "."
                for name in (start + alias.name for alias in node.names):
                    if name.split(".")[0] in ("planches", "compute"):
                        yield ".".join(parts), name


def test_each_layer_imports_one_way():
    found = [*imports("planches"), *imports("compute")]
    wrong = [(a, b) for a, b in found if layer(b) not in {layer(a), *allowed(layer(a))}]
    assert len(found) > 500
    assert not wrong, "a new package of the engine takes its place in ENGINE or COMMANDS"


def test_a_page_imports_no_plate_of_another():
    pairs = [(a, b) for a, b in imports("compute") if layer(a) == layer(b) == "compute.plates"]
    assert pairs
    assert not [(a, b) for a, b in pairs if a.split(".")[2] != b.split(".")[2]]


def test_no_folder_of_source_is_crowded():
    tops = ("planches", "compute", "static", "templates", "bench")
    files = (path for top in tops for path in (ROOT / top).rglob("*") if path.suffix in SOURCE)
    sizes = Counter(path.parent.relative_to(ROOT).as_posix() for path in files)
    assert sizes["planches/plate"]
    assert not {folder: size for folder, size in sizes.items() if size > MOST_FILES}
