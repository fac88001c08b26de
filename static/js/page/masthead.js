// The top of the page: its theme and its menu.

import { one, targetOf } from "./dom.js";

export function enableTheme() {
  const root = document.documentElement;
  const button = one(".theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const reflect = () => button.setAttribute("aria-pressed", `${isDark()}`);
  button.addEventListener("click", () => {
    // Choosing what the system already has goes back to following it.
    root.dataset.theme = isDark() !== system.matches ? "" : isDark() ? "light" : "dark";
    reflect();
    try {
      localStorage.setItem("planches-theme", root.dataset.theme);
    } catch {
      // Storage is closed to a sandboxed frame: the choice lasts for this visit.
    }
  });
  system.addEventListener("change", reflect);
  reflect();
}

export function enableMenu() {
  /** @type {HTMLDetailsElement | null} */
  const menu = document.querySelector(".menu");
  if (!menu) return;
  for (const type of ["click", "focusin"]) {
    addEventListener(type, (event) => menu.contains(targetOf(event)) || (menu.open = false));
  }
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    one("summary", menu).focus();
  });
}
