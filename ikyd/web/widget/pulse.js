// This module notices that a served page has lost its kernel, and reloads the page once that will help.

const PULSE_MS = 4000;
const RETRY_MS = 2000;
// A kernel that is there but silent may only be busy.
const SILENT_TRIES = 10;

function seatCookie() {
  return document.cookie.match(/(?:^|; )ikyd-seats=([^;]*)/)?.[1] ?? "";
}

/** Returns the HTTP status that the server gives for this page's kernel, or null if it fails or is away. */
async function kernelStatus() {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const options = { cache: "no-store", signal: AbortSignal.timeout?.(PULSE_MS) };
  // JupyterHub wants this even for a GET.
  options.headers = { "X-XSRFToken": document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1] ?? "" };
  try {
    const { status } = await fetch(`${baseUrl}api/kernels/${kernelId}`, options);
    return status < 500 ? status : null;
  } catch {
    return null;
  }
}

/**
 * Sends a pulse every few seconds, and returns a function to call on any reply.
 * `tell` is called with "lost" or "elsewhere", and with null once all is well again.
 */
export function watchPulse(send, tell, signal) {
  let isAwaited = false;
  let isLost = false;
  let retry = null;

  // Reloading while the server is away would leave the browser's own error page on show for good.
  async function mend(tries) {
    const status = document.hidden ? null : await kernelStatus();
    if (!isLost) return;
    if (status === 409) return tell("elsewhere");
    if (status !== null && (status !== 200 || tries >= SILENT_TRIES)) return location.reload();
    retry = setTimeout(mend, RETRY_MS, tries + (status === 200));
  }

  function beat() {
    if (isLost) return;
    if (isAwaited) {
      isLost = true;
      tell("lost");
      return mend(0);
    }
    isAwaited = true;
    try {
      send(seatCookie());
    } catch {
      // Voila closes the kernel as the page starts to unload. If the page stays, the next beat mends it.
    }
  }

  const timer = setInterval(beat, PULSE_MS);
  document.addEventListener("visibilitychange", () => document.hidden || isAwaited || beat(), { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  beat();
  return () => {
    if (isLost) tell(null);
    clearTimeout(retry);
    isAwaited = isLost = false;
  };
}
