// This script runs before a published kiosk's own, and lets benchmarks/kiosk.py press and measure it.

const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (module, imports) => {
  const made = await instantiate(module, imports);
  window.wasmMemory ??= imports?.env?.memory ?? made.exports?.memory;
  return made;
};

// The soak can't wait for a visitor to be idle, so it keeps the timer's function and calls that itself.
const setTimer = window.setTimeout;
let goIdle = null;
window.setTimeout = (then, delay, ...rest) => {
  if (delay && String(delay) === document.querySelector("[data-idle]")?.dataset.idle) goIdle = then;
  return setTimer(then, delay, ...rest);
};

window.htmlAfter = async ([action, value, inset]) => {
  const view = document.querySelector(inset ? `[data-inset="${inset}"]` : "main");
  const field = view.querySelector(`[data-input="${action}"]`);
  const buttons = [...view.querySelectorAll(`[data-do="${action}"]`)];
  const button = buttons.findLast((one) => (one.dataset.value ?? "") === value);
  if (action === "idle") goIdle();
  else if (button) button.click();
  else if (field) Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  // An inset asks for its own first frame. And a computer player's move may have taken a button away.
  else if (action !== "redraw") window.missedPresses = (window.missedPresses ?? 0) + 1;
  do await new Promise((resolve) => setTimer(resolve));
  while (document.querySelector("[aria-busy]") && !document.querySelector(".banner"));
  const trouble = document.querySelector(".banner")?.textContent;
  if (trouble?.includes("went wrong")) throw new Error(trouble);
  return view.innerHTML.replace(/ src="[^"]*"/g, "");
};
