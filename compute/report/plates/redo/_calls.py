"""A function's call, laid out for a narrow column."""

from collections.abc import Sequence

_WIDTH = 64


def call(start: str, arguments: Sequence[str]) -> str:
    """`start(a, b)`. Lines break between arguments only, so a user's text is never cut."""
    lines = [f"{start}("]
    for k, argument in enumerate(arguments):
        argument += "," if k < len(arguments) - 1 else ""
        if k and len(lines[-1]) + len(argument) >= _WIDTH:
            lines.append("   ")
        lines[-1] += " " * bool(k) + argument
    return "\n".join(lines) + ")"
