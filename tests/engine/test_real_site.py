"""What holds for every page of the course: links, weight, and programs that readers can run."""

import gzip
import re
import shutil
import subprocess
import sys
import sysconfig
from decimal import Decimal

import pytest
from engine.tiny import ROOT, soup, write

pytestmark = pytest.mark.slow

PAGES = sorted(path.stem for path in ROOT.glob("content/[!_.]*.md"))
_PLAIN = str.maketrans("−,⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-.-0123456789", "\u202f\xa0")
_NUMBER = r"-?\d+\.?\d*(?:e[-+]?\d+)?"


def lychee(folder):
    program = shutil.which("lychee", path=sysconfig.get_path("scripts"))
    command = [program, "--offline", "--include-fragments", "--no-progress", "."]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_no_link_or_anchor_is_dead(site, tmp_path):
    write(tmp_path, site.build())
    result = lychee(tmp_path)
    assert result.returncode == 0, result.stdout
    assert int(re.search(r"(\d+) OK", result.stdout)[1]) > len(PAGES)


@pytest.mark.parametrize("address", ["absente.html", "index.html#absente"])
def test_the_link_checker_sees_a_dead_one(site, tmp_path, address):
    files = site.build()
    link = f'<a href="{address}">a</a></main>'.encode()
    write(tmp_path, files | {"acp.html": files["acp.html"].replace(b"</main>", link)})
    result = lychee(tmp_path)
    assert result.returncode == 2 and address in result.stdout and " 1 Error" in result.stdout


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light(built, name):
    html = built(name).read_bytes()
    has_chart = name == "discriminante"  # The one page with an Altair chart, and so with Vega.
    assert len(gzip.compress(html)) <= (420_000 if has_chart else 275_000)
    assert bool(soup(html).select("script[data-vega]")) == has_chart


def quoted_numbers(text):
    """Each French number as the values that it may stand for, with half of its last digit."""
    for number, percent in re.findall(
        rf"({_NUMBER})(%?)", text.translate(_PLAIN).replace("×10", "e")
    ):
        value, half = float(number), 0.5001 * 10.0 ** Decimal(number).as_tuple().exponent
        yield [(value, half), (value / 100, half / 100)] if percent else [(value, half)]


def missing(quoted, printed):
    """The quoted numbers that were not printed. Rounding noise counts as zero."""
    numbers = [float(number) for number in re.findall(_NUMBER, printed)]
    return [
        readings[0][0]
        for readings in quoted_numbers(quoted)
        if not any(abs(n - value) <= half + 1e-10 for n in numbers for value, half in readings)
    ]


def test_numbers_are_compared_to_their_last_digit():
    printed = "[-1.2549 0.6231 1234. 3.14e-05]"
    assert missing("−1,25 ; 62,3\u202f% ; 1\u202f234 ; 3,1\xa0×\xa010⁻⁵", printed) == []
    assert missing("1,25 ; −1,26 ; 3,2\xa0×\xa010⁻⁵", printed) == [1.25, -1.26, 3.2e-5]


@pytest.mark.parametrize("name", PAGES)
def test_each_program_prints_the_values_quoted_after_it(built, name, tmp_path):
    path, faults = built(name), {}
    for number, fold in enumerate(soup(path.read_bytes()).select("details[data-snippet]")):
        plate, program, folder = fold["data-snippet"], fold.pre, tmp_path / str(number)
        data = (path.parent / f"data/{plate}.json").read_bytes()
        write(folder, {f"{plate}.json": data, "program.py": program.text})
        command = [sys.executable, "-W", "error::RuntimeWarning", "program.py"]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        values = fold.select("pre ~ * :is(.value, .matrix, output)")
        quoted = " ; ".join(value.text for value in values)
        if result.returncode or not re.search(r"\d", quoted):
            faults[plate] = result.stderr or "no value is quoted after the program"
        elif absent := missing(quoted, result.stdout):
            faults[plate] = f"{absent} not in {result.stdout}"
    assert not faults
