// A logic grid comes as plain tables, which keeps its frames small. This module gives each box a button,
// makes them all one tab stop with keys of its own, and lights the headings of the box that is pointed at.

const BOX = "[data-boxes] td > button";
const POINTED_AT = ".solver-clues > .glows, .solver-chooser > [aria-pressed=true]";
const NEW_CLUES = ".solver-clues > :has(.solver-new)";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MARKS = { x: "cross", n: "cross", o: "tick", y: "tick", delete: "clear", backspace: "clear" };
const COMMANDS = { u: "undo", h: "hint" };
const isVisible = (element) => getComputedStyle(element).visibility === "visible";

/** Returns each box, with its key, its headings, and its row and column in the whole staircase. */
function boxesIn(room) {
  const tables = [...room.querySelectorAll("[data-block]")];
  const placeOf = (table, side) =>
    [...new Set(tables.map((one) => one.dataset[side]))].indexOf(table.dataset[side]);
  return tables.flatMap((table) => {
    const heads = table.tHead.rows[1].cells;
    const [top, left] = ["down", "across"].map((side) => placeOf(table, side) * heads.length);
    return [...table.tBodies[0].rows].flatMap((line, y) =>
      [...line.querySelectorAll("td")].map((cell, x) => {
        const ids = [Number(table.dataset.down) + y, Number(table.dataset.across) + x];
        const key = `${Math.min(...ids)}.${Math.max(...ids)}`;
        const headings = [line.querySelector("[scope=row]"), heads[x]];
        return { key, cell, table, headings, row: top + y, column: left + x };
      }),
    );
  });
}

/** Scrolls a list, and nothing around it, until one of its parts is in view. */
function reveal(part) {
  const list = part.parentElement;
  const [inner, outer] = [part, list].map((one) => one.getBoundingClientRect());
  const shift = (from, to, covered = 0) =>
    Math.min(inner[from] - outer[from], Math.max(0, inner[to] - outer[to] + covered));
  const sign = Number.parseFloat(getComputedStyle(list).scrollPaddingBottom) || 0;
  list.scrollBy(shift("left", "right"), shift("top", "bottom", sign));
}

export function watchBoxes(page, send, signal) {
  let boxes = [];
  // The key of the box that Tab comes to, and of the one under the mouse.
  let current = null;
  let hovered = null;
  // The block that an arrow key has turned to, until Python's frames have caught up with that.
  let turnedTo = null;
  let hadFocus = false;
  // The clues and the block that have been scrolled to, each with the height that its list had.
  let revealed = new Map();
  const introduced = new WeakSet();
  const boxAt = (key) => boxes.find((box) => box.key === key);
  const keyOf = (target) => target.closest?.(BOX)?.dataset.value ?? null;

  function light() {
    const at = boxAt(hovered ?? keyOf(document.activeElement));
    for (const one of page.querySelectorAll(".stair-crossing")) one.classList.remove("stair-crossing");
    for (const { cell, headings, row, column } of at ? boxes : []) {
      if (row === at.row) for (const one of [cell, headings[0]]) one.classList.add("stair-crossing");
      if (column === at.column) for (const one of [cell, headings[1]]) one.classList.add("stair-crossing");
    }
  }

  function showOnly(holder, block) {
    for (const table of holder.querySelectorAll("[data-block]"))
      table.classList.toggle("stair-shown", table.dataset.block === block);
  }

  function makeCurrent(box) {
    boxAt(current)?.cell.firstChild.setAttribute("tabindex", "-1");
    current = box.key;
    box.cell.firstChild.tabIndex = 0;
  }

  function goTo(box) {
    if (!box) return;
    if (!isVisible(box.table)) {
      turnedTo = box.table.dataset.block;
      showOnly(page, turnedTo);
      send("block", turnedTo);
    }
    hovered = null;
    box.cell.firstChild.focus();
  }

  /** Puts the buttons into a frame that is about to be drawn. */
  function prepare(fresh) {
    hadFocus = page.contains(document.activeElement) && keyOf(document.activeElement) !== null;
    const room = fresh.querySelector("[data-boxes]");
    if (!room || room.querySelector(".stair-shown").dataset.block === turnedTo) turnedTo = null;
    if (turnedTo) showOnly(room, turnedTo);
    for (const { key, cell, headings } of room ? boxesIn(room) : []) {
      const button = Object.assign(cell.ownerDocument.createElement("button"), { type: "button" });
      Object.assign(button.dataset, { do: room.dataset.boxes, value: key });
      const names = headings.map((one) => one.textContent).join(", ");
      button.setAttribute("aria-label", `${names}: ${cell.textContent || room.dataset.blank}`);
      button.tabIndex = key === current ? 0 : -1;
      cell.replaceChildren(button);
    }
  }

  /** Keeps the tab stop on a box that shows, and brings into view whatever the frame newly points at. */
  function drawn() {
    const room = page.querySelector("[data-boxes]");
    boxes = room ? boxesIn(room) : [];
    const nowRevealed = new Map();
    for (const part of page.querySelectorAll(NEW_CLUES)) {
      if (!introduced.has(part)) reveal(part);
      introduced.add(part);
    }
    for (const part of page.querySelectorAll(POINTED_AT)) {
      // A list that a hint has made shorter may have lost it.
      const height = part.parentElement.clientHeight;
      if (revealed.get(part) !== height) reveal(part);
      nowRevealed.set(part, height);
    }
    revealed = nowRevealed;
    if (!room) return;
    const pointed = boxes.find(({ cell, table }) => cell.matches(".stair-fresh") && isVisible(table));
    if (!(boxAt(current) && isVisible(boxAt(current).table))) {
      makeCurrent(pointed ?? boxes.find(({ table }) => isVisible(table)) ?? boxes[0]);
      if (hadFocus) boxAt(current).cell.firstChild.focus({ preventScroll: true });
    }
    light();
  }

  /** Acts on a key if it is one of the grid's, and says whether it was. */
  function pressKey(event) {
    const key = event.key?.toLowerCase();
    const box = boxAt(keyOf(event.target));
    const isShortcut = event.ctrlKey || event.metaKey;
    if (!boxes.length || event.altKey || page.querySelector(".dialog")) return false;
    const line = boxes.filter(({ row }) => row === box?.row);
    if (isShortcut) {
      if (key !== "z" || event.shiftKey) return false;
      // JupyterLab would undo something of its own.
      event.stopPropagation();
      send("undo");
    } else if (!box) {
      return false;
    } else if (event.key in ARROWS) {
      const [down, across] = ARROWS[event.key];
      goTo(boxes.find(({ row, column }) => row === box.row + down && column === box.column + across));
    } else if (key === "home" || key === "end") {
      goTo(line.at(key === "home" ? 0 : -1));
    } else if (key in MARKS || key in COMMANDS) {
      turnedTo = null;
      if (!event.repeat) send(MARKS[key] ?? COMMANDS[key], box.key);
    } else {
      // Space presses the box, even where it is otherwise a clicker's.
      return key === " ";
    }
    event.preventDefault();
    return true;
  }

  const listen = (type, act) =>
    page.addEventListener(type, (event) => boxes.length && act(event), { signal });
  listen("focusin", ({ target }) => {
    if (keyOf(target)) makeCurrent(boxAt(keyOf(target)));
    light();
  });
  listen("focusout", light);
  // A press on a label leaves the keys with the box that had them.
  listen("mousedown", (event) => {
    const isOnALabel = event.target.closest(".solver-board") && !event.target.closest("button");
    if (isOnALabel && keyOf(document.activeElement)) event.preventDefault();
  });
  listen("click", () => {
    turnedTo = null;
  });
  for (const type of ["pointerover", "pointerleave"]) {
    listen(type, ({ target, pointerType }) => {
      hovered = pointerType === "mouse" ? keyOf(target) : null;
      light();
    });
  }
  return { prepare, drawn, pressKey };
}
