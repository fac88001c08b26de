"""Front matter: YAML, except that a value which YAML would refuse or cut short is read as typed."""

import re
from collections.abc import Iterator

import yaml
from markdown import Markdown
from markdown.preprocessors import Preprocessor

from planches.errors import unknown
from planches.markup.tree import Slot, mistake
from planches.spelling import near_miss

KEYS = ("title", "kicker", "description", "requires", "author", "date")
_LISTS = ("requires", "author")
_FRENCH = {"auteur": "author", "prérequis": "requires"}
_LONGEST_VALUE = 10_000
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ue000-\ue003]")
_KEY = re.compile(r"""( *)(["']?)(\w[\w .-]*+)\2\s*+:(.*)""")


class FrontMatter(Preprocessor):
    """Blanks its lines, which keeps the numbers of the others."""

    def __init__(self, md: Markdown) -> None:
        super().__init__(md)
        self.meta: dict[str, tuple[str, int]] = {}
        self.mistakes: list[Slot] = []  # their lines count from 1
        self._anchors: dict[str, yaml.Node] = {}

    def run(self, lines: list[str]) -> list[str]:
        first = next(n for n, line in enumerate(lines) if line.strip()) + 1
        if lines[first - 1].rstrip() != "---":
            return lines
        ends = (n for n in range(first, len(lines)) if lines[n].rstrip() in ("---", "..."))
        if (end := next(ends, None)) is None:
            if lines[first:] and _KEY.match(lines[first]):
                self._refuse("the front matter is never closed: add a line with ---", first)
            return lines
        for line, key, value in self._entries(lines[first:end], first + 1):
            self._set(line, key, "\n".join(value))
        return [""] * (end + 1) + lines[end + 1 :]

    def _refuse(self, cause: str, line: int) -> None:
        self.mistakes.append(mistake(cause, line))

    def _entries(self, lines: list[str], first: int) -> list[tuple[int, str, list[str]]]:
        """Each key with its line and the lines of its value."""
        entries: list[tuple[int, str, list[str]]] = []
        margin = None
        for number, line in enumerate(map(str.expandtabs, lines), first):
            if (entry := _KEY.match(line)) and margin in (None, entry[1]):
                margin = entry[1]
                entries.append((number, entry[3].rstrip(), [entry[4]]))
            elif entries and re.match(r"\s|-(?: |$)|[\]}]|$", line):
                entries[-1][2].append(line)
            elif line.strip() and not line.lstrip().startswith("#"):
                self._refuse("front matter lines read 'key: value'", number)
        return entries

    def _set(self, line: int, key: str, typed: str) -> None:
        if key not in KEYS:
            if meant := near_miss(key, (*KEYS, *_FRENCH)):
                self._refuse(unknown("front matter key", key, [_FRENCH.get(meant, meant)]), line)
            elif "&" in typed[:_LONGEST_VALUE]:
                self._yaml(typed[:_LONGEST_VALUE])  # for its anchors
        elif key in self.meta:
            self._refuse(f"'{key}' is given twice", line)
        elif len(typed) > _LONGEST_VALUE:
            self._refuse(f"'{key}' is over {_LONGEST_VALUE} characters long", line)
        elif (value := self._value(key, typed)) is None:
            self._refuse(f"'{key}' must be a text" + " or a list of texts" * (key in _LISTS), line)
        elif _CONTROL.search(value):
            self._refuse("in double quotes, a backslash starts an escape: use single quotes", line)
        else:
            self.meta[key] = " ".join(filter(None, re.split("[ \n]", value))), line

    def _value(self, key: str, typed: str) -> str | None:
        value = self._yaml(typed)
        # In YAML, "Exercice #1" ends before the sign, and "!Important" is a type.
        cut = re.match(r"\s*[^\s\"'\[{|>#].*\s#\S|\s*![^!]", typed)
        if isinstance(value, yaml.ScalarNode) and not cut:
            return "" if value.value in ("~", "null") and not value.style else str(value.value)
        if value and key in _LISTS and not cut:
            names = list(_names(value))
            return None if None in names else ", ".join(map(str, names))
        if not typed.partition("\n")[0].strip() and re.match(r"\s*- ", typed):
            return None
        # The outer quotes go from 'L'ACP', but not from "Ridge" et "lasso".
        return re.sub(r"""(?s)^(["'])(?!(?:(?!\1).)*\1\s)(.*)\1$""", r"\2", typed.strip())

    def _yaml(self, typed: str) -> yaml.Node | None:
        try:
            # This loader makes no object, and leaves 1.10, "no" and dates as they are written.
            loader = yaml.BaseLoader(f"key: {typed}")
            loader.anchors = self._anchors
            entry = loader.get_single_node()
        except (yaml.YAMLError, RecursionError):
            return None
        return entry.value[0][1] if entry and len(entry.value) == 1 else None


def _names(value: yaml.Node) -> Iterator[str | None]:
    """The entries of a list. An author may be a table with a `name`, as Quarto writes it."""
    for entry in value.value if isinstance(value, yaml.SequenceNode) else [value]:
        if isinstance(entry, yaml.MappingNode):
            entry = next((v for k, v in entry.value if k.value == "name"), entry)
        yield entry.value if isinstance(entry, yaml.ScalarNode) else None
