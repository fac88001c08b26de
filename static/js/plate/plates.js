// The page's plates. The page may still be arriving.

import { all } from "../page/dom.js";
import { Plate } from "./plate.js";

/** @type {Plate[]} */
export const plates = [];

// Takes charge of the plates whose payload is there.
export function adoptPlates() {
  const arrived = new Set(all("[data-payload]").map((script) => script.dataset.payload));
  for (const plate of plates) arrived.delete(plate.name);
  for (const figure of all("figure[data-plate]")) {
    if (!arrived.has(figure.dataset.plate)) continue;
    const plate = new Plate(figure);
    plates.push(plate);
    const near = new IntersectionObserver((entries) => entries.some((e) => e.isIntersecting) && plate.wake(), {
      root: document,
      rootMargin: "100% 0px",
    });
    near.observe(figure);
    figure.addEventListener("focusin", () => plate.wake());
  }
}
