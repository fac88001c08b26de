"""The audits, on each page of the real site. `visit` also refuses errors and requests."""

import pytest
from reader import audits

pytestmark = pytest.mark.parametrize("name", audits.PAGES)


def test_fits_a_phone(visit, name):
    assert audits.phone_faults(visit(name, **audits.PHONE)) == []


def test_axe_finds_nothing(visit, name):
    assert audits.axe_faults(visit(name)) == []


def test_reads_without_javascript(visit, name):
    assert audits.faults_without_script(visit(name, java_script_enabled=False)) == []


def test_prints_from_a_wide_window(visit, name):
    page = visit(name, viewport={"width": 1920, "height": 1080})
    assert audits.print_faults(page, audits.printed(page)) == []
