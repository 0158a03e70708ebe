// A [data-long] is a page to read, such as a notebook. Neither a dialog nor a link loses the reader's place.

import { bringBack, topOf } from "../steadying.js";

const HEADINGS = "h1, h2, h3, h4, h5, h6";
// Jupyter, GitHub and Sphinx each spell a heading's anchor in their own way, but keep its letters and digits.
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Returns a function to call after each frame, with whether the keyboard is to move on. That function says
 * whether the reader is still on the same long page, where nothing is to be scrolled to.
 */
export function makeBookmark(root, page, signal) {
  let long = null;
  let lastUsed = null;
  let isCovered = false;
  const note = ({ target }) => {
    if (!isCovered && long?.contains(target)) lastUsed = target;
  };
  page.addEventListener("focusin", note, { signal, capture: true });
  return (movesOn) => {
    const before = long;
    long = page.querySelector("[data-long]");
    if (long !== before) lastUsed = null;
    if (long && long !== before && topOf(root) < 0) bringBack(root, 0);
    isCovered = Boolean(long?.closest("[inert]"));
    // A keyboard can scroll only what can take the focus.
    for (const box of page.querySelectorAll("[data-prose] :is(pre, table)"))
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    if (!long || long !== before || isCovered) return false;
    const place = lastUsed?.isConnected ? lastUsed : page.querySelector("[data-focus=heading]");
    if (movesOn) place?.focus({ preventScroll: true });
    return true;
  };
}

function goToAnchor(page, anchor) {
  const name = new URLSearchParams(`name=${anchor}`).get("name");
  // An author's ids and links have a prefix. See publishing/notebooks/styling.py.
  const words = name.replace(/^nb-/, "");
  const target =
    [...page.querySelectorAll("[id], a[name]")].find((one) => one.id === name || one.name === name) ??
    [...page.querySelectorAll(`[data-prose] :is(${HEADINGS})`)].find(
      (one) => lettersOf(one.textContent) === lettersOf(words),
    ) ??
    (["", "top"].includes(words) ? page.querySelector("[data-long]") : null);
  if (!target) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "start" });
}

/** Follows the links in an author's prose with no change of address. A kiosk's visitor is kept in the kiosk. */
export function watchLinks(page, signal) {
  function follow(event) {
    const link = event.target.closest("[data-prose] a[href]");
    if (!link) return;
    const address = link.getAttribute("href");
    if (address.startsWith("#") || link.closest("[data-kiosk]")) event.preventDefault();
    else Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
    if (!address.startsWith("#") || event.type !== "click") return;
    // Only a published page has links to its other notebooks, and it opens whichever its address names.
    const isToAnother = address.startsWith("#notebook/") && link.closest(".published:not(.in-a-course)");
    if (isToAnother) location.hash = address;
    else goToAnchor(page, address.slice(1));
  }
  for (const type of ["click", "auxclick"]) page.addEventListener(type, follow, { signal });
}
