// A browser can't keep a reader's place through a reload, since the page is empty until Python has started.

import { attempt } from "./sitting.js";

/** Goes back to where a long page was left, if this is a reload, and notes the place when it is next left. */
export function keepReadersPlace(id) {
  const key = `ikyd-place-${id}`;
  const isLong = () => document.querySelector("[data-long]") !== null;
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (isReload && isLong() && scrollY === 0) scrollTo(0, Number(attempt(() => sessionStorage.getItem(key))));
  addEventListener("pagehide", () =>
    attempt(() => (isLong() ? sessionStorage.setItem(key, scrollY) : sessionStorage.removeItem(key))),
  );
}
