"""Built pages against MDN's data on the oldest browsers of package.json, which none can install."""

import subprocess
from pathlib import Path

import pytest
from reader.audits import PAGES

from planches.site.build import Site

HERE = Path(__file__).parent
# Each with a word of the fault that it must give. The first two would leave no figure on iOS 16.0.
TOO_NEW = {
    "<style>:root{--ink:light-dark(#000,#fff)}</style>": "light-dark",
    """<script>text.replace(/(?<==")var/g, "")</script>""": "lookbehind",
    "<style>a{color:red;color:color-mix(in srgb,var(--a),red)}</style>": "color-mix",
    "<style>a{& b{top:0}}</style>": "nesting",
    "<style>@media (width > 3px){a{top:0}}</style>": "range_syntax",
    "<style>a:user-invalid{top:0}</style>": "user-invalid",
    "<style>@supports not (top:0){a{grid-template-rows:subgrid}}</style>": "subgrid",
    '<p style="height:2lh">': "length.lh",
    '<svg><path fill="oklch(0 0 0)"/></svg>': "oklch",
    "<p popover>": "popover",
    "<template><search></search></template>": "search",
    "<script>rows.toSorted()</script>": "toSorted",
    "<script>Object.groupBy(rows, f)</script>": "groupBy",
    "<script>rows.values().map(f)</script>": "Iterator.map",
    "<script>box.checkVisibility()</script>": "checkVisibility",
    "<script>box.style.fieldSizing = 'content'</script>": "field-sizing",
    "<script>new CompressionStream('gzip')</script>": "CompressionStream",
    "<script>class A { static {} }</script>": "initialization_blocks",
    "<script>/[a]/v</script>": "Parsing error",
}
GUARDED = """<style>@supports (top:1lh){a{top:1lh}} b{top:1em;top:1lh}</style>
<script>box.checkVisibility?.(); Object.values(rows).map(f); rows.at(-1)</script>"""


def check(*pages):
    done = subprocess.run(["node", HERE / "check.js", *pages], capture_output=True, text=True)
    assert done.returncode == bool(done.stdout), done.stderr
    return done.stdout.splitlines()


@pytest.mark.slow
def test_pages_use_nothing_too_new(built, tmp_path):
    with Site.at(HERE.parent / "reader/site") as sample:
        (tmp_path / "sample.html").write_bytes(sample.build()["index.html"])
    assert check(*map(built, PAGES), *tmp_path.glob("*.html")) == []


def test_the_check_finds_each_kind_of_novelty_unless_it_is_guarded(tmp_path):
    pages = {tmp_path / f"{n}.html": html for n, html in enumerate([*TOO_NEW, GUARDED])}
    for path, html in pages.items():
        path.write_text(html)
    faults = check(*pages)
    *found, guarded = ([f for f in faults if f.startswith(f"{path}:")] for path in pages)
    for word, lines in zip(TOO_NEW.values(), found, strict=True):
        assert any(word in line.partition(", at:")[0] for line in lines), word
    assert guarded == []
