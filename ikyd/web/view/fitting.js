// This module shrinks what is in a crowded box until it all shows. CSS can't tell when a box overflows.

const FIT_STEP = 0.05;
// A step has a stage of its own. If that grew back when its contents changed, its controls would move.
const stages = new WeakMap();
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
// A card with facts may be wider than its region of the rings, although the board itself doesn't overflow.
const spills = (box) =>
  [...box.querySelectorAll(".thing.wordy")].some((one) => one.offsetWidth > one.parentElement.clientWidth);

function noteMore(box) {
  box.toggleAttribute("data-has-more", box.scrollHeight - box.scrollTop - box.clientHeight > 4);
}

/** A [data-more] has a sign at its foot while there is more below. A press on the sign scrolls on. */
export function watchMore(page, signal) {
  const onScroll = ({ target }) => target.matches("[data-more]") && noteMore(target);
  page.addEventListener("scroll", onScroll, { signal, capture: true, passive: true });
  const onClick = ({ target }) =>
    target.matches("[data-has-more]") && target.scrollBy(0, target.clientHeight * 0.6);
  page.addEventListener("click", onClick, { signal });
}

/**
 * Marks each [data-pack] as data-packed if a list in it is too long for one row. Then it sets --fit on each
 * [data-fit], from 1 down to the least that the attribute allows. A [data-cramps] that still overflows
 * is marked as data-cramped.
 */
export function fitBoards(page) {
  for (const box of page.querySelectorAll("[data-pack]")) {
    box.removeAttribute("data-packed");
    const isTooLong = (list) => list.scrollWidth > list.clientWidth + 1;
    box.toggleAttribute("data-packed", [box, ...box.querySelectorAll("ol")].some(isTooLong));
  }
  const cramping = page.querySelectorAll("[data-cramps]");
  for (const box of cramping) box.removeAttribute("data-cramped");
  const room = `${page.clientWidth}×${innerHeight}`;
  for (const board of page.querySelectorAll("[data-fit]")) {
    const last = stages.get(board);
    const most = last?.room === room ? last.fit : 1;
    for (let fit = most; fit > Number(board.dataset.fit) - FIT_STEP / 2; fit -= FIT_STEP) {
      board.style.setProperty("--fit", fit.toFixed(2));
      if (board.matches(".stage[data-key]")) stages.set(board, { fit, room });
      if (board.scrollHeight <= board.clientHeight + 1 && !spills(board)) break;
    }
  }
  for (const box of cramping) box.toggleAttribute("data-cramped", overflows(box) || spills(box));
  for (const box of page.querySelectorAll("[data-more]")) noteMore(box);
}
