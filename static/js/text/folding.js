/**
 * A text as searches compare it: without capitals, accents or ligatures.
 * @param {string} text
 */
export const folded = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replaceAll("œ", "oe").replaceAll("æ", "ae");
