"""Fallbacks for `light-dark()` and `color-mix()`, which the oldest supported browsers lack.

A rule that uses either is written twice: as it is, and without them for those browsers. There,
`light-dark(a, b)` reads `var(--if-light, a) var(--if-dark, b)`. Wherever `color-scheme` is set, so
are these two: one is unset and gives its default, and the other is a space. Mixes are done here.
"""

import re
from collections.abc import Iterator
from typing import Any

from tinycss2 import parse_component_value_list, serialize

from planches.site.assets.palette import THEMES, Palette, Tokens, arguments, function_name, split

_MODERN = "(color:color-mix(in srgb,light-dark(red,red),red))"
_RECENT = re.compile(r"(?i)\b(?:light-dark|color-mix)\(")
_TERM_MIX = re.compile(r"color-mix\(.*var\(--term\)")
_GROUPS = ("media", "supports", "container", "layer")
_LIGHT, _DARK = "--if-light:initial;--if-dark: ;", "--if-light: ;--if-dark:initial;"


def with_fallbacks(css: str) -> str:
    if not _RECENT.search(css):
        return css
    sheet = parse_component_value_list(css, skip_comments=True)
    palette = Palette()
    for head, body in _rules(sheet):
        palette.learn(serialize(head), _declarations(body))
    # Last, as @import must come first; `:where` makes it yield to any other rule.
    return f"{_doubled(sheet, palette)}:where(:root){{{_LIGHT}}}"


def _rules(tokens: Tokens) -> Iterator[tuple[Tokens, Tokens]]:
    """Each rule's head, and what its braces hold. Statements go with the next head."""
    head: Tokens = []
    for token in tokens:
        if token.type == "{} block":
            yield head, token.content
            head = []
        else:
            head.append(token)


def _declarations(body: Tokens) -> list[tuple[str, Tokens]]:
    parts = ([t for t in part if t.type != "whitespace"] for part in split(body, ";"))
    return [(p[0].value, p[2:]) for p in parts if p[2:] and p[0].type == "ident" and p[1] == ":"]


def _doubled(tokens: Tokens, palette: Palette) -> str:
    css = ""
    for whole_head, body in _rules(tokens):
        *statements, head = split(whole_head, ";")
        css += "".join(f"{serialize(statement)};" for statement in statements)
        selector, content = serialize(head), serialize(body)
        if selector.lstrip().lower().startswith(tuple(f"@{name}" for name in _GROUPS)):
            css += f"{selector}{{{_doubled(body, palette)}}}"
            continue
        rule = f"{selector}{{{content}}}"
        if _RECENT.search(content):
            old = f"{selector}{{{_lowered(body, palette)}}}{_per_term(selector, body, palette)}"
            rule = f"@supports {_MODERN}{{{rule}}}@supports not {_MODERN}{{{old}}}"
        css += rule + _switches(selector, body)
    return css


def _switches(selector: str, body: Tokens) -> str:
    """The rules that make the two switches follow this rule's `color-scheme`, if it has one."""
    value = dict(_declarations(body)).get("color-scheme")
    if value is None:
        return ""
    light, dark = (theme in serialize(value).lower() for theme in THEMES)
    if light and dark:
        return f"{selector}{{{_LIGHT}}}@media(prefers-color-scheme:dark){{{selector}{{{_DARK}}}}}"
    return f"{selector}{{{_DARK if dark else _LIGHT}}}"


def _per_term(selector: str, body: Tokens, palette: Palette) -> str:
    """A coloured term sets `--term` in its own tag, so a mix of it has one result per colour."""
    mixes = [part for part in split(body, ";") if _TERM_MIX.search(serialize(part))]
    css = ""
    for name in palette.names() if mixes else ():
        declarations = ";".join(_lowered(part, palette.for_term(name)) for part in mixes)
        css += f':is({selector}):where([data-term="{name}"]){{{declarations}}}'
    return css


def _lowered(tokens: Tokens, palette: Palette) -> str:
    return "".join(_without(token, palette) for token in tokens)


def _without(token: Any, palette: Palette) -> str:
    name = function_name(token)
    if name == "light-dark" and len(pair := arguments(token)) == 2:
        return _either(*(_lowered(colour, palette) for colour in pair))
    if name == "color-mix" and (mix := palette.parts(token)):
        light, dark = (palette.hexadecimal(token, theme) for theme in THEMES)
        if light and dark:
            return _either(light, dark)
        # Only the page knows one of the two, such as `currentColor`: the larger share stands in.
        return _without(max(mix, key=lambda part: part[1])[0], palette)
    if name:
        return f"{token.name}({_lowered(token.arguments, palette)})"
    if token.type == "{} block":
        return f"{{{_lowered(token.content, palette)}}}"
    return str(token.serialize())


def _either(light: str, dark: str) -> str:
    return light if light == dark else f"var(--if-light,{light}) var(--if-dark,{dark})"
