"""A broad sample of TeX, in each engine."""

from pathlib import Path

import pytest
from reader.formulas import UNFOLD, formula_faults

from planches.errors import UserError
from planches.markup.maths import mathml, plain_text
from planches.site.build import Site


@pytest.fixture(scope="module")
def tex(tmp_path_factory):
    page = tmp_path_factory.mktemp("tex") / "index.html"
    with Site.at(Path(__file__).parent / "tex") as site:
        page.write_bytes(site.build()["index.html"])
    return page


def test_every_formula_is_whole_and_equations_are_numbered_in_turn(read, tex):
    tab = read(tex)
    assert formula_faults(tab) == []
    assert "".join(tab.get("mtable[style] > * > :last-child")) == "(1)(2)(3)(4)(A)(5)(6)(7)"
    assert tab.get(".prose p > a", "e.textContent + e.getAttribute('href')") == ["(3)#energie"]
    # The sides of `align` meet at their equals signs.
    ends = tab.js("""() => [...document.querySelector("mtable").children]
      .map(row => row.children[1].lastChild.getBoundingClientRect().right)""")
    assert ends == pytest.approx([ends[0]] * 3, abs=1.5)


def test_boxes_rules_and_strokes_are_drawn_in_chromium(visit, tex):
    page = visit(tex)
    page.evaluate(UNFOLD)
    page.add_style_tag(content="menclose :is(mi, mn, mo, mtext, mfrac) { visibility: hidden }")
    for enclosed in page.locator("menclose").all():
        inked = enclosed.screenshot()
        enclosed.evaluate("e => e.style.color = '#0000'")
        assert enclosed.screenshot() != inked, enclosed.get_attribute("notation")
    assert page.locator("menclose").count() > 8


def test_nested_rules_and_row_gaps():
    html = mathml(r"\overline{\hat a + \underline{b}}", False)
    assert html.count("<menclose") == html.count("</menclose>") == 2
    assert html.index('"top"') < html.index("</mover>") < html.index('"bottom"')
    assert plain_text(mathml(r"\begin{matrix} a \\[-1.5ex] b \\ [c] \end{matrix}", True)) == "ab[c]"


def test_an_unknown_label_is_refused_with_its_line(tmp_path):
    (tmp_path / "content").mkdir()
    text = "# T\n\n\\begin{equation} a \\label{somme} \\end{equation}\n\nVoir $\\eqref{some}$."
    (tmp_path / "content/index.md").write_text(text)
    with Site.at(tmp_path) as site, pytest.raises(UserError, match=r"index.md:5: .*'somme'"):
        site.build()
