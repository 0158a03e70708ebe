// The cells of a truth table are one tab stop. T and F fill a cell and go on down, with no wait for Python.

const CELL = "[data-cells] td > button";
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const SIGNS = { t: "T", 1: "T", f: "F", 0: "F", delete: "-", backspace: "-" };
const placeOf = (cell) => cell.dataset.value.split(".").map(Number);

/** Scrolls a table, and nothing around it, until a part of it is clear of the edges and of what sticks there. */
function reveal(part) {
  const box = part.closest(".truth-scroll");
  const lastLetter = [...box.querySelectorAll("th.truth-letter")].at(-1);
  const [inner, outer, corner] = [part.closest("td"), box, lastLetter].map((one) =>
    one.getBoundingClientRect(),
  );
  const shift = (before, after) => (before < 0 ? before : Math.max(0, Math.min(before, after)));
  // The next row shows too, so that nobody takes this one for the last.
  box.scrollTop += shift(inner.top - corner.bottom, inner.bottom + inner.height - outer.bottom);
  if (!part.closest(".truth-letter"))
    box.scrollLeft += shift(inner.left - corner.right, inner.right - outer.right);
}

function goTo(cell) {
  if (!cell) return;
  reveal(cell);
  cell.focus();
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
        goTo((SIGNS[key] !== "-" && all[all.indexOf(cell) + 1]) || filled);
      }
    } else if (isOnACell && event.key in ARROWS) {
      goTo(neighbor(cell, ARROWS[event.key]));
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
