"""What mypy tells the author of a plate."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

USES = Path(__file__).with_name("typed_uses.py")


def test_mypy_refuses_the_wrong_uses_and_no_other():
    lines = enumerate(USES.read_text("utf-8").splitlines(), 1)
    expected = {(n, found[1]) for n, line in lines if (found := re.search(r"  # ([a-z-]+)$", line))}
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "--no-pretty", USES]
    said = subprocess.run(command, cwd=USES.parents[2], capture_output=True, encoding="utf-8")
    errors = re.findall(r":(\d+): error: .*\[([a-z-]+)\]$", said.stdout, re.MULTILINE)
    assert len(expected) > 20
    assert {(int(n), code) for n, code in errors} == expected, said.stdout + said.stderr
