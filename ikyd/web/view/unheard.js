// Text that was typed into a dead connection is sent again once it is back, even after a reload.

const KEY = "ikyd-unheard";

export function watchTyping(page, resend) {
  function storage(use) {
    // A kiosk keeps nothing of a visitor's.
    if (page.closest("[data-kiosk]") || page.querySelector("[data-kiosk]")) return null;
    try {
      return use(sessionStorage);
    } catch {
      return null; // A browser may refuse to store anything.
    }
  }

  const question = () => page.querySelector("[data-focus=heading]")?.textContent;
  // At a shared device, the next child must not be given the last one's text.
  // A nickname is not enough, since a child of another class may have the same one.
  const writer = () => page.querySelector(".nickname")?.dataset.student;
  let last = null;
  return {
    typed(field) {
      const { input, prefix } = field.dataset;
      storage((kept) => kept.removeItem(KEY));
      if (field.matches("textarea, [type=text]"))
        last = { input, prefix, value: field.value, at: question(), by: writer() };
    },
    lost() {
      if (last) storage((kept) => kept.setItem(KEY, JSON.stringify(last)));
    },
    drawn(isAnswered) {
      if (isAnswered) last = null;
      const text = JSON.parse(storage((kept) => kept.getItem(KEY)));
      if (!text || !question()) return;
      storage((kept) => kept.removeItem(KEY));
      const fields = [...page.querySelectorAll(`[data-input="${text.input}"]`)];
      const field = fields.find((one) => one.dataset.prefix === text.prefix);
      if (field && text.at === question() && text.by === writer())
        resend(Object.assign(field, { value: text.value }));
    },
  };
}
