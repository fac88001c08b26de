// Added to each page by the preview server, after place.js, and never part of a build.

const SETTLING = 250; // ms: a plate's settings reach the address 200 ms after a change

function notice(text, isError) {
  const earlier = document.querySelector("[data-overlay]");
  if (earlier?.textContent === text) return;
  earlier?.remove();
  if (!text) return;
  const box = document.createElement("pre");
  box.dataset.overlay = isError ? "error" : "status";
  box.lang = "en";
  box.role = isError ? "alert" : "status";
  box.textContent = text;
  box.style.cssText = `all: initial; position: fixed; z-index: 9999; inset: auto 12px 12px;
    max-height: 50vh; overflow: auto; padding: 14px 18px; border-radius: 8px; white-space: pre-wrap;
    font: 14px/1.6 ui-monospace, monospace; color: #fff; box-shadow: 0 4px 24px #0006;
    background: ${isError ? "#7d1626" : "#30343c"}`;
  (document.fullscreenElement ?? document.body).append(box);
}

function follow(events, name, version) {
  let source;
  let lastChange = -SETTLING;
  for (const type of ["input", "pointerup", "keyup"]) {
    addEventListener(type, () => (lastChange = performance.now()), true);
  }

  function reload() {
    source.close();
    const leave = () => {
      savePlace();
      location.reload();
    };
    setTimeout(leave, lastChange + SETTLING - performance.now());
  }

  function receive(news) {
    if (news.version && news.version !== version) reload();
    else if (news.running.length) notice(`Computing ${news.running.join(", ")}…`);
    else if (news.problems.length) notice(news.problems.join("\n"), true);
    else if (!news.built) notice("Building…");
    else notice(news.version ? "" : `The site has no page ${name}.`);
  }

  // A browser opens six connections to a server at most, so hidden tabs give theirs up.
  function connect() {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(events + encodeURIComponent(name));
    source.onmessage = (event) => receive(JSON.parse(event.data));
    source.onerror = () => source.readyState === source.CONNECTING && notice("The preview has stopped.");
  }

  document.addEventListener("visibilitychange", connect);
  // Some browsers report leaving the page as a lost connection.
  addEventListener("beforeunload", () => source && (source.onerror = null));
  restorePlace();
  connect();
}
