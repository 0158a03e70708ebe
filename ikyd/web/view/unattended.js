// This module lets an unattended screen notice that nobody is there.

/**
 * Sends "idle" once nobody has touched the page for as long as [data-idle] says.
 * Returns a function to call after each frame.
 */
export function watchIdleness(page, send, signal) {
  let timer = null;
  function restart() {
    clearTimeout(timer);
    const patience = page.querySelector("[data-idle]")?.dataset.idle;
    if (patience) timer = setTimeout(() => send("idle"), Number(patience));
  }
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, restart, { signal, capture: true });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return restart;
}
