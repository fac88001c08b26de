"""Links the files that `bundle.js` wrote into one inline script."""

import re
from collections.abc import Callable, Collection, Iterable

_REQUIRE = re.compile(r'\brequire\("([^"]+)"\)')
_ORDER = re.compile(r'(?<![^;])require\("[^"]+"\);')
_OPERATION = re.compile(r"/\*<(\w+)\*/(.*?)/\*>\*/", re.DOTALL)
# The script removes itself: whatever extracts the page's text would take it along.
_OPENING = (
    '(()=>{"use strict";document.currentScript.remove();'
    "const files=globalThis.planchesFiles??={},require=name=>files[name];"
)


def required(names: Iterable[str], read: Callable[[str], str]) -> dict[str, str]:
    """The code of these files and of all that they require, each after what it needs."""
    files: dict[str, str] = {}

    def visit(name: str) -> None:
        if name not in files:
            code = read(name)
            for other in _REQUIRE.findall(code):
                visit(other)
            files[name] = code

    for name in names:
        visit(name)
    return files


def linked(files: dict[str, str], operations: Collection[str]) -> str:
    """A script that runs `files` in order, with only these entries in the table of operations."""
    code = "".join(f'files["{name}"]=(()=>{{{_used(text)}}})();' for name, text in files.items())
    return _OPENING + _OPERATION.sub(lambda m: m[2] * (m[1] in operations), code) + "})()"


def _used(code: str) -> str:
    """Less the calls that only say what must have run before."""
    return _ORDER.sub("", code).strip()
