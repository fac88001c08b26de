// The page's language. Python hands it over, from planches/locale/, before any part runs.

export const { lang: LANGUAGE, numbers: SYMBOLS, words: WORDS } = globalThis.planchesLocale;

/**
 * Words with their `{places}` filled in.
 * @param {string} words
 * @param {Record<string, Entry>} values
 */
export const filled = (words, values) => words.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
