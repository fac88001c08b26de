"""The page's script against Python: the same operations, and the same French numbers."""

import numpy as np
import pytest
from expressions import EXPRESSIONS, STATES, controls, plain
from plate.replaying import SCRIPTS, imports

from planches.draw.graph import EXACT, LOOKED_UP, Graph
from planches.french import show
from planches.plate import GREYS, SIGNED, Slider, picture, text

REPLAY = """([nodes, place, states]) => {
  const graph = new Graph(nodes);
  return states.map(state => (graph.set({input: state, eased: state}), nested(graph.get(place))));
}"""


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    # Modules need an address. Playwright answers at this one, from the files.
    home = "http://script.test"
    page.route(
        f"{home}/**/*.js", lambda r: r.fulfill(path=f"{SCRIPTS}{r.request.url[len(home) :]}")
    )
    page.route(f"{home}/", lambda r: r.fulfill(content_type="text/html", body=""))
    page.goto(f"{home}/")
    page.evaluate(f"async () => {{{imports(home)}}}")
    yield page
    page.close()


def replay(page, value, states, digits=EXACT):
    graph = Graph()
    place = graph.add(value, digits)
    return page.evaluate(REPLAY, [graph.nodes(), place, states])


@pytest.mark.parametrize("name", EXPRESSIONS)
def test_the_page_computes_what_numpy_does(page, name):
    results = replay(page, EXPRESSIONS[name](*controls()), STATES)
    for result, state in zip(results, STATES, strict=True):
        np.testing.assert_allclose(result, EXPRESSIONS[name](*plain(state)), rtol=1e-11)


def test_numbers_are_written_alike(page):
    random = np.random.default_rng(0)
    numbers = (random.normal(size=300) * 10.0 ** random.integers(-18, 24, 300)).tolist()
    numbers += [0, 0.5, -2.5, 0.125, 9.995, 999.96, 999999.7, -0.0004, 1e-4, 12, float("nan")]
    for spec in ["", "d", "+d", ".0f", ".2f", "+.1f", ".0%", ".1%", ".0e", ".1e", ".2g", ".4g"]:
        written = page.evaluate("([all, spec]) => all.map(x => show(x, spec))", [numbers, spec])
        assert written == [show(number, spec) for number in numbers]
    matrix = [[1, -22.5], [333, 4]]
    assert page.evaluate("m => show(m, '.1f')", matrix) == show(matrix, ".1f")


def test_shortened_constants_still_round_right(page):
    numbers = [1.23499999996, 0.0124999999, 123456789.126, 2.5, 1 / 3]
    k = Slider("k", "", range(len(numbers)))
    states = [{"k": n} for n in range(len(numbers))]
    results = replay(page, k.pick(numbers), states, LOOKED_UP)
    for spec in (".2f", ".3f"):
        assert show(results, spec) == show(numbers, spec)
    assert results[-1] == 0.3333333


def test_texts_are_made_alike(page):
    a, _, k = controls()
    value = text("{} = {:.2f} ({:d})", [["a"], ["b"], ["c"]], a, k)
    assert replay(page, value, STATES) == [value.at(state).tolist() for state in STATES]


@pytest.mark.parametrize("palette", [GREYS, SIGNED])
def test_pictures_have_the_same_pixels(page, palette):
    value = picture(controls()[0] / 4 + 0.5, palette)
    pixels = """async src => {
      const image = Object.assign(new Image(), {src});
      await image.decode();
      const context = new OffscreenCanvas(5, 3).getContext("2d");
      context.fillStyle = "white", context.fillRect(0, 0, 5, 3), context.drawImage(image, 0, 0);
      return [...context.getImageData(0, 0, 5, 3).data];
    }"""
    built = page.evaluate(pixels, str(value.at(STATES[2])))
    np.testing.assert_allclose(page.evaluate(pixels, replay(page, value, STATES)[2]), built, atol=2)
    assert len(set(built)) > 10
