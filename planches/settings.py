"""A site's settings, and how its TOML files are read."""

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

from planches.errors import Problem, UserError, unknown
from planches.text import decode

SETTINGS = "content/site.toml"
_TOML_HELP = 'write name = "text", with straight quotes, plain spaces and / in paths'


@dataclass(frozen=True)
class Settings:
    """`order` is the suggested reading order; `url` is where the site is published; `macros`
    is TeX that precedes every page."""

    title: str = ""
    url: str = ""
    footer: str = ""
    logo: str = ""
    author: str = ""
    licence: str = ""
    order: list[str] = field(default_factory=list)
    data: dict[str, str] = field(default_factory=dict)
    macros: str = ""

    @property
    def licence_url(self) -> str:
        """That of a Creative Commons licence, or the setting itself if it is an address."""
        if cc := re.fullmatch(r"(?i)cc[ -](by(?:-nc)?(?:-sa|-nd)?)[ -]([1-4]\.0)", self.licence):
            return f"https://creativecommons.org/licenses/{cc[1].lower()}/{cc[2]}/"
        return self.licence if re.fullmatch(r"https?://\S+", self.licence) else ""

    def file(self, name: str) -> str:
        if name not in self.data:
            raise UserError(Problem(SETTINGS, 0, unknown("[data] setting", name, self.data)))
        return self.data[name]


def read_settings(data: bytes) -> Settings:
    text = decode(data)
    given = parse_toml(text, SETTINGS)
    if isinstance(table := given.get("macros"), dict) and {*map(type, table.values())} <= {str}:
        given["macros"] = "\n".join(_newcommand(name, body) for name, body in table.items())
    if isinstance(names := given.get("author"), list) and {*map(type, names)} <= {str}:
        given["author"] = ", ".join(names)
    settings = Settings(**checked(given, vars(Settings()), text, SETTINGS))
    if re.search(r"[\b\f\r]|\newcommand|\t[a-z]{3}\w*\{", settings.macros):
        cause = "in double quotes, a backslash starts an escape: put macros in single quotes"
        raise UserError(Problem(SETTINGS, line_of("macros", text), cause))
    return settings


def _newcommand(name: str, body: str) -> str:
    """An entry of the table `[macros]`, which takes as many arguments as it uses."""
    name, count = name.removeprefix("\\"), max(re.findall(r"#(\d)", body), default="0")
    return rf"\newcommand{{\{name}}}[{count}]{{{body}}}"


def line_of(key: str, text: str, after: int = 0) -> int:
    """The first line past `after` that sets `key` or opens its table."""
    setting = re.compile(rf"""\s*\[?["']?{re.escape(key)}["']?\s*[=\]]""")
    lines = enumerate(text.split("\n"), 1)
    return next((n for n, line in lines if n > after and setting.match(line)), after)


def parse_toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place, lines = re.search(r"at line (\d+)", str(error)), text.rstrip().split("\n")
        number = min(int(place[1]), len(lines)) if place else len(lines)
        # As a repr, a no-break space shows.
        cause = f"{str(error).partition(' (at ')[0]} in {lines[number - 1]!r}: {_TOML_HELP}"
        raise UserError(Problem(file, number, cause)) from None


def checked(
    given: dict[str, Any], defaults: dict[str, Any], text: str, file: str, after: int = 0
) -> dict[str, Any]:
    kinds = {
        str: "a text in quotes",
        int: "a number",
        list: "a list of texts",
        dict: "a table of texts",
    }
    problems = []
    for key, value in given.items():
        items = value.values() if isinstance(value, dict) else value if type(value) is list else ()
        if key not in defaults:
            cause = unknown("setting", key, defaults)
        elif type(value) is not type(defaults[key]) or any(type(i) is not str for i in items):
            cause = f"'{key}' must be {kinds[type(defaults[key])]}"
        else:
            continue
        problems.append(Problem(file, line_of(key, text, after), cause))
    if problems:
        raise UserError(*problems)
    return given
