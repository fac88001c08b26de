// Reads what planches/plate/packing.py wrote.

/*! fflate, © Arjun Barrett, MIT licence */
import { inflateSync } from "fflate"; // Safari has no DecompressionStream before 16.4.

/**
 * @param {string} packed
 * @returns {Entry[]}
 */
export function unpack(packed) {
  const coded = atob(packed.slice(1));
  const deflated = new Uint8Array(coded.length);
  for (let i = 0; i < coded.length; i++) deflated[i] = coded.charCodeAt(i);
  const bytes = inflateSync(deflated);
  if (packed[0] === "t") {
    let before = "";
    const parts = new TextDecoder().decode(bytes).split("\0");
    return parts.map((part) => (before = before.slice(0, part.charCodeAt(0) - 32) + part.slice(1)));
  }
  const count = bytes.length / 4;
  const numbers = [];
  for (let i = 0; i < count; i++) {
    const folded = bytes[i] | (bytes[count + i] << 8) | (bytes[2 * count + i] << 16) | (bytes[3 * count + i] << 24);
    numbers.push((folded >>> 1) ^ -(folded & 1));
  }
  return numbers;
}
