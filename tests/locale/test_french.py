import pytest

from planches.french import number, show, typeset


@pytest.mark.parametrize(
    ("value", "spec", "written"),
    [
        (-1.25, ".2f", "−1,25"),
        (0.623, ".1%", "62,3\u202f%"),
        (3.1e-15, ".1e", "3,1\u00a0×\u00a010⁻¹⁵"),
        (-0.004, ".2f", "0,00"),
        (2.5, "d", "3"),
        (1234567, "", "1\u202f234\u202f567"),
        (0.012345, "", "0,0123"),
        (9.996, ".3g", "10,0"),
        (0.5, "+.1f", "+0,5"),
        (float("nan"), ".2f", "—"),
    ],
)
def test_numbers(value, spec, written):
    assert number(value, spec) == written


def test_lists_and_matrices():
    assert show([1.5, None, "a"], ".1f") == "1,5\u202f; —\u202f; a"
    assert show([[1, -2], [30, 4]]) == " 1  −2\n30   4"


def test_typography_spares_code_addresses_and_times():
    kept = "<code>a ? 'b' : c</code> https://exemple.fr/?a=1 10:30 &amp; <a title='x : y'>"
    assert typeset(kept) == kept
    said = "Pourquoi\u202f? L’<b>ACP</b>\u00a0: «\u00a0oui\u00a0»\u202f!"
    assert typeset('Pourquoi? L\'<b>ACP</b> : "oui" !') == said
    assert typeset(said) == said
