"""The templates, styles and script that `planches new --full` used to copy into a site.

`frozen.json` has each file's digest and, for a script, the names that it declares.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from planches.errors import Problem, UserError
from planches.site.cache import digest

_DECLARED = re.compile(r"(?m)^\s*(?:async function|function|class|const|let|var) (\w+)")
_CANNOT_RUN = (
    "an edited copy of a file of planches's former script, which can no longer run: move it out "
    'of static/js/, and keep your own code in a file of its own (CHANGELOG.md, "Upgrade steps")'
)


@cache
def _copied() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name("frozen.json").read_bytes()))


def signature(data: bytes) -> str:
    """A digest that git or an editor does not change by merely saving the file."""
    return digest(b"\n".join(data.removeprefix(b"\xef\xbb\xbf").rstrip().splitlines()))


def is_unedited(path: str, data: bytes) -> bool:
    """Whether this is such a copy, as it was made: today's file then stands for it."""
    return path in _copied() and _copied()[path]["digest"] == signature(data)


def refuse_edited(scripts: dict[str, str]) -> None:
    """Raises UserError for the edited copies among a site's scripts, given by path.

    An author's own file may have the same name, but not most of the same declarations.
    """
    problems = []
    for path, text in scripts.items():
        names = set(_copied().get(path, {}).get("declares", ()))
        if 2 * len(names.intersection(_DECLARED.findall(text))) > len(names):
            problems.append(Problem(path, 0, _CANNOT_RUN))
    if problems:
        raise UserError(*problems)
