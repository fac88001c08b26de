// What helps the reading of any page: theme, contents, coloured terms, predictions and menu.

function enableTheme() {
  const root = document.documentElement;
  const button = document.querySelector(".theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const reflect = () => button.setAttribute("aria-pressed", isDark());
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

function enableContents() {
  const links = all(".contents a");
  const headings = links.map((link) => elementAt(link.hash));
  const rail = links[0]?.closest("nav");
  let marked = -1;
  const mark = () => {
    // A section is being read once it passes the upper third of the screen. The last ones never
    // get that far, so the line comes down to meet them as the page runs out.
    const left = document.documentElement.scrollHeight - innerHeight - scrollY;
    const line = Math.max(innerHeight / 3, innerHeight - Math.max(left, innerHeight - scrollY, 0));
    const passed = (heading) => heading.offsetParent && heading.getBoundingClientRect().top < line;
    const current = headings.findLastIndex(passed);
    if (current === marked) return;
    links[marked]?.removeAttribute("aria-current");
    links[(marked = current)]?.setAttribute("aria-current", "location");
    // A rail taller than the window scrolls to keep up.
    rail.scrollTop = links[current]?.offsetTop - rail.clientHeight / 2;
  };
  if (rail) for (const type of ["scroll", "resize", "pageshow"]) addEventListener(type, mark, { passive: true });
}

// Pointing at a coloured term dims every mark of another colour, in the panels that use its own.
// The axes' labels stay.
function enableTerms() {
  const rule = create("style");
  document.head.append(rule);
  let lit;
  const light = ({ target }) => {
    const colour = target.closest("[data-term]")?.dataset.term;
    if (colour === lit) return;
    const own = `[fill="var(--${colour})"], [stroke="var(--${colour})"]`;
    const others = `.marks:has(${own}) :is(path, line, text):not(${own}, text[fill="var(--muted)"])`;
    rule.textContent = (lit = colour) ? `${others} { opacity: 0.2 }` : "";
  };
  for (const type of ["pointerover", "focusin"]) addEventListener(type, light);
  // Keys reach the terms of a caption, which has its figure beside it.
  for (const term of all("figcaption [data-term]")) term.tabIndex = 0;
}

function enablePredictions() {
  for (const choice of all(".choice")) {
    choice.addEventListener("change", () => announce(choice.querySelector(".feedback").textContent));
  }
}

function enableMenu() {
  const menu = document.querySelector(".menu");
  if (!menu) return;
  for (const type of ["click", "focusin"]) {
    addEventListener(type, ({ target }) => menu.contains(target) || (menu.open = false));
  }
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    menu.firstChild.focus();
  });
}
