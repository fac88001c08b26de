"""Rewrites lists as people type them into what Python-Markdown requires."""

import re

_ITEM = re.compile(r"( *)(?:([-*+])|(\d{1,9})[.)]) +(?=\S)")
_RULE = re.compile(r" *([-*])( *\1){2,} *$")


def regular_lists(text: str) -> str:
    """Four spaces per level, and a blank line before a list or a table."""
    lines: list[str] = []
    levels: list[int] = []  # the typed indentation of each open list
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip(" "))
        after_text = bool(lines and lines[-1].strip())
        item = None if _RULE.match(line) else _ITEM.match(line)
        # Inside a paragraph, "1901. Pearson" is a wrapped sentence, and "1." starts a list.
        if item and not levels and (item[3] not in (None, "1") if after_text else indent >= 4):
            item = None
        if item:
            if not levels and after_text:
                lines.append("")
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
        elif after_text and line.startswith("|") and "|" not in lines[-1]:
            lines.append("")
        lines.append(line)
    return "\n".join(lines)
