// What an unattended screen does by itself: it notices that nobody is there, and mends a lost connection.

const RETRY_MS = 3000;

/** Sends "idle" once nobody has touched the page for as long as [data-idle] says. Call the result on each frame. */
export function watchIdleness(page, send, signal) {
  let timer = null;
  function restart() {
    clearTimeout(timer);
    const patience = page.querySelector("[data-idle]")?.dataset.idle;
    if (patience) timer = setTimeout(() => send("idle"), Number(patience));
  }
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, restart, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return restart;
}

/** Reloading while the server is away would leave the browser's own error page on show for good. */
export function reloadWhenServed() {
  // Any reply will do, and this address starts no kernel.
  fetch("/login", { cache: "no-store" }).then(
    () => location.reload(),
    () => setTimeout(reloadWhenServed, RETRY_MS),
  );
}
