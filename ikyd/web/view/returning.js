// A reload starts the console afresh, so the browser takes the teacher back to the tab that they were on.

const KEY = "ikyd-console-tab";
// These screens are not tabs. Each is found by a selector, and is opened by the action that is its key.
const SCREENS = { make: ".screen.maker", kiosks: ".screen.kiosks" };

/** Returns a function to call after each frame. */
export function watchTab(page, send) {
  let isReturning = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return () => {
    const tab = page.querySelector(".console > header [data-do=tab][aria-pressed=true]")?.dataset.value;
    const place = Object.keys(SCREENS).find((name) => page.querySelector(SCREENS[name])) ?? tab;
    if (!place) return;
    try {
      const before = sessionStorage.getItem(KEY);
      if (!(isReturning && tab && before && before !== place)) sessionStorage.setItem(KEY, place);
      else if (before in SCREENS) send(before);
      else send("tab", before);
    } catch {
      // A browser may refuse to store anything.
    }
    isReturning = false;
  };
}
