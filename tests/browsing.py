"""Starting Chromium and working a plate, for the browser tests and `look.py`."""

import shutil

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# Labels that are cut off, too small, or on top of each other, as displayed.
LABEL_FAULTS = """figure => [...figure.querySelectorAll("svg.marks")].flatMap(svg => {
  const frame = svg.getBoundingClientRect(), faults = [];
  const scale = frame.width / svg.viewBox.baseVal.width;
  // It waits its turn, or is for a screen of another width.
  if (!svg.getClientRects().length && svg.closest(".projected, .double")) return [];
  const texts = [...svg.querySelectorAll("text")]
    .filter(t => t.textContent.trim() && getComputedStyle(t).fillOpacity > 0.05)
    .filter(t => getComputedStyle(t).opacity > 0) // Vega hides the ticks that have no room.
    .map(t => [t.textContent, t.getBoundingClientRect(), t]);
  texts.forEach(([words, a, element], i) => {
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < 11) faults.push(`"${words}" is ${size.toFixed(1)} px`);
    const out = Math.max(frame.left - a.left, a.right - frame.right,
                         frame.top - a.top, a.bottom - frame.bottom);
    if (out > 2 * scale) faults.push(`"${words}" is cut off`);
    const slanted = t => Math.abs(t.getCTM().a * t.getCTM().b) > 1e-3;
    for (const [other, b, second] of texts.slice(0, i)) {
      const x = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const y = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (x > 2 * scale && y > 4 * scale && !slanted(element) && !slanted(second))
        faults.push(`"${words}" overlaps "${other}"`);
    }
  });
  return faults;
})"""

_SET = """(figure, state) => {
  for (const input of figure.querySelectorAll("form input, form select")) {
    if (!(input.name in state)) continue;
    if (input.type === "checkbox") input.checked = state[input.name] === 1;
    else if (input.type === "radio") input.checked = +input.value === state[input.name];
    else input.value = state[input.name];
  }
  figure.querySelector("form").dispatchEvent(new Event("input"));
}"""


def launch(playwright):
    """The system's Chromium if there is one, else Playwright's own."""
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=found, args=FLAGS)


def awake(page, name):
    """Scroll to a plate, wait until it is live, and return its figure."""
    figure = page.locator(f'figure[data-plate="{name}"]')
    figure.scroll_into_view_if_needed()
    page.wait_for_selector(f'figure[data-plate="{name}"][data-ready]')
    return figure


def at_rest(figure):
    """Wait for the plate to finish drawing and gliding."""
    figure.evaluate(
        """async figure => {
          do await new Promise(requestAnimationFrame); while (figure.hasAttribute("data-moving"));
        }"""
    )


def set_state(figure, state):
    """Give inputs their values by name, all at once."""
    figure.evaluate(_SET, state)
    at_rest(figure)


def find(figure, query):
    """Choose the first point of a map that a search finds."""
    field = figure.get_by_role("combobox", name="Chercher")
    field.fill(query)
    field.press("Enter")
    at_rest(figure)
