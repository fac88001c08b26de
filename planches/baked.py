"""A plate once computed and drawn: plain JSON, so that the cache can hold it."""

from typing import Any, NotRequired, TypedDict


class BakedValue(TypedDict):
    """`now` is the opening value; `holds` says whether a true-or-false one is always true.

    A check has a `tolerance`.
    """

    now: Any
    live: bool
    format: str
    holds: NotRequired[bool]
    tolerance: NotRequired[float]
    table: NotRequired[bool]


class BakedPanel(TypedDict):
    title: str
    description: str
    svg: str
    size: list[int]
    explored: NotRequired[bool]
    span: NotRequired[float]  # for a chart too wide to fit: its width, in panels
    wide: NotRequired["BakedPanel"]


class Baked(TypedDict):
    """`payload` is for the page's script; `data` and `specs` are the files under `data/`."""

    values: dict[str, BakedValue]
    controls: list[dict[str, Any]]
    panels: list[BakedPanel]
    colours: list[str]
    needs_vega: bool
    payload: str
    data: str
    specs: str
