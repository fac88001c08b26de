// The row of tools under each plate.

async function copyLink(plate, button) {
  const address = addressWithSettings();
  address.hash = plate.figure.id;
  try {
    await navigator.clipboard.writeText(address.href);
    announce("Lien copié");
    const label = (button.dataset.label ??= button.textContent);
    button.style.width = `${button.offsetWidth + 1}px`;
    button.textContent = "Lien copié";
    await pause(1500);
    button.textContent = label;
    button.style.width = "";
  } catch {
    // The clipboard is closed to this page: show the link, selected, to copy by hand.
    plate.figure.querySelector(".link")?.remove();
    const field = create("input", { class: "link", readonly: "", value: address.href });
    field.ariaLabel = "Lien à copier";
    button.parentNode.append(field);
    field.select();
  }
}

let scrollBeforeProjecting;

// The class does the layout, so this also works where the browser has no full screen (iPhone).
function project({ figure }, on) {
  if (figure.classList.contains("projected") === on) return;
  if (on) scrollBeforeProjecting = scrollY;
  figure.classList.toggle("projected", on);
  figure.querySelector("[data-tool=project]").textContent = on ? "Quitter le plein écran" : "Plein écran";
  // What is behind the plate takes no focus.
  for (let kept = figure; kept !== document.body; kept = kept.parentNode) {
    for (const other of kept.parentNode.children) other.inert = on && other !== kept && other.role !== "status";
  }
  // The whole page goes full screen: what is outside that element is mute, announcements included.
  if (on) return document.documentElement.requestFullscreen?.().catch(() => {});
  const back = () => scrollTo(0, scrollBeforeProjecting);
  if (document.fullscreenElement) document.exitFullscreen().then(back);
  else back();
}

function enableTools(plate) {
  const actions = {
    reset: () => plate.reset(),
    link: (button) => copyLink(plate, button),
    project: () => project(plate, !plate.figure.classList.contains("projected")),
    numbers(button) {
      const box = plate.figure.querySelector(".numbers");
      box.hidden = !box.hidden;
      button.setAttribute("aria-expanded", !box.hidden);
      plate.load();
      showNumbers(plate);
    },
  };
  for (const button of all("[data-tool]", plate.figure)) {
    const { tool } = button.dataset;
    button.addEventListener("click", () => (tool in actions ? actions[tool](button) : download(plate, tool)));
  }
  // The page carries the data, so this link also works when the page travels alone.
  for (const link of all("a").filter((a) => a.getAttribute("href") === `data/${plate.name}.json`)) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      download(plate, "json");
    });
  }
  addEventListener("keydown", (event) => event.key === "Escape" && project(plate, false));
  addEventListener("fullscreenchange", () => document.fullscreenElement || project(plate, false));
}
