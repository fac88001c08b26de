// Called once, after every file of this folder has been read.

function start() {
  enableTheme();
  enableMenu();
  enableContents();
  enableTerms();
  enablePredictions();
  enablePreviews();
  enableTables(document);

  plates.push(...all("figure[data-plate]").map((figure) => new Plate(figure)));
  for (const plate of plates) {
    enableTools(plate);
    const near = new IntersectionObserver((entries) => entries.some((e) => e.isIntersecting) && plate.wake(), {
      root: document,
      rootMargin: "100% 0px",
    });
    near.observe(plate.figure);
    plate.figure.addEventListener("focusin", () => plate.wake());
  }
  enableAddress();
  // Starting Vega is the one long task: it is done while the reader is still on the title.
  parsed.then(() => document.querySelector("[data-vega]") && loadVega());
}
