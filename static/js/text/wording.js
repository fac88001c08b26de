// A piece of the page as one line of plain text. `textContent` would turn R⁻¹ into "R−1", and ½ into "12".

const RAISED = ["0123456789+−()nT⊤′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿᵀᵀ′*", "^"];
const LOWERED = ["0123456789+−()ijknp", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙₚ", "_"];
/** @type {Record<string, string>} */
const ACCENTS = { "^": "\u0302", ˆ: "\u0302", "¯": "\u0304", "‾": "\u0304", "~": "\u0303", "˜": "\u0303", "→": "\u20d7" };

/** @param {string} text */
const bracketed = (text) => (/^([\d,]+|.\p{M}*)$/u.test(text) ? text : `(${text})`);

/**
 * @param {string} text
 * @param {string[]} alphabets
 */
function scripted(text, [plain, small, sign]) {
  const letters = [...text.replace(/\s/g, "")].map((letter) => small[plain.indexOf(letter)]);
  return letters.every(Boolean) ? letters.join("") : sign + bracketed(text);
}

/**
 * @param {string} base
 * @param {string} below
 */
const withSub = (base, below) => base + scripted(below, LOWERED);

/**
 * @param {string} base
 * @param {string} below
 * @param {string} above
 */
const withBoth = (base, below, above) => withSub(base, below) + scripted(above, RAISED);

/** @param {string[]} parts */
const spacedOut = (...parts) => parts.join(" ");

/**
 * For each tag, its text from those of its children.
 * @type {Record<string, (...parts: string[]) => string>}
 */
const LINEAR = {
  annotation: () => "",
  mphantom: () => "",
  mspace: () => " ",
  mi: (name = "") => name.normalize("NFKC"),
  mo: (sign = "") => (/^[=≈≠<>≤≥×]$/.test(sign) ? ` ${sign} ` : sign.replace(/[\u2061-\u2064]/, "")),
  msub: withSub,
  munder: withSub,
  msup: (base, above) => base + scripted(above, RAISED),
  msubsup: withBoth,
  munderover: withBoth,
  mover: (base, above) => base + (ACCENTS[above] ?? (/^\p{M}$/u.test(above) ? above : scripted(above, RAISED))),
  mfrac: (above, below) => `(${bracketed(above)}/${bracketed(below)})`,
  msqrt: (...parts) => `√${bracketed(parts.join(""))}`,
  mroot: (base, degree) => `${bracketed(base)}^(1/${degree})`,
  mtable: (...rows) => rows.join(" ; "),
  mtr: spacedOut,
  tr: (...cells) => cells.filter((cell) => cell.trim()).join(" ; "),
  sup: (...parts) => scripted(parts.join(""), RAISED),
};

/**
 * @param {Node} node
 * @returns {string}
 */
function linear(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches(".matrix")) return node.textContent.replace(/.+/g, (row) => `[${row.trim()}]`);
  const parts = [...node.childNodes].map(linear);
  return LINEAR[node.localName]?.(...parts) ?? parts.join("");
}

/** @param {Node[]} nodes */
export const wordingOf = (...nodes) => nodes.map(linear).join("").replace(/[ \n]+/g, " ").trim();
