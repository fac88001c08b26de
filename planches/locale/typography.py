"""A language's spaces, apostrophes and quotation marks."""

import re
from collections.abc import Iterable

NBSP = "\u00a0"
THIN = "\u202f"
_KEPT = re.compile(
    r"<(pre|code|kbd|script|style|math|svg)\b.*?</\1>|<[^>]*>|&#?\w+;"
    r"|(?:https?://|www\.)[^\s<]*[^\s<.,;:!?»)]",
    re.DOTALL,
)
_HOLE = "\ue002"


class Typography:
    """The `[typography]` table of a language's file."""

    def __init__(self, rules: Iterable[tuple[str, str]]) -> None:
        self._rules = [(re.compile(pattern), replacement) for pattern, replacement in rules]

    def typeset(self, html: str) -> str:
        """`html` with the rules applied, outside tags, code and addresses."""
        kept = (match[0] for match in _KEPT.finditer(html))
        prose = _KEPT.sub(_HOLE, html)
        for pattern, replacement in self._rules:
            prose = pattern.sub(replacement, prose)
        return re.sub(_HOLE, lambda _: next(kept, ""), prose)
