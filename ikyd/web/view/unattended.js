// This module lets an unattended screen notice that nobody is there.

/**
 * Sends "idle" once nobody has touched or scrolled the page for as long as [data-idle] says.
 * Returns a function to call after each frame.
 */
export function watchIdleness(page, send, signal) {
  let timer = null;
  function restart() {
    clearTimeout(timer);
    const patience = page.querySelector("[data-idle]")?.dataset.idle;
    if (patience) timer = setTimeout(() => send("idle"), Number(patience));
  }
  // Someone who reads a long page only scrolls it. A box's own scrolling doesn't bubble.
  for (const type of ["pointerdown", "keydown", "wheel", "scroll"])
    window.addEventListener(type, restart, { signal, capture: true, passive: true });
  // A long press or a drag would offer to save a picture, or to open it in another tab.
  const refuse = (event) => event.target.closest?.("[data-kiosk]") && event.preventDefault();
  for (const type of ["contextmenu", "dragstart"]) page.addEventListener(type, refuse, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return restart;
}
