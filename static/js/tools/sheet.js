// A plate as one picture, in the light theme, that needs nothing from the page: its title,
// settings, panels, readouts and caption.

import { all, create, one, pause } from "../page/dom.js";
import { wordingOf } from "../text/wording.js";
import { settingsLine, summaryOf } from "./summary.js";
/** @import { Panel } from "../drawing/panel.js" */
/** @import { Plate } from "../plate/plate.js" */

const SHEET = { font: "Arial, 'Liberation Sans', sans-serif", margin: 18, cell: 320, gap: 20, pixels: 2400 };

/**
 * The theme is back before anything is painted.
 * @template T
 * @param {() => T} action
 */
export function inLightTheme(action) {
  const { dataset } = document.documentElement;
  const theme = dataset.theme ?? "";
  dataset.theme = "light";
  try {
    return action();
  } finally {
    dataset.theme = theme;
  }
}

export class Sheet {
  constructor() {
    this.root = create("svg:svg", { "font-family": SHEET.font });
    this.ruler = /** @type {CanvasRenderingContext2D} */ (create("canvas").getContext("2d"));
  }

  /**
   * As #rrggbb, which every drawing program reads.
   * @param {Element} element
   * @param {string} property
   */
  colour(element, property) {
    const value = getComputedStyle(element).getPropertyValue(property);
    if (value === "none") return value;
    this.ruler.fillStyle = value;
    const srgb = /^color\(srgb (\S+) (\S+) ([^\s)]+)/.exec(value);
    if (srgb) this.ruler.fillStyle = `rgb(${srgb.slice(1).map((share) => Math.round(255 * +share))})`;
    return `${this.ruler.fillStyle}`;
  }

  /**
   * Writes a paragraph from `y` down, and returns where it ends.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {string} fill
   */
  write(text, x, y, width, fill, size = 13, weight = 400) {
    this.ruler.font = `${weight} ${size}px ${SHEET.font}`;
    /** @type {string[]} */
    const lines = [];
    for (const word of text.split(" ").filter(Boolean)) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && this.ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    for (const line of lines) {
      this.root.append(create("svg:text", { x, y: y + size, fill, "font-size": size, "font-weight": weight }, line));
      y += Math.round(1.35 * size);
    }
    return y;
  }

  /**
   * Copies a panel's drawing to (x, y), and returns where it ends.
   * @param {Panel} panel
   * @param {number} x
   * @param {number} y
   */
  draw({ svg, plan }, x, y) {
    const copy = /** @type {Element} */ (svg.cloneNode(true));
    const originals = all("*", svg);
    all("*", copy).forEach((mark, i) => {
      for (const { name, value } of [...mark.attributes]) {
        if (value.startsWith("var(")) mark.setAttribute(name, this.colour(originals[i], name));
      }
      if (mark.localName !== "text") return;
      mark.removeAttribute("font-family");
      mark.setAttribute("paint-order", "stroke");
      mark.setAttribute("stroke-linejoin", "round");
    });
    copy.removeAttribute("style");
    for (const [name, value] of Object.entries({ x, y })) copy.setAttribute(name, `${value}`);
    this.root.append(copy);
    return y + plan.size[1];
  }
}

/** @param {Plate} plate */
function sheetOf(plate) {
  const { figure, panels } = plate;
  const { title, caption, readouts } = summaryOf(plate);
  const { margin, cell, gap } = SHEET;
  const sheet = new Sheet();
  const [ink, paper] = ["color", "background-color"].map((property) => sheet.colour(figure, property));
  const muted = sheet.colour(one("figcaption", figure), "color");
  // The shape of a slide: four low panels make a square, and a lone one has its readouts beside it.
  const spans = panels.map(({ plan }) => (plan.size[0] + gap) / (cell + gap));
  const places = spans.reduce((sum, span) => sum + span, 0);
  const square = panels.length === 4 && panels.every(({ plan }) => plan.size[0] === cell && plan.size[1] < 200);
  const beside = panels.length === 1 && places <= 2;
  const columns = square ? 2 : places + (beside ? 1 : 0);
  const inner = columns * (cell + gap) - gap;
  /** @param {number} column */
  const left = (column) => margin + column * (cell + gap);

  let y = sheet.write(title, margin, margin, inner, ink, 18, 700) + 4;
  const top = (y = sheet.write(settingsLine(plate).join(" · "), margin, y, inner, ink, 14) + 12);
  for (let first = 0; first < panels.length; first += columns) {
    const row = panels.slice(first, first + columns);
    const x = row.map((_, i) => left(spans.slice(0, i).reduce((sum, span) => sum + span, 0)));
    y = Math.max(...row.map((own, i) => sheet.write(own.title.textContent, x[i], y, own.plan.size[0], ink, 13, 700)));
    y = Math.max(...row.map((panel, i) => sheet.draw(panel, x[i], y + 4))) + 12;
  }
  const [from, across] = beside ? [places, 1] : [0, Math.floor(columns)];
  let line = from ? top : y;
  for (let first = 0; first < readouts.length; first += across) {
    const ends = readouts.slice(first, first + across).map(({ label, text }, i) => {
      const x = left(from + i);
      return sheet.write(text, x, sheet.write(label, x, line, cell, muted), cell, ink, 13, 700);
    });
    line = Math.max(...ends) + 8;
  }
  const [width, height] = [inner + 2 * margin, sheet.write(caption, margin, Math.max(y, line), inner, muted) + margin];
  const frame = { width, height, viewBox: `0 0 ${width} ${height}` };
  for (const [name, value] of Object.entries(frame)) sheet.root.setAttribute(name, `${value}`);
  const name = create("svg:title", {}, wordingOf(one("figcaption", figure)));
  sheet.root.prepend(name, create("svg:rect", { width, height, fill: paper }));
  return sheet.root;
}

/** @param {Plate} plate */
export const svgOf = (plate) => new XMLSerializer().serializeToString(inLightTheme(() => sheetOf(plate)));

/**
 * @param {Plate} plate
 * @returns {Promise<Blob>}
 */
export async function pngOf(plate) {
  // A data address, since the content policy allows no other kind of image.
  const image = create("img", { src: `data:image/svg+xml,${encodeURIComponent(svgOf(plate))}` });
  await image.decode();
  const scale = Math.ceil(SHEET.pixels / Math.max(image.width, image.height));
  const canvas = create("canvas", { width: scale * image.width, height: scale * image.height });
  const paint = () => canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  paint();
  // WebKit only decodes the pictures inside an SVG once it has been asked to paint them.
  if (plate.figure.querySelector("image")) await pause(200).then(paint);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
}
