"""The code holds keys, and a language's file holds the words."""

import ast
import json
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import numpy as np
import pytest

import planches.locale
from compute.report import Request, Study, plate
from planches.analyse.page import PAGES
from planches.draw.bake import bake
from planches.locale import Locale, current, say, script_json
from planches.site.build import Site
from planches.site.linking.numbering import NUMBERED
from planches.tables import read_table
from planches.tables.decisions import Role

ROOT = Path(__file__).parents[2]
FILE = ROOT / "planches/locale/fr.toml"
CHARTS = "maps crowd formats scree ridge heatmap named_bars names network".split()
CODE = [
    *(path for path in (ROOT / "planches").rglob("*.py") if "starter" not in path.parts),
    *(ROOT / "compute/report").rglob("*.py"),
    *(ROOT / "compute/charts/explorer").rglob("*.py"),
    *(ROOT / f"compute/charts/{name}.py" for name in CHARTS),
]
TREES = {path: ast.parse(path.read_bytes()) for path in CODE}
TEMPLATES = "\n".join(path.read_text("utf-8") for path in (ROOT / "templates").glob("*.html"))
KEYS = {re.sub(r"\.(none|one|other)$", "", key) for key in current().words}
KEY = re.compile(rf"({'|'.join({key.partition('.')[0] for key in KEYS})})\.(?!html$)[\w.-]*")
FRENCH = re.compile(
    r"[àâçéèêëîïôùûÉÀ]|«.*»|(?<!\S)(?i:le|la|les|des|du|de|et|une|oui|sur|par|pour) "
)


def texts(tree):
    """The texts of a module, less its docstrings and the patterns with which it reads."""
    spared = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr):
            spared.add(node.value)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith("re."):
            spared.update(ast.walk(node.args[0]) if node.args else ())
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [node.value for node in found if isinstance(node.value, str) and node not in spared]


def used():
    """Whole keys, and the starts of those that the code completes, which end in a dot."""
    written = [text for tree in TREES.values() for text in texts(tree)]
    written += re.findall(r"""say\(["']([^"']+)""", TEMPLATES)
    return set(filter(KEY.fullmatch, written))


def test_no_french_is_left_in_the_code():
    # These read what people type, whatever the language written.
    readers = {"tables", "front_matter.py", "macros.py"}
    writers = (path for path in CODE if not readers & set(path.parts))
    assert [(p.name, t) for p in writers for t in texts(TREES[p]) if FRENCH.search(t)] == []


def test_templates_and_styles_hold_no_words():
    bare = re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<(script|style)\b.*?</\1>", "", TEMPLATES)
    shown = re.findall(r'(?:aria-label|title|alt|placeholder)="([^"]*)"', bare)
    shown.append(re.sub(r"<[^>]*>|&#?\w+;", " ", bare))
    styles = "".join(path.read_text("utf-8") for path in (ROOT / "static/css").rglob("*.css"))
    shown += re.findall(r'(?<![-\w])content:[^;}"]*"([^"\\]*)', styles)
    assert re.findall(r"[^\W\d]{2,}", " ".join(shown)) == ["json", "doi"]
    assert re.findall(r'(?:\bor|,) "([A-ZÀÉ][^"]+)"', TEMPLATES) == []


def test_every_key_used_exists():
    assert {key for key in used() if not key.endswith(".")} - KEYS == set()
    assert set(current().section("kind")) == set(NUMBERED)
    assert set(current().section("report.column_role")) == set(get_args(Role))


def test_no_key_is_unused():
    keys = used()
    starts = tuple(key for key in keys if key.endswith("."))
    script = "".join(path.read_text("utf-8") for path in (ROOT / "static/js").rglob("*.js"))
    keys |= {f"script.{name}" for name in re.findall(r'[."](\w+)', script)}
    assert {key for key in KEYS - keys if not key.startswith(starts)} == set()


def test_every_call_gives_the_values_that_its_words_ask_for():
    calls = [n for tree in TREES.values() for n in ast.walk(tree) if isinstance(n, ast.Call)]
    given = {"say": set(), "counted": {"count", "spelt"}}
    for call in (call for call in calls if ast.unparse(call.func) in given):
        names = {keyword.arg for keyword in call.keywords} | given[call.func.id]
        for key in set(texts(call.args[0])) & KEYS if None not in names else ():
            forms = [current().words.get(key, ""), *current().section(key).values()]
            asked = {slot for form in forms for _, slot, _, _ in Formatter().parse(form) if slot}
            assert asked <= names, key


def test_plural_forms_follow_the_count_and_values_stay_as_they_are():
    said = [say("report.unusual.verdict", count=n, spelt="deux", names="{a}'") for n in range(3)]
    assert said == [
        "Aucun individu n’est atypique.",
        "Un seul individu est atypique\u00a0: {a}'.",
        "On compte deux individus atypiques\u00a0: {a}'.",
    ]


def test_the_script_gets_its_words_and_symbols():
    table = json.loads(script_json())
    assert (table["lang"], table["numbers"]["decimal"]) == ("fr", ",")
    assert table["words"]["copied"] == "Lien copié"


@pytest.fixture
def foreign(tmp_path, monkeypatch):
    """A language with a decimal point, three plural forms and a single letter."""
    head = FILE.read_text("utf-8").partition("[words.")[0].replace('decimal = ","', 'decimal = "."')
    head = head.replace('"one", "other"', '"one", "few", "other"')
    head = head.replace("n > 1", "n == 1 ? 0 : n < 5 ? 1 : 2")
    words = {
        key: re.sub(r"(\{.*?\})|[^\W\d]", lambda found: found[1] or "ж", text)
        for key, text in current().words.items()
    }
    words |= {f"{key[:-6]}.few": "ю" for key in words if key.endswith(".other")}
    lines = (f"{key} = {json.dumps(text)}\n" for key, text in words.items())
    (tmp_path / "xx.toml").write_text(f"{head}[words]\n{''.join(lines)}", "utf-8")
    locale = Locale(tmp_path / "xx.toml")
    monkeypatch.setattr(planches.locale, "current", lambda: locale)


def test_another_language_is_one_file(foreign):
    assert planches.locale.number(-1.5, ".2f") == "−1.50"
    said = [say("report.filling.axes", count=n, spelt="") for n in (1, 3, 7)]
    assert said == ["жж жжжжжжж", "ю", "жжж  жжжжжжжж"]


def test_the_plates_of_a_report_say_nothing_but_the_languages_words(foreign, tmp_path):
    random = np.random.default_rng(1)
    values = (random.normal(size=(24, 1)) + random.normal(size=(24, 4))).round(2).astype(str)
    values[3, 1] = ""
    lines = ["н;г;а;б;в;д"]
    lines += [";".join([chr(0x430 + i) * 2, "гд"[i % 2], *row]) for i, row in enumerate(values)]
    (tmp_path / "т").with_suffix(".csv").write_text("\n".join(lines), "utf-8")
    study = Study.of(read_table(tmp_path / "т.csv"), Request(response="д"))
    shown = []
    for name in Site(ROOT, None).plates_used(f"_rapport/fr/{PAGES[study.table.method]}"):
        if name == "rapport-code":  # Programs are in no one's language.
            continue
        baked = bake(name, plate(name, study))
        for panel in baked["panels"]:
            shown += [panel["title"], panel["description"], re.sub("<.*?>", " ", panel["svg"])]
        shown += [control["label"] for control in baked["controls"]]
        for value in baked["values"].values():
            now = value["now"]
            shown.append(str([now["headings"], now["columns"]] if isinstance(now, dict) else now))
    words = set(re.findall(r"[A-Za-zÀ-ÿ]{3,}", " ".join(shown)))
    assert len(shown) > 100
    assert words - {"True", "False", "None", "nan", "csv"} == set()
