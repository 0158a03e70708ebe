// Nothing moves under a finger. This keeps the pressed control where it was, and the focus on a control.

import { isFramed, mayFocus } from "./host/framing.js";

const CONTROLS = "button, a[href], summary, input, select, textarea";
const nameOf = ({ dataset }) => JSON.stringify([dataset.do, dataset.input, dataset.value, dataset.key]);
export const topOf = (element) => element.getBoundingClientRect().top;

/** Scrolls whatever holds the control, innermost first, until its top is at `top` again. */
export function bringBack(control, top) {
  for (let holder = control.parentElement; holder; holder = holder.parentElement) {
    const drift = topOf(control) - top;
    if (Math.abs(drift) < 0.5) return;
    const scrolls =
      holder === document.scrollingElement || /auto|scroll/.test(getComputedStyle(holder).overflowY);
    if (!scrolls) continue;
    const before = holder.scrollTop;
    holder.scrollTop += drift;
    // Scrolling does nothing for a control that sticks to an edge, and would move all the rest.
    if (topOf(control) - top === drift) holder.scrollTop = before;
  }
}

/** Scrolls an element to the window's "start" or "center". A site round a frame moves only if it must. */
export function bringTo(element, block) {
  const room = innerHeight - element.getBoundingClientRect().height;
  if (isFramed) bringBack(element, block === "start" ? 0 : room / 2);
  element.scrollIntoView({ block: isFramed ? "nearest" : block });
}

/** A dialog is centered, so one that grows would move its buttons. It is shifted back, within the window. */
function holdDialog(control, top) {
  const dialog = control.closest(".dialog");
  if (!dialog) return;
  const { top: above, bottom } = dialog.getBoundingClientRect();
  const shift = Math.max(-above, Math.min(top - topOf(control), innerHeight - bottom));
  if (above > 0 && bottom < innerHeight) dialog.style.translate = `0 ${shift}px`;
}

/** Returns the button that is nearest to a place. A field would not do, as it opens a phone's keyboard. */
function nearestButton(page, place) {
  const distance = (button) => {
    const { x, y } = button.getBoundingClientRect();
    return Math.hypot(x - place.x, y - place.y);
  };
  const buttons = [...page.querySelectorAll("button")].filter(
    (one) => one.offsetParent && !one.disabled && one.tabIndex >= 0 && !one.closest("[inert]"),
  );
  return buttons.sort((one, other) => distance(one) - distance(other))[0];
}

export function makeSteadier(root, page, signal) {
  let pressed = null;
  for (const type of ["click", "input", "keydown"]) {
    const note = ({ target }) => {
      pressed = target.closest(CONTROLS);
    };
    page.addEventListener(type, note, { signal, capture: true });
  }
  function letGo() {
    root.style.removeProperty("--held");
    for (const box of page.querySelectorAll("[data-keep-room]")) box.style.removeProperty("--kept");
  }
  window.addEventListener("resize", letGo, { signal });

  /** Calls `change`, which draws a frame, and returns the pressed control if it is still on the page. */
  function around(change, isNewStep) {
    const focused = page.contains(document.activeElement) ? document.activeElement : null;
    const focusPlace = focused?.getBoundingClientRect();
    const name = pressed?.isConnected ? nameOf(pressed) : "";
    const top = name && topOf(pressed);
    // A page that got shorter would be pulled down, to keep its end at the bottom of the window.
    const screen = page.querySelector(".screen")?.getBoundingClientRect();
    if (isNewStep || !screen) letGo();
    else root.style.setProperty("--held", `${Math.min(screen.bottom, innerHeight) - screen.top}px`);
    // At the top of a page, no scrolling can make up for a box that has shrunk above the finger.
    const rooms = isNewStep ? [] : [...page.querySelectorAll("[data-keep-room]")];
    const heights = rooms.map((box) => box.getBoundingClientRect().height);
    change();
    for (const [at, box] of rooms.entries()) box.style.setProperty("--kept", `${heights[at]}px`);
    const isSame = (control) => control.isConnected && nameOf(control) === name;
    if (name && !isSame(pressed)) pressed = [...page.querySelectorAll(CONTROLS)].find(isSame) ?? null;
    if (name && pressed) {
      holdDialog(pressed, top);
      bringBack(pressed, top);
    }
    const isLost =
      focused && (!focused.isConnected || focused.closest("[inert]") || !focused.getClientRects().length);
    if (isLost && mayFocus())
      (pressed?.isConnected ? pressed : nearestButton(page, focusPlace))?.focus({ preventScroll: true });
    return name ? pressed : null;
  }

  return around;
}
