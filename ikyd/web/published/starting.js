// This script runs first on a published page, in any browser, so that a page that can't start says why.
(() => {
  const starting = document.getElementById("starting");
  let isForbidden = false;

  function show(trouble) {
    // A host's policy causes errors that look like those of an old browser, or of a damaged file.
    let cause = trouble && isForbidden ? "blocked" : trouble;
    // In a sandbox that gives it no origin, a site may not fetch its own parts.
    const isCutOff = window.origin === "null" && /^http/.test(location.protocol);
    if (trouble === "missing" && isCutOff && document.querySelector("[data-is-site]")) cause = "sandboxed";
    document.getElementById("own-address").textContent = location.href;
    starting.setAttribute("data-trouble", cause);
    for (const part of starting.children) part.hidden = part.getAttribute("data-for") !== cause;
  }

  function lack() {
    const isNew =
      window.DecompressionStream && CSS.supports("selector(:has(a))") && CSS.supports("container-type: size");
    if (!isNew) return "old";
    if (!window.WebAssembly) return "no WebAssembly";
    const hasStyles = getComputedStyle(starting).textAlign === "center";
    return hasStyles ? "" : "blocked";
  }

  // Only a page that has failed asks why, as a browser's add-on can break the policy too, and do no harm.
  document.addEventListener("securitypolicyviolation", (event) => {
    if (event.disposition !== "enforce") return;
    isForbidden = true;
    show(starting.getAttribute("data-trouble"));
  });
  document.addEventListener("DOMContentLoaded", () => {
    if (!document.getElementById("whole")) show("missing");
  });
  // Every card is a picture of this kind.
  const picture = new Image();
  picture.onerror = () => show("blocked");
  picture.src = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";

  window.tellOfTrouble = show;
  show(lack());
})();
