// The examples and the engine's words are French, and the explanations around them English.
for (const words of document.querySelectorAll("h1, .lead, .contents ol, .prose > :is(p, h2)")) {
  words.lang = "en";
}
