// A keypad edits its field at the caret, just as typing would. A finger never focuses the field by it, as
// that would bring up a phone's own keyboard.

const KEY = "[data-keypad] :is([data-insert], [data-erase])";

/** Returns how much Delete takes from before the caret: all that one key puts in, or else one character. */
function lengthOfLast(before, pad) {
  const inserts = [...pad.querySelectorAll("[data-insert]")].map((key) => key.dataset.insert);
  const lengths = inserts.filter((text) => before.endsWith(text)).map((text) => text.length);
  return Math.max([...before].at(-1)?.length ?? 0, ...lengths);
}

export function watchKeypads(page, signal) {
  // Any other field has its caret at the start, though the student would go on from the end.
  const hasCaret = new WeakSet();

  function press(event) {
    const key = event.target.closest(KEY);
    if (!key) return;
    const pad = key.closest("[data-keypad]");
    const field = pad.querySelector("input, textarea");
    const { value } = field;
    const { insert = "", erase } = key.dataset;
    let [start, end] = hasCaret.has(field)
      ? [field.selectionStart, field.selectionEnd]
      : [value.length, value.length];
    if (erase === "all") [start, end] = [0, value.length];
    else if (erase && start === end) start -= lengthOfLast(value.slice(0, start), pad);
    if (value.length - (end - start) + insert.length > field.maxLength) return;
    hasCaret.add(field);
    field.setRangeText(insert, start, end, "end");
    if (field.selectionEnd === field.value.length) field.scrollLeft = field.scrollWidth;
    if (event.pointerType === "mouse" && matchMedia("(pointer: fine)").matches)
      field.focus({ preventScroll: true });
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  page.addEventListener("click", press, { signal });
  page.addEventListener("focusin", ({ target }) => hasCaret.add(target), { signal });
  // A field that has the focus keeps it, and so its caret stays on show.
  page.addEventListener("mousedown", (event) => event.target.closest(KEY) && event.preventDefault(), {
    signal,
  });
}
