// The cells of a truth table are one tab stop. T and F fill a cell and go on down, with no wait for Python.

const CELL = "[data-cells] td > button";
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const SIGNS = { t: "T", 1: "T", f: "F", 0: "F", delete: "-", backspace: "-" };
const placeOf = (cell) => cell.dataset.value.split(".").map(Number);

/** Scrolls a table, and nothing around it, until a part of it is in the middle, unless that shows already. */
function reveal(part) {
  const box = part.closest(".truth-scroll");
  const [inner, outer, head] = [part, box, box.querySelector("th")].map((one) => one.getBoundingClientRect());
  if (inner.top < head.bottom || inner.bottom > outer.bottom)
    box.scrollTop += (inner.top + inner.bottom - head.bottom - outer.bottom) / 2;
  if (inner.left < outer.left || inner.right > outer.right)
    box.scrollLeft += inner.right + inner.width / 2 - outer.right;
}

export function watchCells(page, send, signal) {
  // The value of the cell that Tab comes to, and the part that was last scrolled to.
  let current = null;
  let revealed = null;
  /** Returns the cells, down each column in turn. */
  const cells = () =>
    [...page.querySelectorAll(CELL)].sort((one, other) => placeOf(one)[0] - placeOf(other)[0]);

  function makeCurrent(cell) {
    current = cell.dataset.value;
    for (const one of cells()) one.tabIndex = one === cell ? 0 : -1;
  }

  /** Keeps the tab stop, and brings into view whatever the frame newly points at. */
  function drawn(isNewStep) {
    const all = cells();
    const pointed = page.querySelector(".filling-pointed");
    if (isNewStep) current = null;
    if (pointed && pointed !== revealed) {
      reveal(pointed);
      current = pointed.dataset.value;
    }
    revealed = pointed;
    if (all.length) makeCurrent(all.find((one) => one.dataset.value === current) ?? all[0]);
  }

  function neighbor(cell, [across, down]) {
    const [column, row] = placeOf(cell);
    const line = cells().filter((one) => (across ? placeOf(one)[1] === row : placeOf(one)[0] === column));
    return line[line.indexOf(cell) + across + down];
  }

  /** Acts on a key if it is one of the table's, and says whether it was. */
  function pressKey(event) {
    const all = cells();
    const key = event.key?.toLowerCase();
    if (!all.length || all[0].closest("[inert]") || event.target.matches("input, textarea, select"))
      return false;
    const isOnACell = event.target.matches(CELL);
    const cell = isOnACell ? event.target : all.find((one) => one.tabIndex === 0);
    if (Object.hasOwn(SIGNS, key) && (isOnACell || SIGNS[key] !== "-")) {
      // Backspace in an empty cell takes back the last one, as it would in a text.
      const goesBack = key === "backspace" && !cell.querySelector(".truth-value");
      const filled = (goesBack && all[all.indexOf(cell) - 1]) || cell;
      if (!event.repeat) {
        send(cell.closest("[data-cells]").dataset.cells, `${filled.dataset.value}=${SIGNS[key]}`);
        ((SIGNS[key] !== "-" && all[all.indexOf(cell) + 1]) || filled).focus();
      }
    } else if (isOnACell && event.key in ARROWS) {
      neighbor(cell, ARROWS[event.key])?.focus();
    } else {
      // Space presses the cell, even where it is otherwise a clicker's.
      return isOnACell && key === " ";
    }
    event.preventDefault();
    return true;
  }

  page.addEventListener("focusin", ({ target }) => target.matches(CELL) && makeCurrent(target), { signal });
  return { drawn, pressKey };
}
