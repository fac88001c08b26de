// Which passages answer a query, best first, and which of their words to show.

import { folded } from "../text/folding.js";

/**
 * @typedef {{ address: string, page: string, kind: string, title: string, text: string }} Passage
 * @typedef {{ word: string, stem: string }} Term
 */

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const SHORTEST_STEM = 3;
const EXCERPT = 210; // characters

/** @param {string} text */
const wordsOf = (text) => [...(folded(text).match(WORD) ?? [])];

/**
 * Each word lies between two spaces.
 * @param {string} text
 */
const spaced = (text) => ` ${wordsOf(text).join(" ")} `;

/**
 * A query's words, less the empty ones unless it has no others. A stem lacks the word's ending.
 * @param {string} query
 * @param {{ empty: string, endings: string }} language
 * @returns {Term[]}
 */
export function termsOf(query, { empty, endings }) {
  const words = [...new Set(wordsOf(query))];
  const full = words.filter((word) => !empty.split(" ").includes(word));
  const ending = new RegExp(`^(.{${SHORTEST_STEM},}?)(?:${endings})$`);
  return (full.length ? full : words).map((word) => ({ word, stem: word.match(ending)?.slice(1).join("") ?? word }));
}

/**
 * @param {Passage[]} passages
 * @returns {(terms: Term[], query: string) => Passage[]}
 */
export function searcher(passages) {
  const prepared = passages.map((passage) => ({
    passage,
    title: spaced(`${passage.kind} ${passage.title}`),
    name: wordsOf(passage.title.replace(/ \(.*/, "")),
    text: spaced(passage.text),
  }));
  return (terms, query) => {
    const phrase = spaced(query);
    const scored = prepared.map(({ passage, title, name, text }) => {
      const scores = terms.map(({ word, stem }) => {
        // A number is not the start of a longer one.
        const start = /^\d+$/.test(word) ? ` ${word} ` : ` ${stem}`;
        const inTitle = title.includes(` ${word} `) ? 10 : title.includes(start) ? 7 : 0;
        return inTitle + Math.log2(text.split(start).length) + Number(text.includes(` ${word} `));
      });
      const isNamed = name.length === terms.length && terms.every(({ stem }, n) => name[n].startsWith(stem));
      const together = (isNamed ? 20 : 0) + (title.includes(phrase) ? 6 : text.includes(phrase) ? 3 : 0);
      return { passage, score: scores.length && scores.every(Boolean) ? scores.reduce((a, b) => a + b, together) : 0 };
    });
    return scored
      .filter(({ score }) => score)
      .sort((a, b) => b.score - a.score)
      .map(({ passage }) => passage);
  };
}

/**
 * The words of `text` that answer a term.
 * @param {string} text
 * @param {Term[]} terms
 */
export const hitsIn = (text, terms) =>
  [...text.matchAll(WORD)].flatMap(({ 0: word, index = 0 }) => {
    const term = terms.find(({ stem }) => folded(word).startsWith(stem));
    return term ? [{ term, start: index, end: index + word.length }] : [];
  });

/**
 * The first stretch of `text` that has the most terms, cut between words.
 * @param {string} text
 * @param {Term[]} terms
 */
export function excerptOf(text, terms) {
  const hits = hitsIn(text, terms).slice(0, 200);
  const near = hits.map(({ start }) => hits.filter((hit) => hit.start >= start && hit.end < start + EXCERPT * 0.7));
  const counts = near.map((group) => new Set(group.map(({ term }) => term)).size);
  const best = hits[counts.indexOf(Math.max(...counts))]?.start ?? 0;
  const from = best < EXCERPT * 0.6 ? 0 : text.lastIndexOf(" ", best - EXCERPT * 0.2) + 1;
  const to = text.indexOf(" ", from + EXCERPT);
  return (from ? "… " : "") + (to < 0 ? text.slice(from) : `${text.slice(from, to)} …`);
}
