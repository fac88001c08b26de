"""A site's file of macros adds to the bundled one of the same name."""

import re

from planches.loader import BUNDLED

FILES = ("blocks.html", "parts.html")


def over_bundled(name: str, source: str) -> dict[str, str]:
    """Two templates by name: the bundled one, and `source`, which starts from its macros.

    No line of `source` changes its number.
    """
    bundled = (BUNDLED / "templates" / name).read_text("utf-8")
    macros = re.findall(r"\{%-? macro ([a-z]\w*)", bundled)
    taken = "".join(f"{{% set {macro} = _bundled.{macro} %}}" for macro in macros)
    own = f'{{% import "bundled/{name}" as _bundled %}}{taken}{source}'
    return {f"bundled/{name}": bundled, name: own}
