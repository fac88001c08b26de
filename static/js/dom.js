// Small helpers shared by the other files.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const SVG = "http://www.w3.org/2000/svg";

// Children that are strings stay text.
function create(tag, attributes = {}, ...children) {
  const element = tag.startsWith("svg:")
    ? document.createElementNS(SVG, tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// The element that "#anchor" names, if any. Unlike decodeURIComponent, this takes a stray "%".
const elementAt = (hash) => document.getElementById(new URLSearchParams(`id=${hash.slice(1)}`).get("id"));

// For an element that only holds text. Says whether it has changed.
function setText(element, text) {
  if (element.textContent === text) return false;
  // Keeping the node spares the browser a pass over styles.
  if (element.firstChild) element.firstChild.data = text;
  else element.append(text);
  return true;
}

// Calls `action` once calls have stopped for a while.
function settled(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

// Tells a screen reader.
function announce(text) {
  document.querySelector("body > [role=status]").textContent = text;
}

const parsed = new Promise((resolve) =>
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", resolve) : resolve(),
);
