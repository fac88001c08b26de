"""Equations, their labels, and macros."""

import pytest
from engine.tiny import soup

from planches.markup.maths import mathml, plain_text

NOTES = r"""# Notes

\begin{equation} a \label{eq:été} \end{equation}

$$ b \tag{E} \label{e} $$

\begin{align} c &= 1 \label{passed} \nonumber \\ d &= 2 \\ e &= 3 \tag{$\star$} \label{star} \\
\end{align}

/// lemme
$$ f $$ {#eq-f}
///

$$ g \overset{\eqref{e}}{=} h \quad \text{par \ref{eq-f}} $$
"""


def numbers(page):
    return [cell.text for cell in page.select("main mtd:last-child > mtext")]


def test_one_sequence_for_the_page(draft):
    page = draft.page(NOTES + "\nVoir~\\eqref{eq:été}, $\\eqref{passed}$, \\ref{e} et @star.")
    assert numbers(page) == ["(1)", "(E)", "(2)", "(⋆)", "(3)"]
    links = page.select(".prose a")
    assert [a.text for a in links] == ["(E)", "3", "(1)", "(2)", "E", "équation\xa0(⋆)"]
    assert page.find(id="passed").math and links[3]["href"] == "#passed"


def test_a_preview_shows_the_number_that_its_page_does(draft):
    page = draft.page("$$x\\label{x}$$ \\eqref{eq-f} @passed", {"content/autre.md": NOTES})
    assert page.select_one(".prose a").text == "(3) de «\xa0Notes\xa0»"
    first, second = (soup(t.decode_contents()).text for t in page.select("template"))
    assert (first, second) == ("f(3)", "c=1d=2(2)e=3(⋆)")


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        (r"\mathds{1}_A \mbox{si}", r"\mathbb{1}_A \text{si}"),
        (r"\text{si $x>0$ et}", r"{\text{si }{x>0}\text{ et}}"),
        (r"\newcommand{\R}{\mathbf{R}} \R^n", r"\mathbf{R}^n"),
        (r"\newcommand*\n[2][2]{\|#2\|_{#1}} \n{x} \n[1]y", r"\|x\|_{2} \|y\|_{1}"),
        (r"\def\a{x+y} \frac\a2 \sqrt\a", r"\frac{x+y}{2} \sqrt{x+y}"),
        (r"\let\old\phi \let\phi\varphi \let\varphi\old \phi\varphi", r"\varphi\phi"),
        (r"\DeclareMathOperator*{\am}{arg\,min} \am_x", r"\operatorname*{arg\,min}_x"),
        (r"\def\tr{\mathop{\mathrm{tr}}\nolimits} \tr_2", r"\operatorname{tr}_2"),
        (r"a &= b \\[2mm] &= c", r"\begin{aligned}[t] a &= b \\ &= c \end{aligned}"),
        (r"\begin{eqnarray*} a &=& b \end{eqnarray*}", r"\begin{align*} a &= b \end{align*}"),
        (r"\begin{array}{@{}*{2}{r}} a&b \end{array}", r"\begin{array}{rr} a&b \end{array}"),
        (r"\num{12345.6}", r"12\,345{,}6"),
        ("a % note }\n+ b", "a + b"),
    ],
)
def test_everyday_latex(typed, same):
    assert mathml(typed, True) == mathml(same, True)


def test_text_keeps_its_spaces():
    assert plain_text(mathml(r"\text{5 \% des}", False)).split() == ["5", "%", "des"]


def test_macros_last_from_the_site_through_parts_to_the_end_of_the_page(draft):
    files = {
        "content/site.toml": "[macros]\nK = 'k'\ndouble = '#1#1'",
        "content/_part.md": "$\\A\\K$\n\n% Les miennes\n\\renewcommand{\\A}{b}\n",
    }
    text = "\\newcommand{\\A}{a}\n\n# T\n\n$\\A$\n\n/// inclure | _part.md\n///\n\n## $\\double\\A$"
    page = draft.page(text, files)
    assert page.h1.text == "T"
    assert [part.text for part in page.select(".prose > *")] == ["a", "ak", "bb"]
    page = draft.page(text.replace("{a}", "{z}"), files)
    assert [part.text for part in page.select(".prose > *")] == ["z", "zk", "bb"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("$$ a \\label{somme}\n\\eqref{some} $$", "unknown label 'some'; did you mean 'somme'?"),
        ("$$ a \\label{a} $$\n$$ b \\label{a} $$", "#a is used twice"),
        ("$$\\def\\norme{x}\n\\norm$$", "unknown TeX command '\\norm'; did you mean '\\norme'?"),
        ("$$\\def\\a{\\a\\a}\n\\a$$", "does it use itself?"),
        ("a\n$x \\label{a}$", "belongs in a displayed formula"),
        ("a\n\\newcommand{\\f}{#1}", "declare its arguments, as in [1]"),
        ("a\n\\begin{subequations}", "give each row"),
        ("$$a\\label{a}$$\n$$b\\tag{\\ref{a}'}$$", "cannot refer to a label"),
        ("$$\\begin{align}a\\end{align}\n\\begin{align}b\\end{align}$$", "of its own"),
        ("a\n$\\let\\a#1$", "takes one command"),
        ("a\n\\begin{theorem}", "a block opens with '/// theoreme'"),
        pytest.param("a\n$" + "{" * 9000 + "}" * 9000 + "$", "100 groups deep", id="deep"),
        pytest.param("a\n$" + "{" * 10**5 + "$", "20000 characters", id="long"),
        pytest.param("a\n$" + "\\sqrt" * 19_000 + "$", "in the formula", id="chain"),
    ],
)
def test_a_mistake_is_located(draft, typed, cause):
    (error,) = draft.errors(typed)
    assert error.startswith("content/index.md:2: ") and cause in error


@pytest.mark.parametrize(
    ("toml", "line"),
    [("macros = '''\n\\def\\a{b}\n\\def\\c{\n'''", 3), ('\nmacros = "\\newcommand"', 2)],
)
def test_a_mistake_in_the_setting_is_located(draft, toml, line):
    (error,) = draft.errors("", {"content/site.toml": toml})
    assert error.startswith(f"content/site.toml:{line}: ")
