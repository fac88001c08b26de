"""Markdown, formulas and French, as people type and save them."""

import codecs
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planches.errors import UserError

NESTED = "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"
FLAT = "<ul><li>a</li><li>b</li></ul>"
PNG = "data:image/png;base64,cG5n"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("- a\n  - b\n- c", NESTED),
        ("* a\n   + b\n* c", NESTED),
        ("- a\n\t- b\n- c", NESTED),
        ("  - a\n      - b\n  - c", NESTED),
        ("Deux outils :\n- a\n- b", f"<p>Deux outils~:</p>{FLAT}"),
        ("Puis :\n1) a\n2) b", "<p>Puis~:</p><ol><li>a</li><li>b</li></ol>"),
        ("• a\n• b", FLAT),
        ("-\xa0a\n-\xa0b", FLAT),
        ("- a\n- b\n1. c", f"{FLAT}<ol><li>c</li></ol>"),
        ("3. a", '<ol start="3"><li>a</li></ol>'),
        ("Né en\n1901. Pearson", "<p>Né en 1901. Pearson</p>"),
        ("> Il dit\n> - a\n> - b", f"<blockquote><p>Il dit</p>{FLAT}</blockquote>"),
        ("a\\\nb  \nc", "<p>a<br>b<br>c</p>"),
        ("##Titre", '<h2 id="titre">Titre</h2>'),
        ("Titre\n-----", '<h2 id="titre">Titre</h2>'),
        ("## 1. Deux nuages ##", '<h2 id="1-deux-nuages">1. Deux nuages</h2>'),
        ("## Ridge {#ancre}", '<h2 id="ancre">Ridge</h2>'),
        ("#1 du classement", "<p>#1 du classement</p>"),
        ("{{ x }} et {% y %} et {# z #}", "<p>{{ x }} et {% y %} et {# z #}</p>"),
        ("de 5 $ à 10 $", "<p>de 5 $ à 10 $</p>"),
        ("de 5$ à 10$, de $5 à $10", "<p>de 5$ à 10$, de $5 à $10</p>"),
        (r"\$a\$ et \@b", "<p>$a$ et @b</p>"),
        ("x<y et z>w, <nom>, R&D", "<p>x&lt;y et z&gt;w, &lt;nom&gt;, R&amp;D</p>"),
        ("x<sup>2</sup> <kbd>a</kbd>", "<p>x<sup>2</sup> <kbd>a</kbd></p>"),
        ("nom_de_var ~~non~~", "<p>nom_de_var <del>non</del></p>"),
        ("a<!-- @b $\\c$\n/// d -->", "<p>a</p>"),
        ("`$x$ @a <b>`", "<p><code>$x$ @a &lt;b&gt;</code></p>"),
        ("```\n/// a\n# $b$\n```", '<pre class="scroll"><code>/// a # $b$</code></pre>'),
        ("    l'a : b", '<pre class="scroll"><code>l&#x27;a : b</code></pre>'),
        ("<details>\n\n*a*\n\n</details>", "<details><p><em>a</em></p></details>"),
        ("<style>@media print{a:b}</style>", "<style>@media print{a:b}</style>"),
        ("<script>a='$x$'\n\n/// b\n</script>", "<script>a='$x$'  /// b </script>"),
        ("[a][r]\n\n## T\n\n[r]: autre.md", '<p><a href="autre.html">a</a></p><h2 id="t">T</h2>'),
        ("[a](https://e.test/L'a_(b))", '<p><a href="https://e.test/L&#x27;a_(b)">a</a></p>'),
        ("![a](images/un nuage.png)", f'<p><img alt="a" src="{PNG}"></p>'),
        ("![a](./images/un%20nuage.png)", f'<p><img alt="a" src="{PNG}"></p>'),
        ("![a](images\\nuage.png)", f'<p><img alt="a" src="{PNG}"></p>'),
        ("<img src=images/nuage.png width=9>", f'<p><img src="{PNG}" width=9></p>'),
        ("Pourquoi ? Voici : « ACP »", "<p>Pourquoi^? Voici~: «~ACP~»</p>"),
        ('L\'axe: "un"; oui! 12 %...', "<p>L’axe~: «~un~»^; oui^! 12^%…</p>"),
        ("À 10:30 : `l'a ? b : c`", "<p>À 10:30~: <code>l&#x27;a ? b : c</code></p>"),
        (
            "Où ? https://e.test/a?b=c:d !",
            '<p>Où^? <a href="https://e.test/a?b=c:d">https://e.test/a?b=c:d</a>^!</p>',
        ),
    ],
)
def test_markdown_as_typed(draft, typed, html):
    assert draft.html(typed) == html


@pytest.mark.parametrize(
    ("typed", "formulas"),
    [
        (r"$\mathbf{u}_{k}$ et $\mathbf{v}_{k}$", ["𝐮k", "𝐯k"]),
        (r"$a*b$ et $c*d$", ["a∗b", "c∗d"]),
        (r"$\frac{{a}}{b}$", ["ab"]),
        (r"$\{a\}$ et $a<b$", ["{a}", "a<b"]),
        (r"$$\begin{matrix} a \\ b \end{matrix}$$", ["ab"]),
        ("$$\n    a\n\n    + b\n$$", ["a+b"]),
        ("\\begin{align*}\na &= b \\\\\nc &= d\n\\end{align*}", ["a=bc=d"]),
        ("\\(a\\)\n\n\\[ b \\]", ["a", "b"]),
        (r"$ \alpha $ coûte 5 $, ou $x$", ["α", "x"]),
        (r"$Z\T$ et $0{,}5\%$", ["Z𝖳", "0,5%"]),
    ],
)
def test_formulas_stay_whole(draft, typed, formulas):
    main = draft.page(typed).main
    assert [math.text for math in main("math")] == formulas
    assert not main(["em", "li", "pre"])


def test_a_formula_keeps_its_structure(draft):
    main = draft.page(r"$\frac{{a}}{b}$ $$\begin{matrix} a \\ b \end{matrix}$$").main
    assert [part.text for part in main.mfrac.children] == ["a", "b"]
    assert [row.text for row in main.select("math[display=block] mtr")] == ["a", "b"]


def test_bold_letters_are_bold_in_chromium(draft, visit, tmp_path):
    text = r"$\mathbf{u}$ $\mathrm{u}$ $\boldsymbol{\beta}$ $\beta$"
    (tmp_path / "page.html").write_bytes(draft.build(text)["index.html"])
    page = visit(tmp_path / "page.html")
    ink = page.evaluate("""async () => {
      const letters = [...document.querySelectorAll("main mi")].map(mi => mi.textContent);
      await document.fonts.load('80px "Planches Math"', letters.join(""));
      return letters.map(letter => {
        const pen = new OffscreenCanvas(160, 160).getContext("2d");
        pen.font = '80px "Planches Math"';
        pen.fillText(letter, 30, 100);
        return pen.getImageData(0, 0, 160, 160).data.reduce((sum, value) => sum + value);
      });
    }""")
    assert ink[0] > 1.25 * ink[1] and ink[2] > 1.25 * ink[3]
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable"), tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for node in tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "mi"})["nodeIds"]:
        fonts = tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
        assert [font["isCustomFont"] for font in fonts] == [True]


@pytest.mark.parametrize("above", ["", "Voici :\n"])
@pytest.mark.parametrize("rows", ["|a|b|\n|-|:-:|\n|{}|{}|", "a | b\n--- | ---\n{} | {}"])
def test_bars_in_a_formula_or_in_code_do_not_split_a_cell(draft, above, rows):
    main = draft.page(above + rows.format(r"$|x| + \|y\|$", "`p|q`")).main
    assert [cell.text for cell in main("td")] == ["|x|+‖y‖", "p|q"]


def test_a_formula_in_a_heading_is_typeset_in_the_contents(draft):
    page = draft.page("## Un\n## Lire $R^{-1}$\n## Trois")
    assert str(page.select(".contents a")[1].msup) == str(page("h2")[1].msup) != "None"


def test_anchors_are_readable_and_distinct(draft):
    titles = ["Cœur de R⁻¹", "λ", "μ", "λ", "?", "Note 1", "Contenu", "Notes", "Autre {#mu}"]
    page = draft.page("".join(f"## {title}\n" for title in titles) + "a[^a]\n\n[^a]: b")
    assert " ".join(heading["id"] for heading in page("h2")) == (
        "coeur-de-r-1 lambda mu-2 lambda-2 section section-note-1 section-contenu notes mu notes-2"
    )


SAVED = (
    "---\ntitle: Cœur d'été\n---\n\n## À 5 €\n\n/// note\n- « a »\n  - $x$\n///\n\n```\nb\n```\n"
)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + SAVED.encode(),
        SAVED.replace("\n", "\r\n").encode(),
        SAVED.replace("\n", "\r").encode(),
        SAVED.replace("\n", "\r\n").encode("cp1252"),
        SAVED.encode("utf-16"),
        unicodedata.normalize("NFD", SAVED).encode(),
        SAVED.rstrip().encode(),
        b"\n\n" + SAVED.encode(),
    ],
    ids=["bom", "crlf", "cr", "1252", "utf-16", "nfd", "no-last-newline", "blank-lines"],
)
def test_a_file_gives_the_same_page_however_it_is_saved(draft, data):
    assert draft.build(data) == draft.build(SAVED)


PIECES = [
    *"$ $$ ` ``` ~~~ [ ] ( ) { } < > | \\ * _ # @ ^ - : = \" ' ! /// --- 1. x é \0 \ue000".split(),
    *["\n", "\n\n", " ", "    ", "/// note", "/// si", "[^a]", "[^a]: ", "]{pick}", "`= nombre.x`"],
    *["](autre.md)", "<a href=", "<svg>", "</svg>", "<script>", "</script>", "<!--", "|-|", "## "],
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_page_or_located_errors(draft, text):
    try:
        html = draft.build(text)["index.html"].decode()
    except UserError as error:
        places = {(problem.file, problem.line) for problem in error.problems}
        assert places <= {("content/index.md", n + 1) for n in range(text.count("\n") + 1)}
    else:
        assert not set("\ue000\ue001\ue002") & set(html.partition("</main>")[0])
