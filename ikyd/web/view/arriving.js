// This decides how far the page is scrolled when a student arrives at a step, an activity or the home page.

import { isFramed, placeDialog } from "./host/framing.js";
import { bringBack, bringTo, topOf } from "./steadying.js";

const SLACK = 6;

/** Scrolls to the parts of a new step. Where they don't all fit, its heading and its `replies` win. */
export function showNewStep(root, page, replies) {
  const dialog = page.querySelector(".dialog");
  if (dialog && isFramed) return placeDialog(root, dialog, replies);
  const parts = [...page.querySelectorAll("[data-show], .stage")].filter((one) => !one.closest("[inert]"));
  const heading = dialog ?? page.querySelector("[data-focus=heading]");
  const buttons = page.querySelector("[data-key=actions]:not([inert] *)");
  for (const one of [...parts, buttons, ...replies, heading]) one?.scrollIntoView({ block: "nearest" });
  // A header or a row of clues is better left out than cut through by the top of the window.
  const stage = parts.findIndex((one) => one.matches(".stage"));
  for (let at = 0; at < stage; at++) {
    const { top, bottom } = parts[at].getBoundingClientRect();
    if (top < -SLACK && bottom > 0) bringTo(parts[at + 1], "start");
  }
}

/**
 * An activity opens at its top, and the home page comes back as far down as it was left.
 * This returns a function to call in place of `change`, which draws a frame.
 */
export function makePlaceKeeper(root, page) {
  let homeTop = null;
  const isHome = () => page.querySelector("[data-keeps-place]") !== null;
  return (change) => {
    const wasHome = isHome();
    const top = topOf(root);
    change();
    if (wasHome && !isHome()) {
      homeTop = top;
      if (top < 0) bringBack(root, 0);
    } else if (!wasHome && isHome() && homeTop !== null) {
      bringBack(root, homeTop);
    }
  };
}
