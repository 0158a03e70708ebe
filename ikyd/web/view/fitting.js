// This module shrinks what is in a crowded box until it all shows. CSS can't tell when a box overflows.

const FIT_STEP = 0.05;
// A step has a stage of its own. If that grew back when its contents changed, its controls would move.
const stages = new WeakMap();

/**
 * Marks each [data-pack] as data-packed if a list in it is too long for one row. Then it sets --fit on each
 * [data-fit], from 1 down to the least that the attribute allows.
 */
export function fitBoards(page) {
  for (const box of page.querySelectorAll("[data-pack]")) {
    box.removeAttribute("data-packed");
    const isTooLong = (list) => list.scrollWidth > list.clientWidth + 1;
    box.toggleAttribute("data-packed", [box, ...box.querySelectorAll("ol")].some(isTooLong));
  }
  const room = `${page.clientWidth}×${innerHeight}`;
  for (const board of page.querySelectorAll("[data-fit]")) {
    const last = stages.get(board);
    const most = last?.room === room ? last.fit : 1;
    for (let fit = most; fit > Number(board.dataset.fit) - FIT_STEP / 2; fit -= FIT_STEP) {
      board.style.setProperty("--fit", fit.toFixed(2));
      if (board.matches(".stage[data-key]")) stages.set(board, { fit, room });
      if (board.scrollHeight <= board.clientHeight + 1) break;
    }
  }
}
