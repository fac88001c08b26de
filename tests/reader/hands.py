"""What a plate owes a mouse, the Tab key and a projector. Each audit returns its faults."""

from browsing import at_rest, set_state
from reader.audits import PROJECTOR_FAULTS

NAMES_TRIED = 3  # in each panel

_NAMES = """(svg, [names, most]) => {
  svg.scrollIntoView({block: "end"});
  const found = [...svg.querySelectorAll("text")].filter(text => names.includes(text.textContent));
  return found.filter((_, i) => i % Math.ceil(found.length / most) === 0).map(text => {
    const box = text.getBoundingClientRect();
    return [text.textContent, box.x + box.width / 2, box.y + box.height / 2];
  });
}"""
_CHOSEN = "figure => Object.fromEntries(new FormData(figure.querySelector('form')))"

# The share of the panels in view once the focus has come down to the first control, as by Tab.
_FOCUSED = """async figure => {
  const control = figure.querySelector("form :is(input, select, button)");
  if (!control) return 1;
  control.blur();
  scrollBy(0, control.getBoundingClientRect().top - innerHeight - 20);
  control.focus();
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const boxes = [control, ...figure.querySelectorAll(".panel")].map(e => e.getBoundingClientRect());
  if (boxes[0].top < 0) return 0;
  const [top, bottom] = [boxes[1].top, Math.max(...boxes.map(box => box.bottom))];
  const room = innerHeight - figure.querySelector("form").offsetHeight - 20;
  return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(bottom - top, room);
}"""


def name_faults(figure, plate, most=NAMES_TRIED):
    """A click on the name of an option that panels pick must choose that option."""
    targets = [target for panel in plate.panels for target in getattr(panel, "targets", ())]
    picked = {key[1:] for target in targets for key in target["columns"]}
    options = {c.name: c.widget["options"] for c in plate.controls if "options" in c.widget}
    options = {name: given for name, given in options.items() if name in picked}
    names = [name for given in options.values() for name in given if not name.isdigit()]
    opening, faults = {i.name: i.start for c in plate.controls for i in c.inputs}, []
    for svg in figure.locator(".marks:visible").all() if names else ():
        set_state(figure, opening)
        for name, x, y in svg.evaluate(_NAMES, [names, most]):
            figure.page.mouse.click(x, y)
            at_rest(figure)
            chosen = figure.evaluate(_CHOSEN)
            moved = [c for c in options if int(chosen[c]) != opening[c]]
            now = [options[c][int(chosen[c])] for c in moved or options]
            if name not in now or len(moved) > 1:
                faults.append(f"a click on {name} chooses {now}")
            set_state(figure, opening)
    return faults


def room_faults(figure):
    page, faults = figure.page, []
    page.mouse.move(0, 0)
    page.keyboard.press("Shift")
    if (share := figure.evaluate(_FOCUSED)) < 0.99:
        faults.append(f"with the focus on its first control, {share:.0%} of its panels are in view")
    page.evaluate("delete Element.prototype.requestFullscreen")
    for tool in ("numbers", "project"):
        figure.locator(f"[data-tool={tool}]").dispatch_event("click")
    faults += figure.evaluate(PROJECTOR_FAULTS)
    for tool in ("project", "numbers"):
        figure.locator(f"[data-tool={tool}]").dispatch_event("click")
    return faults
