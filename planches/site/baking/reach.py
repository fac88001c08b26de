"""Tells from a module's source whether Python will announce everything that it reads.

Only code known to be plain is trusted. Whatever is not listed here costs time, never a wrong page.
"""

import ast
from functools import lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

# These reach a file only by opening it through Python, or by the names below.
_PLAIN = frozenset(
    """__future__ abc altair base64 bisect calendar cmath collections colorsys compute contextlib
    contextvars copy csv dataclasses datetime decimal enum fractions functools hashlib heapq html io
    itertools json math numbers numpy operator pathlib planches random re statistics string struct
    textwrap time tomllib types typing unicodedata warnings zlib""".split()
)
_ANNOUNCED = {"open", "read_bytes", "read_text", "iterdir", "absolute"}
_ALSO_OF_TEXT = {"replace", "group"}
_ASKS_ABOUT_A_FILE = set(dir(Path)) - set(dir(PurePath)) - _ANNOUNCED - _ALSO_OF_TEXT
# Code that outlives a missing file depends on its absence, which numpy finds without opening it.
_NOT_OF_FILES = {"IndexError", "KeyError", "LinAlgError", "ValueError", "ZeroDivisionError"}
_ANYTHING = {"__import__", "eval", "exec", "ctypeslib", "f2py", "os", "sys", "suppress"}


class Reach(NamedTuple):
    """A `blind` module may read unannounced. `libraries` are its imports that are not plain."""

    blind: bool
    libraries: frozenset[str]
    texts: frozenset[str]


@lru_cache(maxsize=1024)
def reach(source: bytes) -> Reach:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # Importing it will say so.
        return Reach(False, frozenset(), frozenset())
    imports, names, texts, blind = set(), set(), set(), False
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute):
            names.add(node.attr)
            blind |= node.attr in _ASKS_ABOUT_A_FILE
        elif isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            texts.add(node.value if isinstance(node.value, str) else node.value.decode("latin-1"))
        elif isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imports |= {node.module} if node.module and not node.level else set()
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ExceptHandler):
            caught = node.type.elts if isinstance(node.type, ast.Tuple) else [node.type]
            kinds = {ast.unparse(kind).rpartition(".")[2] if kind else "" for kind in caught}
            blind |= not kinds <= _NOT_OF_FILES
    libraries = frozenset(name.partition(".")[0] for name in imports) - _PLAIN
    names |= {part for name in imports for part in name.split(".")}
    blind |= "getattr" in names and bool(texts & _ASKS_ABOUT_A_FILE)
    return Reach(blind or bool(libraries or names & _ANYTHING), libraries, frozenset(texts))
