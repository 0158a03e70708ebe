// A reload starts the console afresh, so the browser takes the teacher back to the tab that they were on.

const KEY = "ikyd-console-tab";

/** Returns a function to call after each frame. */
export function watchTab(page, send) {
  let isReturning = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return () => {
    const tab = page.querySelector(".console > header [data-do=tab][aria-pressed=true]")?.dataset.value;
    const place = page.querySelector(".screen.maker") ? "make" : tab;
    if (!place) return;
    try {
      const before = sessionStorage.getItem(KEY);
      if (!(isReturning && tab && before && before !== place)) sessionStorage.setItem(KEY, place);
      else if (before === "make") send("make");
      else send("tab", before);
    } catch {
      // A browser may refuse to store anything.
    }
    isReturning = false;
  };
}
