// What Python would hand to the script. tests/plate/test_replay.py runs it with the real table.

globalThis.planchesLocale = {
  lang: "fr",
  numbers: { decimal: ",", group: "_", minus: "−", percent: " %", times: " × ", missing: "—", separator: " ; " },
  words: {},
};
