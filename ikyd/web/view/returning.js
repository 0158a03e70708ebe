// A reload starts the console afresh, so the browser takes the teacher back to the tab that they were on.

const KEY = "ikyd-console-tab";

/** Returns a function to call after each frame, which says whether it has asked for another tab. */
export function watchTab(page, send) {
  // A request is dropped if the console moves on just as it opens, so it may have to be made again.
  let tries = performance.getEntriesByType("navigation")[0]?.type === "reload" ? 3 : 0;
  return () => {
    const tab = page.querySelector(".console > header [data-do=tab][aria-pressed=true]")?.dataset.value;
    const place = page.querySelector(".screen.maker") ? "make" : tab;
    if (!place) return false;
    try {
      const before = sessionStorage.getItem(KEY);
      if (tries && tab && before && before !== place) {
        tries -= 1;
        if (before === "make") send("make");
        else send("tab", before);
        return true;
      }
      tries = 0;
      sessionStorage.setItem(KEY, place);
    } catch {
      // A browser may refuse to store anything.
    }
    return false;
  };
}
