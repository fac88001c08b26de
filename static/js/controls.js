// A plate's native inputs, read and written as numbers.

function inputsOf(form) {
  return all("input, select", form);
}

// The current values by name or, with `opening`, those that the page came with.
function readInputs(form, opening = false) {
  const state = {};
  for (const input of inputsOf(form)) {
    const checked = opening ? input.defaultChecked : input.checked;
    if (input.type === "checkbox") state[input.name] = +checked;
    else if (input.type === "range") state[input.name] = +(opening ? input.defaultValue : input.value);
    else if (input.options) state[input.name] = +(opening ? input.querySelector("[selected]") : input).value;
    else if (checked) state[input.name] = +input.value;
  }
  return state;
}

function writeInputs(form, values) {
  for (const input of inputsOf(form)) {
    if (!Object.hasOwn(values, input.name)) continue;
    const value = values[input.name];
    if (input.type === "checkbox") input.checked = value === 1;
    else if (input.type === "radio") input.checked = +input.value === value;
    else input.value = value;
  }
}

// Whether an input can hold exactly this value.
function accepts(form, name, value) {
  return inputsOf(form).some((input) => {
    if (input.name !== name) return false;
    if (input.type === "checkbox") return value === 0 || value === 1;
    if (input.type !== "range") return [...(input.options ?? [input])].some((o) => +o.value === value);
    const steps = (value - input.min) / input.step;
    return value >= input.min && value <= input.max && Math.abs(steps - Math.round(steps)) < 1e-6;
  });
}

// Play, pause and step. `data-play` is the number of seconds that each position lasts.
function enablePlayers(plate) {
  for (const button of all("[data-play]", plate.form)) {
    const input = button.parentNode.querySelector("input");
    const move = (to) => plate.set({ [input.name]: to });
    let timer;
    const stop = () => {
      timer = clearInterval(timer);
      button.setAttribute("aria-pressed", "false");
    };
    button.addEventListener("click", () => {
      if (timer) return stop();
      button.setAttribute("aria-pressed", "true");
      move(input.value === input.max ? 0 : +input.value + 1);
      timer = setInterval(() => {
        move(+input.value + 1);
        if (input.value === input.max) stop();
      }, 1000 * button.dataset.play);
    });
    for (const step of all("[data-step]", button.parentNode)) {
      step.addEventListener("click", () => {
        stop();
        move(+input.value + +step.dataset.step);
      });
    }
    input.addEventListener("input", stop);
    plate.form.addEventListener("reset", stop);
  }
}
