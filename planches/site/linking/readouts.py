"""A plate's readouts: their labels, and the fold that gathers its two-route checks."""

import re
from collections.abc import Iterator
from html import escape

from planches.locale import say

# "label : value", where the colon may have been tied to a formula.
_LABELLED = r"(?s)<li>((?:(?!</?li>).)*?){colon}(</span>)?\s"
_CHECK = " data-check="


def arranged(html: str) -> str:
    """The readouts, then a fold with the items and paragraphs that quote a check."""
    labelled = _LABELLED.format(colon=re.escape(say("text.colon")))
    html = re.sub(labelled, '<li><span class="label">\\1\\2</span> ', html.strip())
    shown, checks, end = "", "", 0
    for start, stop, inside in _outermost(html):
        if _CHECK in inside:
            shown, end = shown + html[end:start], stop
            checks += f"<li>{inside}</li>"
    if not checks:
        return html
    shown = re.sub(r"<([uo]l)\b[^>]*>\s*</\1>", "", shown + html[end:]).strip()
    count = checks.count(_CHECK)
    passed, failed = (escape(say(f"checks.{word}", count=count)) for word in ("passed", "failed"))
    return (
        f'{shown}<details class="fold checks"><summary>'
        f'<span class="label">{escape(say("checks.title"))}</span> '
        f'<span data-passed="{passed}" data-failed="{failed}">{passed}</span></summary>'
        f"<div class=label>{escape(say('checks.about'))}</div><ul>{checks}</ul></details>"
    )


def _outermost(html: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and content of each item and paragraph that no other holds."""
    opened: list[re.Match[str]] = []
    for tag in re.finditer(r"<(/?)(?:li|p)\b[^>]*>", html):
        if not tag[1]:
            opened.append(tag)
        elif opened:
            first = opened.pop()
            if not opened:
                yield first.start(), tag.end(), html[first.end() : tag.start()]
