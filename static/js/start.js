// Called once, after every file of this folder has been read. The page may still be arriving.

// Takes charge of the plates whose payload is there.
function adoptPlates() {
  const arrived = new Set(all("[data-payload]").map((script) => script.dataset.payload));
  for (const plate of plates) arrived.delete(plate.name);
  for (const figure of all("figure[data-plate]")) {
    if (!arrived.has(figure.dataset.plate)) continue;
    const plate = new Plate(figure);
    plates.push(plate);
    const near = new IntersectionObserver((entries) => entries.some((e) => e.isIntersecting) && plate.wake(), {
      root: document,
      rootMargin: "100% 0px",
    });
    near.observe(figure);
    figure.addEventListener("focusin", () => plate.wake());
  }
}

async function start() {
  document.currentScript.remove(); // Whatever extracts the page's text would take it along.
  enableTheme();
  enableMenu();
  // A plate that the address may set waits, so as not to undo what the reader has done.
  if (!location.search) adoptPlates();
  plates[0]?.wake();
  await parsed;

  enableContents();
  enableTerms();
  enablePredictions();
  enablePreviews();
  enableProjector();
  enablePrinting();
  enableTables(document);
  for (const plate of plates) plate.findReadouts();
  adoptPlates();
  for (const plate of plates) enableTools(plate);
  enableAddress();
  // Starting Vega is a long task: it is done while the reader is still on the title.
  if (document.querySelector("[data-vega]")) loadVega();
}
