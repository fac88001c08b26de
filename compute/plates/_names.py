"""Names and colours that several plates share."""

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
GROUPS = [f"group{n}" for n in range(1, 7)]


def indexed(letter: str, count: int) -> list[str]:
    """X₁, X₂, …"""
    return [letter + str(n).translate(_SUBSCRIPTS) for n in range(1, count + 1)]
