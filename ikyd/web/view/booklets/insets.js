// A page may have insets, such as a notebook's widgets. Each is a screen with a view of its own, in a slot.

import { bringBack, topOf } from "../steadying.js";

// A view acts on these wherever they come from, so those of an inset stop at its slot.
const OWN_EVENTS = ["click", "input", "change", "keydown", "focusin", "pointerdown", "pointerover"];

/** Makes a view's page find only its own elements, so that no part of a view need know of insets. */
export function keepOutOfInsets(page) {
  for (const method of ["querySelector", "querySelectorAll"]) {
    const find = page[method].bind(page);
    page[method] = (selectors) => find(`:is(${selectors}):not(:scope [data-inset] *)`);
  }
  return page;
}

export function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** Returns what must stay put if an inset changes its height. One that is in use holds itself still. */
function anchorFor(slot) {
  const used = document.activeElement?.closest("[data-inset]");
  if (used && isInSight(used)) return used === slot ? null : used;
  return topOf(slot) < 0 ? slot.nextElementSibling : null;
}

export function makeInsets(page, post, mount, signal) {
  const insets = new Map();

  function open(slot) {
    const stop = new AbortController();
    const view = mount(slot, {
      post: (request, buffers) => post({ ...request, inset: slot.dataset.inset }, buffers),
      isWholePage: false,
      signal: stop.signal,
    });
    for (const type of OWN_EVENTS)
      slot.addEventListener(type, (event) => event.stopPropagation(), { signal: stop.signal });
    insets.set(slot, { view, stop });
    view.redraw();
  }

  signal.addEventListener("abort", () => {
    for (const { stop } of insets.values()) stop.abort();
  });

  return {
    /** Ends the views whose slots have gone, and starts one in each new slot. */
    drawn() {
      for (const [slot, { view, stop }] of insets) {
        if (page.contains(slot)) {
          // Its computer players wait while a dialog lies over the page, and go on afterward.
          view.pressByItself();
        } else {
          stop.abort();
          insets.delete(slot);
        }
      }
      for (const slot of page.querySelectorAll("[data-inset]")) if (!insets.has(slot)) open(slot);
    },
    /** Asks for every inset's frame, since a lost connection may have lost some. */
    askAgain() {
      for (const { view } of insets.values()) view.redraw();
    },
    receive({ inset, message }, buffers) {
      const slot = [...insets.keys()].find((one) => one.dataset.inset === inset);
      if (!slot) return;
      const anchor = anchorFor(slot);
      const top = anchor && topOf(anchor);
      insets.get(slot).view.receive(message, buffers);
      if (anchor) bringBack(anchor, top);
    },
  };
}
