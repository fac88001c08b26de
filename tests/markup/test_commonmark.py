"""Lists, quotations, emphasis and links read as on GitHub, less the manual's differences."""

import pytest

PRE = '<pre class="scroll"><code>{}</code></pre>'.format
LINK = '<a href="autre.html">{}</a>'.format
TASK = '<li class="task"><label><input type="checkbox" disabled{}> {}</label></li>'.format


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("- a\n\n  b\n- c", "<ul><li><p>a</p><p>b</p></li><li><p>c</p></li></ul>"),
        ("- a\n---", "<ul><li>a</li></ul><hr>"),
        ("- a\n-\n- b", "<ul><li>a</li><li></li><li>b</li></ul>"),
        ("- a\n1) b\n2. c", '<ul><li>a</li></ul><ol><li>b</li></ol><ol start="2"><li>c</li></ol>'),
        ("- a\n* b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
        ("1. a\n  - b\n2. c", "<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>"),
        ("- a\n  - b\n\n  - c", "<ul><li>a<ul><li><p>b</p></li><li><p>c</p></li></ul></li></ul>"),
        ("- a\n\n b", "<ul><li>a</li></ul><p>b</p>"),
        ("- a\n\n      b", f"<ul><li><p>a</p>{PRE('b')}</li></ul>"),
        ("- a\n  <!-- c -->\n  b", "<ul><li>a b</li></ul>"),
        ("- [x] fait\n- [ ] non", f"<ul>{TASK(' checked', 'fait')}{TASK('', 'non')}</ul>"),
        ("-\xa0[\xa0]\xa0non", f"<ul>{TASK('', 'non')}</ul>"),
        ("- [x](autre.md)", f"<ul><li>{LINK('x')}</li></ul>"),
        ("> - a\nb", "<blockquote><ul><li>a b</li></ul></blockquote>"),
        ("> a\n\n> b", "<blockquote><p>a</p></blockquote><blockquote><p>b</p></blockquote>"),
        ("> ```\n> a\nb", f"<blockquote>{PRE('a')}</blockquote><p>b</p>"),
        ("- ````\n  \ta\tb\n  ```\n  ````", "<ul><li>" + PRE("\ta\tb ```") + "</li></ul>"),
        ("a\nb\n--", '<h2 id="a-b">a b</h2>'),
        ("* * *", "<hr>"),
        ("*a **b** c* 2 * 3", "<p><em>a <strong>b</strong> c</em> 2 * 3</p>"),
        ("***a** b* **c*", "<p><em><strong>a</strong> b</em> *<em>c</em></p>"),
        (r"*\** \_a\_ \<b> \&amp;c", "<p><em>*</em> _a_ &lt;b&gt; &amp;amp;c</p>"),
        ("*[a*](autre.md)", f"<p>*{LINK('a*')}</p>"),
        ("Sur [0, 1[, [a [b] c](autre.md)", f"<p>Sur [0, 1[, {LINK('a [b] c')}</p>"),
        (
            "[A  b] [c][]\n\n[a b]: autre.md\n[c]:\n  <autre.md>",
            f"<p>{LINK('A  b')} {LINK('c')}</p>",
        ),
        ("[https://e.test, @carre](autre.md)", f"<p>{LINK('https://e.test, @carre')}</p>"),
        ("[0, 1](voir plus bas)", "<p>[0, 1](voir plus bas)</p>"),
        ("(www.e.test/a_b_)", '<p>(<a href="http://www.e.test/a_b">www.e.test/a_b</a>_)</p>'),
        ("jean@e.test.", '<p><a href="mailto:jean@e.test">jean@e.test</a>.</p>'),
        (
            "a<b et c>d <mon-nom>e</mon-nom>",
            "<p>a&lt;b et c&gt;d &lt;mon-nom&gt;e&lt;/mon-nom&gt;</p>",
        ),
        ("<div>\n*a* `= nombre.x`\n</div>", "<div>*a* <span class=value>7</span></div>"),
        ("![&#xE000;0&#xE001;](data:,)", '<p><img alt="\ufffd0\ufffd" src="data:,"></p>'),
        ("Écrire à @jean.", "<p>Écrire à @jean.</p>"),
        ("`=nombre.x` `=NB.SI(A)`", "<p><span class=value>7</span> <code>=NB.SI(A)</code></p>"),
    ],
)
def test_markdown(draft, typed, html):
    assert draft.html(typed) == html


@pytest.mark.parametrize(
    ("alert", "kind", "title"),
    [
        ("[!NOTE]", "note", "Remarque"),
        ("[!tip]", "note", "Astuce"),
        ("[!IMPORTANT]", "takeaway", "À retenir"),
        ("[!CAUTION] *Piège*", "warning", "Piège"),
    ],
)
def test_an_alert_is_a_callout(draft, alert, kind, title):
    page = draft.page(f"> {alert}\n> a\nb")
    assert [p.text for p in page.select(f".callout.{kind} p")] == [title, "a\nb"]


def test_githubs_formulas(draft):
    main = draft.page("$`a`$\n```math\nb\n```").main
    assert [(m.text, m.get("display")) for m in main("math")] == [("a", None), ("b", "block")]


def test_a_handle_stays_in_the_title_and_the_contents(draft):
    page = draft.page("# À @jean\n## Merci @marie\n## b\n## c")
    assert (page.h1.text, page.select(".contents a")[0].text.strip()) == ("À @jean", "Merci @marie")


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("@crare", "1: unknown reference '@crare'; did you mean '@carre'?"),
        ("@hoerl1907", "1: unknown reference '@hoerl1907'; did you mean the citation"),
        ("@carre", "1: no page shows the plate 'carre', so '@carre' has no number"),
        ("`=nombr.x`", "1: unknown plate 'nombr'; did you mean 'nombre'?"),
        ("[a][r]\n\n[r]: autr.md", "3: unknown page 'autr.md'; did you mean 'autre.md'?"),
        ("a\n\n[1]: Pearson", "3: this defines the link [1], which nothing uses"),
        ("![`= nombre.x`](data:,)", "1: an image's description holds no value"),
        ("# `= nombre.x` axes", "1: the page's title holds no value"),
        ("# $\\lamda$", "1: unknown TeX command"),
        ("|a|b|\n|-|", "1: this row has 2 cells, not 1"),
        ('\n<svg width="1">', "2: this <svg> is never closed"),
    ],
)
def test_what_would_be_lost_is_refused(draft, typed, error):
    [reported] = draft.errors(typed)
    assert reported.startswith(f"content/index.md:{error}")
