"""The parts of the script and styles, and what in a page calls for each."""

from typing import NamedTuple


class Part(NamedTuple):
    """A page carries a part if its HTML holds one of the `signs`; every page, if there is none.

    A sign is a piece of text or, after a dot, a class.
    `script` names a file of `static/js/parts/`, and `sheets` some of `static/css/`. A sheet that no
    part names is on every page. A script goes at the end of the page, unless it is `early`: needed
    by the first plate, which it then follows.
    """

    signs: tuple[str, ...] = ()
    script: str = ""
    sheets: tuple[str, ...] = ()
    early: bool = False


_PLATE = ("data-plate=",)

PARTS = (
    Part(script="masthead", early=True),
    Part(_PLATE, "plates", ("controls", "plate"), early=True),
    Part(('"handles":[{',), "handles", early=True),
    Part(("data-grid=",), "grids", ("grids",), early=True),
    Part(('"grips":[{',), "grips", early=True),
    Part(('["eigh",[',), "eigen", early=True),
    Part(('["inv",[', '["solve",[', '["det",['), "elimination", early=True),
    Part(('"targets":[{',), "picking", early=True),
    Part((".explorable",), "maps", ("maps",), early=True),
    Part(('"mark":"chart"',), "charts", ("charts",), early=True),
    Part((".double",), sheets=("wide",)),
    Part(script="reading"),
    Part((".scroll", ".sortable"), "tables"),
    Part(_PLATE, "tools", ("projected",)),
    Part((".opening",), sheets=("opening",)),
    Part((".checks",), sheets=("checks",)),
    Part(("data-passages",), "search", ("search",)),
    Part(("<math",), sheets=("formulas",)),
    Part((".prediction", ".choice", ".feedback"), sheets=("blocks/prediction",)),
    Part((".tabs", ".tab"), sheets=("blocks/tabs",)),
    Part((".timeline",), sheets=("blocks/timeline",)),
    Part((".cards", ".card"), sheets=("blocks/cards",)),
    Part((".statement", ".proof", ".equation", ".captioned"), sheets=("statements",)),
)
