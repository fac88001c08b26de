// The row of tools under each plate.

async function copyLink(plate, button) {
  plate.rest();
  const { href } = linkTo(plate);
  try {
    await navigator.clipboard.writeText(href);
    announce(WORDS.copied);
    const label = (button.dataset.label ??= button.textContent);
    button.style.width = `${button.offsetWidth + 1}px`;
    button.textContent = WORDS.copied;
    await pause(1500);
    button.textContent = label;
    button.style.width = "";
  } catch {
    // The clipboard is closed to this page: show the link, selected, to copy by hand.
    plate.linkField ??= button.parentNode.appendChild(
      create("input", { class: "link", readonly: "", "aria-label": WORDS.toCopy }),
    );
    refreshLinks();
    plate.linkField.select();
  }
}

function enableTools(plate) {
  const actions = {
    reset: () => plate.reset(),
    link: (button) => copyLink(plate, button),
    project: () => (projection ? stopProjecting() : project(plate)),
    numbers(button) {
      const box = plate.figure.querySelector(".numbers");
      box.hidden = !box.hidden;
      button.setAttribute("aria-expanded", !box.hidden);
      plate.load();
      showNumbers(plate);
      if (projection && !box.hidden) box.scrollIntoView({ block: "nearest" });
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
}

// Paper gets each plate at rest, and every fold open: not all browsers let a style open one.
function enablePrinting() {
  const closed = [];
  addEventListener("beforeprint", () => {
    for (const plate of plates) plate.rest();
    closed.push(...all(".fold:not([open])"));
    for (const fold of closed) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of closed.splice(0)) fold.open = false;
  });
}
