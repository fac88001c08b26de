"""What a CSS colour comes to in each theme, given the variables of `:root`."""

import re
from contextlib import suppress
from typing import Any

from tinycss2 import parse_component_value_list
from tinycss2.color4 import Color, parse_color

THEMES = ("light", "dark")
Tokens = list[Any]  # tinycss2's component values
_Rgba = tuple[float, ...]
_ROOT = re.compile(r"""\s*(?::root|html)(?:\[data-theme=["']?(light|dark)["']?\])?\s*""")


def split(tokens: Tokens, separator: str) -> list[Tokens]:
    parts: list[Tokens] = [[]]
    for token in tokens:
        if token == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def function_name(token: Any) -> str:
    return str(token.lower_name) if token.type == "function" else ""


def arguments(function: Any) -> list[Tokens]:
    return split([token for token in function.arguments if token.type != "whitespace"], ",")


class Palette:
    def __init__(self) -> None:
        self._values: dict[tuple[str, str], Any] = {}  # by variable and theme

    def learn(self, selector: str, declarations: list[tuple[str, Tokens]]) -> None:
        if root := _ROOT.fullmatch(selector.rpartition(";")[2]):
            themes = [root[1]] if root[1] else THEMES
            variables = [(name, value) for name, value in declarations if name.startswith("--")]
            self._values |= {(name, t): value[0] for name, value in variables for t in themes}

    def names(self) -> list[str]:
        """Of the variables that are colours, without their dashes."""
        light = ((name, value) for (name, theme), value in self._values.items() if theme == "light")
        return [name[2:] for name, value in light if self._rgba(value, "light")]

    def for_term(self, name: str) -> "Palette":
        other, (value,) = Palette(), parse_component_value_list(f"var(--{name})")
        other._values = self._values | {("--term", theme): value for theme in THEMES}
        return other

    @staticmethod
    def parts(mix: Any) -> list[tuple[Any, float]]:
        """The two colours of a `color-mix()`, each with its share; none if it is malformed."""
        given = [part for part in arguments(mix) if part and getattr(part[0], "value", "") != "in"]
        colours = [t for part in given for t in part if t.type != "percentage"]
        shares = [next((t.value / 100 for t in p if t.type == "percentage"), None) for p in given]
        if len(given) != 2 or len(colours) != 2:
            return []
        first, second = shares
        if first is None:
            first = 0.5 if second is None else 1 - second
        return [(colours[0], first), (colours[1], 1 - first if second is None else second)]

    def hexadecimal(self, token: Any, theme: str) -> str:
        """Empty if the colour is not known before the page is shown."""
        if not (rgba := self._rgba(token, theme)):
            return ""
        levels = bytes(round(255 * min(max(level, 0), 1)) for level in rgba)
        return "#" + levels.removesuffix(b"\xff").hex()

    def _rgba(self, token: Any, theme: str, within: tuple[str, ...] = ()) -> _Rgba:
        match function_name(token), function_name(token) and arguments(token):
            case "var", [[name], *_] if name.type == "ident" and name.value not in within:
                value = self._values.get((name.value, theme))
                return () if value is None else self._rgba(value, theme, (*within, name.value))
            case "light-dark", [[light], [dark]]:
                return self._rgba(light if theme == "light" else dark, theme, within)
            case "color-mix", _:
                parts = [(self._rgba(c, theme, within), share) for c, share in self.parts(token)]
                return _mixed(parts) if parts and all(colour for colour, _ in parts) else ()
        if isinstance(colour := parse_color(token), Color):
            with suppress(NotImplementedError):  # Only sRGB, HSL and HWB convert.
                return tuple(level or 0 for level in colour.to("srgb"))
        return ()


def _mixed(parts: list[tuple[_Rgba, float]]) -> _Rgba:
    """In sRGB, whichever space was asked for. Each colour weighs its share times its opacity."""
    weight = sum(colour[3] * share for colour, share in parts)
    if weight <= 0:
        return 0, 0, 0, 0
    rgb = (sum(c[i] * c[3] * share for c, share in parts) / weight for i in range(3))
    return *rgb, weight / max(1, sum(share for _, share in parts))
