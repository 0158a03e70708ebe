// A button with [data-hold] acts only while it is held down, by finger, mouse or key.

export function watchHolds(page, send, signal) {
  let held = null;

  function hold(event) {
    const button = event.target.closest("[data-hold]");
    if (!button || held || (event.key && ![" ", "Enter"].includes(event.key))) return;
    held = button.dataset.hold;
    send(held, "on");
  }

  function release() {
    if (held) send(held, "off");
    held = null;
  }

  for (const type of ["pointerdown", "keydown"]) page.addEventListener(type, hold, { signal });
  for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) {
    window.addEventListener(type, release, { signal, capture: type !== "blur" });
  }
  // A long press would open a menu on a tablet.
  page.addEventListener("contextmenu", (event) => held && event.preventDefault(), { signal });
}
