// On a served page, the browser's Back goes back within the app, and leaves it only from its first screen.

const WAYS_BACK = ["[data-escape]", "[data-do=home]", "[data-do=back]:not([aria-disabled])"];

/** Returns a function to call after each frame. `isAlone` says whether ours is the tab's only screen. */
export function watchBack(page, send, isAlone, signal) {
  let isTidying = false;
  // Whether the home page was last on one of its shelves, from which Back leads to the choice of shelves.
  let isOnAShelf = false;
  const wayBack = () => WAYS_BACK.map((one) => page.querySelector(one)).find(Boolean);
  const entries = () => Number(history.state?.ikyd ?? 0);

  /** Returns how many entries there should be. Chrome skips any that is made after a Back with no press. */
  function depth() {
    const home = page.querySelector(".screen.home");
    if (home) isOnAShelf = home.querySelector("[data-do=back]") !== null;
    // A student whom the teacher holds has no way back, and must not fall out of the class.
    const isInside = wayBack() || page.querySelector(".screen:not(.home) ~ .nickname");
    if (!isInside) return 0;
    return isOnAShelf && !home ? 2 : 1;
  }

  function mark() {
    // Two screens would undo each other's entries without end. A published kiosk leaves no entries.
    if (!isAlone() || page.closest("[data-traceless]")) return;
    const [had, wanted] = [entries(), depth()];
    if (isTidying || had === wanted) return;
    isTidying = had > wanted;
    // Otherwise the browser would scroll the page, under a finger, to where it was when the entry was made.
    history.scrollRestoration = "manual";
    if (isTidying) history.go(wanted - had);
    for (let ikyd = had + 1; ikyd <= wanted; ikyd++) history.pushState({ ikyd }, "");
  }

  function onBack() {
    const way = isAlone() && !isTidying && entries() < depth() && wayBack();
    isTidying = false;
    way ? send(way.dataset.escape ?? way.dataset.do) : mark();
  }

  addEventListener("popstate", onBack, { signal });
  return mark;
}
