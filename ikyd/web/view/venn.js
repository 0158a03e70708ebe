// This module finds the region of the rings at a point, lets a thing be dragged there, and moves a thing
// that was misplaced.

const DRAG_AFTER_PX = 8;
const flown = new WeakSet();

/** Returns the region at a point, going by the curves as they are drawn, or null off the board. */
export function regionAt(x, y) {
  const under = document.elementsFromPoint(x, y);
  if (!under.some((one) => one.matches("[data-venn]"))) return null;
  return String(under.reduce((region, one) => region | Number(one.dataset.ring ?? 0), 0));
}

export function watchDrags(page, send, signal) {
  let drag = null;

  function light(region) {
    for (const one of page.querySelectorAll("[data-venn] [data-value]")) {
      one.classList.toggle("under", one.dataset.value === region);
    }
  }

  function begin({ target, button, pointerId, clientX: x, clientY: y }) {
    const source = target.closest("[data-drag]");
    if (source && !drag && button === 0) drag = { source, pointerId, x, y, copy: null };
  }

  function move({ pointerId, clientX: x, clientY: y }) {
    if (pointerId !== drag?.pointerId) return;
    if (!drag.copy && Math.hypot(x - drag.x, y - drag.y) < DRAG_AFTER_PX) return;
    // The copy goes beside the page and not in it, so that a new frame doesn't take it away.
    drag.copy ??= page.parentNode.appendChild(drag.source.querySelector("img").cloneNode());
    drag.copy.classList.add("dragged");
    const { left, top } = page.parentNode.getBoundingClientRect();
    Object.assign(drag.copy.style, { left: `${x - left}px`, top: `${y - top}px` });
    light(regionAt(x, y));
  }

  function end({ type, pointerId, clientX: x, clientY: y }) {
    if (pointerId !== drag?.pointerId) return;
    const region = drag.copy && type === "pointerup" ? regionAt(x, y) : null;
    if (region !== null) send("drop", `${region}:${drag.source.dataset.drag}`);
    drag.copy?.remove();
    drag = null;
    light(null);
  }

  page.addEventListener("pointerdown", begin, { signal });
  page.addEventListener("dragstart", (event) => drag && event.preventDefault(), { signal });
  window.addEventListener("pointermove", move, { signal });
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, end, { signal });
}

/** A thing that was put in the wrong region rests there for a moment, and then glides to its place. */
export function flyMisplaced(page) {
  const [thing, ghost] = ["[data-flies]", "[data-ghost]"].map((selector) => page.querySelector(selector));
  if (!thing || !ghost || flown.has(thing)) return;
  flown.add(thing);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [to, from] = [thing.getBoundingClientRect(), ghost.getBoundingClientRect()];
  const translate = `${from.x - to.x}px ${from.y - to.y}px`;
  const frames = [{ translate }, { translate, offset: 0.35, easing: "ease-in-out" }, { translate: "0 0" }];
  thing.animate(frames, 1300);
}
