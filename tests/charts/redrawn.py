"""A saved Vega-Lite spec: valid, and drawn by vl-convert as the screen shows it."""

import json
from functools import cache

import altair as alt
import jsonschema
import numpy as np
import vl_convert

# For each drawing, its visible marks: what they are and their colours, then their box and opacity.
_MARKS = """(figure, svg) => {
  const holder = document.body.appendChild(document.createElement("div"));
  holder.innerHTML = svg;
  holder.firstChild.classList.add("marks");
  const spared = "defs, .background, .foreground, [class*=_brush]";
  // The page writes the titles of the plate and of its panels outside the drawings.
  const written = [...figure.querySelectorAll(".marks text")].map(e => e.textContent);
  const above = [...figure.querySelectorAll(".panel-title")].map(e => e.textContent);
  for (const title of holder.querySelectorAll(".role-title text")) {
    if (above.includes(title.textContent) || !written.includes(title.textContent)) title.remove();
  }
  const rgb = paint => paint.startsWith("url") ? "gradient" : paint;
  const marksOf = root => [...root.querySelectorAll("path,line,text,image")].flatMap(e => {
    const style = getComputedStyle(e), text = e.localName === "text";
    const shows = name => style[name] !== "none" && style[name] !== "rgba(0, 0, 0, 0)"
      && (name === "fill" ? e.localName !== "line" : !text && parseFloat(style.strokeWidth) > 0);
    const paints = ["fill", "stroke"].filter(shows);
    const opacity = Math.max(0, ...paints.map(name => style[`${name}Opacity`] * style.opacity));
    const picture = e.localName === "image";
    if (e.closest(spared) || !(opacity > 0.02 || picture) || (text && !e.textContent)) return [];
    const colours = paints.map(name => text ? "" : rgb(style[name]));
    const toRoot = root.getScreenCTM().inverse().multiply(e.getScreenCTM());
    // A curve that lifts its pen may come back as several.
    const runs = e.localName === "path" ? (e.getAttribute("d") ?? "").split(/(?=M)/) : [null];
    return runs.flatMap(d => {
      const piece = d === null ? e : e.parentNode.appendChild(e.cloneNode());
      if (d !== null) piece.setAttribute("d", d);
      const { x, y, width, height } = piece.getBBox();
      if (d !== null) piece.remove();
      if (width + height < 0.3) return [];
      const centre = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toRoot);
      const what = picture ? e.href.baseVal : text ? e.textContent : "";
      const size = text ? [parseFloat(style.fontSize), 0] : [width, height];
      const look = [what, ...picture ? [] : colours];
      return [[look, [centre.x, centre.y], size, picture ? 1 : opacity]];
    });
  });
  const shown = [...figure.querySelectorAll(".panels svg.marks")]
    .filter(e => e.getClientRects().length);
  const found = [shown.map(marksOf), marksOf(holder.firstChild)];
  holder.remove();
  return found;
}"""


@cache
def _validator():
    return jsonschema.Draft7Validator(alt.load_schema())


def _sampled(part):
    """One layer of each kind and one row of each: validating is slow."""
    if "values" in part and part["values"] and isinstance(part["values"][0], dict):
        return part | {"values": part["values"][:1]}
    if "layer" in part:
        kinds = {
            str([mark.get("type"), *mark] if isinstance(mark := v.get("mark"), dict) else v): v
            for v in part["layer"]
        }
        return part | {"layer": list(kinds.values())}
    return part


def spec_faults(figure, saved):
    spec = json.loads(saved)
    if b"var(--" in saved:
        return ["the spec names a colour that only the page knows"]
    errors = _validator().iter_errors(json.loads(saved, object_hook=_sampled))
    if error := jsonschema.exceptions.best_match(errors):
        return [f"the spec is invalid at {error.json_path}: {error.message[:200]}"]
    panels, again = figure.evaluate(_MARKS, vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))
    if not again or sum(map(len, panels)) != len(again):
        return [f"the spec draws {len(again)} marks, the screen {list(map(len, panels))}"]
    for marks in panels:
        theirs, again = again[: len(marks)], again[len(marks) :]
        shift = np.median([np.subtract(b[1], a[1]) for a, b in zip(marks, theirs, strict=True)], 0)
        # Vega adds a new tick after the others, so marks are matched by their looks, not in order.
        for look, centre, size, opacity in marks:
            wanted = [*(centre + shift), *size]
            alike = (b for b in theirs if b[0] == look and abs(b[3] - opacity) < 0.02)
            match = next((b for b in alike if np.allclose(b[1] + b[2], wanted, atol=1.6)), None)
            if not match:
                return [f"the spec lacks {str(look)[:200]} at {centre}, of size {size}"]
            theirs.remove(match)
    return []
