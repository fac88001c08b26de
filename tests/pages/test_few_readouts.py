"""One thing at a time: a plate of the companion pages shows few readouts, and folds its checks."""

import pytest

PAGES = [
    "variance-covariance",
    "espaces-euclidiens",
    "formes-quadratiques",
    "acp",
    "pas-a-pas",
    "svd",
    "lasso-graphique",
]
COUNTS = """figures => figures.map(figure => {
  const items = [...figure.querySelectorAll("li:has(.label)")];
  const folded = items.filter(item => item.closest(".checks")).length;
  return [figure.dataset.plate, items.length - folded, folded];
})"""


@pytest.mark.parametrize("name", PAGES)
def test_a_plate_shows_two_or_three_readouts_and_folds_a_check(visit, name):
    counts = visit(name).locator("figure[data-plate]").evaluate_all(COUNTS)
    assert len(counts) >= 3
    assert [plate for plate, shown, folded in counts if shown not in (2, 3) or not folded] == []
