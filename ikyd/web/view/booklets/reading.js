// A [data-long] is a page to read, such as a notebook. Neither a dialog nor a link loses the reader's place.

import { isFramed, opensTab } from "../host/framing.js";
import { bringBack, bringTo, topOf } from "../steadying.js";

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
  bringTo(target, "start");
}

/** Follows the links in an author's prose with no change of address. A kiosk's visitor is kept in the kiosk. */
export function watchLinks(page, send, warn, signal) {
  function follow(event) {
    const link = event.target.closest("[data-prose] a[href]");
    if (!link) return;
    const address = link.getAttribute("href");
    const isPress = event.type === "click";
    if (address.startsWith("#")) {
      event.preventDefault();
      // Only a published page has links to its other notebooks.
      const isToAnother = address.startsWith("#notebook/") && link.closest(".published");
      if (isPress && isToAnother) send("follow", decodeURIComponent(address.slice(1)));
      else if (isPress) goToAnchor(page, address.slice(1));
    } else if (link.closest("[data-kiosk]")) {
      event.preventDefault();
    } else if (isFramed && isPress) {
      event.preventDefault();
      if (!opensTab(address)) warn(`${link.closest("[data-no-tab]").dataset.noTab} ${address}`);
    } else {
      Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
    }
  }
  for (const type of ["click", "auxclick"]) page.addEventListener(type, follow, { signal });
}
