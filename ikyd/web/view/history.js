// On a served page, the browser's Back goes back within the app, and leaves it only from its first screen.

const WAYS_BACK = ["[data-escape]", "[data-do=home]", "[data-do=back]:not([aria-disabled])"];

/** Returns a function to call after each frame. `isAlone` says whether ours is the page's only screen. */
export function watchBack(page, send, isAlone, signal) {
  let isTidying = false;
  const wayBack = () => WAYS_BACK.map((one) => page.querySelector(one)).find(Boolean);

  function mark() {
    // Two screens would undo each other's entries without end.
    if (!isAlone()) return;
    // A student whom the teacher holds has no way back, and must not fall out of the class.
    const isInside = wayBack() || page.querySelector(".screen:not(.home) ~ .nickname");
    if (isTidying || Boolean(isInside) === Boolean(history.state?.ikyd)) return;
    isTidying = !isInside;
    // Otherwise the browser would scroll the page, under a finger, to where it was when the entry was made.
    history.scrollRestoration = "manual";
    isInside ? history.pushState({ ikyd: true }, "") : history.back();
  }

  function onBack() {
    const way = isAlone() && !isTidying && !history.state?.ikyd && wayBack();
    isTidying = false;
    way ? send(way.dataset.escape ?? way.dataset.do) : mark();
  }

  addEventListener("popstate", onBack, { signal });
  return mark;
}
