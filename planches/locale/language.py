"""One language, read from its file."""

import gettext
import json
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from string import Formatter

from planches.locale.numbers import Numbers, Shown
from planches.locale.typography import Typography

Words = Mapping[str, "str | Words"]


class Locale:
    """The words, numbers and typography in `file`, which bears its language's code."""

    def __init__(self, file: Path) -> None:
        tables = tomllib.loads(file.read_text(encoding="utf-8"))
        self.code = file.stem
        self.numbers = Numbers(**tables["numbers"])
        self.typography = Typography(**tables["typography"])
        self.words = dict(_flattened(tables["words"]))
        self._forms: list[str] = tables["plural"]["forms"]
        self._form_of = gettext.c2py(tables["plural"]["rule"])

    def say(self, key: str, /, **values: Shown) -> str:
        """The words at the dotted `key`, with `values` in their places.

        Where the language gives plural forms, the value called `count` chooses among them.
        """
        return "".join(self.pieces(key, values))

    def pieces(self, key: str, values: Mapping[str, Shown]) -> Iterator[str]:
        """What `say` joins. Texts among `values` come as they are, and are never parsed."""
        if key not in self.words and isinstance(count := values.get("count"), int):
            none = count == 0 and f"{key}.none" in self.words
            key += ".none" if none else f".{self._forms[self._form_of(count)]}"
        for text, name, spec, _ in Formatter().parse(self.words[key]):
            yield text
            if name:
                yield self.numbers.show(values[name], spec or "")

    def section(self, name: str) -> dict[str, str]:
        """The words of one table, as written, by their keys within it."""
        start = name.removesuffix(".") + "."
        return {k.removeprefix(start): v for k, v in self.words.items() if k.startswith(start)}

    def script_json(self) -> str:
        """What the page's script needs, as `{"lang": …, "numbers": {…}, "words": {…}}`."""
        table = {
            "lang": self.code,
            "numbers": asdict(self.numbers),
            "words": self.section("script"),
        }
        # Without "<", the text is safe inside a script element.
        return json.dumps(table, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")


def _flattened(words: Words, start: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in words.items():
        if isinstance(entry, str):
            yield start + name, entry
        else:
            yield from _flattened(entry, f"{start}{name}.")


@cache
def load(code: str) -> Locale:
    """The language whose file, in this folder, is `code`.toml."""
    return Locale(Path(__file__).with_name(f"{code}.toml"))
