"""Rewrites lists as people type them into what Python-Markdown requires."""

import re

ITEM = re.compile(r"( *)(?:([-*+•])|(\d{1,9})[.)])[ \u00a0]+(?=\S)")
_QUOTE = re.compile(r"(?:^>.*\n?)+", re.MULTILINE)
TABLE_RULE = re.compile(r"(?=.*\|) *\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$")
_RULE = re.compile(r" *([-*])( *\1){2,} *$")


def regular_lists(text: str) -> str:
    """Four spaces per level, and a blank line before a list or a table."""
    lines: list[str] = []
    levels: list[int] = []  # the typed indentation of each open list
    numbered = False  # whether the outermost one is
    for line in _QUOTE.sub(_quoted, text).split("\n"):
        indent = len(line) - len(line.lstrip(" "))
        after_text = bool(lines and lines[-1].strip())
        item = None if _RULE.match(line) else ITEM.match(line)
        # Inside a paragraph, "1901. Pearson" is a wrapped sentence, and "1." starts a list.
        if item and not levels and (item[3] not in (None, "1") if after_text else indent >= 4):
            item = None
        if item:
            if not levels or indent < levels[0] + 2:
                if after_text and (not levels or numbered != bool(item[3])):
                    lines.append("")
                numbered = bool(item[3])
            while levels and indent < levels[-1] - 1:
                levels.pop()
            if not levels or indent >= levels[-1] + 2:
                levels.append(indent)
            bullet = "- " if item[2] else f"{item[3]}. "
            line = "    " * (len(levels) - 1) + bullet + line[item.end() :]
        elif levels and line.strip() and not after_text:
            while levels and indent <= levels[-1]:
                levels.pop()
            line = "    " * len(levels) + line.lstrip(" ")
        elif TABLE_RULE.match(line) and len(lines) > 1 and lines[-2].strip():
            lines.insert(-1, "")
        lines.append(line)
    return "\n".join(lines)


def _quoted(quote: re.Match[str]) -> str:
    inside = regular_lists(re.sub(r"(?m)^> ?", "", quote[0].removesuffix("\n")))
    return "".join(f"> {line}\n" for line in inside.split("\n"))
