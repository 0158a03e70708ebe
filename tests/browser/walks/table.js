// What is wrong with a game's table. `table_faults` runs this in the page, at each screen of a walk.
() => {
  const screen = document.querySelector(".screen.game:has(> .felt)");
  if (!screen) return [];
  const faults = [];
  const all = (selector) => [...screen.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const name = (one) => `${one.className || one.localName} "${one.textContent.trim().slice(0, 20)}"`;
  const sizeOf = (one) => Number.parseFloat(getComputedStyle(one).fontSize);

  // On a projector, every name must carry to the back of the room.
  if (screen.matches(".whole-class") && innerWidth >= 1280) {
    const read = ":is(.seats, .board, .playing .stage, .counter, .side, .moves)";
    for (const one of all(`${read} :not(.unseen, .unseen *, .symbols *, .order, .blank)`)) {
      const hasWords = [...one.childNodes].some(
        (node) => node.nodeType === Node.TEXT_NODE && node.data.trim(),
      );
      if (hasWords && sizeOf(one) < 19.9) faults.push(`${name(one)} is under 20px`);
    }
    for (const card of all(":is(.board, .hand) img.card")) {
      if (!card.closest(".with-name")?.querySelector(".large-name").checkVisibility())
        faults.push(`${card.alt} has only its own small print`);
    }
  }
  const boxOf = (one) => one.getBoundingClientRect();
  const isWithin = (one, top, bottom) => boxOf(one).top >= top - 1 && boxOf(one).bottom <= bottom + 1;
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
  for (const button of all(".felt > .actions .button")) {
    const { left, right } = boxOf(button);
    const spills = (part) => boxOf(part).left < left - 1 || boxOf(part).right > right + 1;
    if ([...button.children].some((part) => boxOf(part).width > 1 && spills(part)))
      faults.push(`${name(button)} is too narrow for its words`);
  }
  for (const tick of all(".tile .tick")) {
    if (
      [...tick.parentElement.querySelectorAll(".symbols *")].some((one) => overlap(boxOf(one), boxOf(tick)))
    )
      faults.push(`the tick lies on the picture of ${name(tick.parentElement)}`);
  }
  for (const list of all(".dialog .how")) {
    if (list.scrollHeight > list.clientHeight + 1) faults.push("some of How to play is out of sight");
  }
  for (const list of all(".dialog .moves:has(.suspect)")) {
    if (!all(".suspect").some((one) => isWithin(one, boxOf(list).top, boxOf(list).bottom)))
      faults.push("the entry that may be wrong is out of sight");
  }
  for (const one of all(".rings:not(.playing) .felt:not([inert]) :is(.venn, .next-entry)")) {
    const floor = innerWidth > 820 ? innerHeight : Math.min(innerHeight, boxOf(all(".actions")[0]).top);
    if (!isWithin(one, 0, floor)) faults.push(`${name(one)} is out of view`);
  }
  if (!screen.matches(".playing") || screen.querySelector(".dialog")) return faults;

  // A player never scrolls the page to play, and finds each part where it was on the turn before.
  const hasEnded = screen.matches(".crowded:is([data-stage=guess], [data-stage=over])");
  if (document.documentElement.scrollHeight > innerHeight && !hasEnded) faults.push("the page scrolls");
  for (const one of all(".words-room, .stage > .hand:not(.pile)")) {
    if (one.scrollHeight > one.clientHeight + 1) faults.push(`${name(one)} is cut off`);
  }
  for (const one of all(".words-room > .notice:not(.belief)")) {
    if (boxOf(one).top < boxOf(one.parentElement).top - 1) faults.push(`${name(one)} lies over the board`);
  }
  for (const one of all(".actions .button, .counter .button")) {
    const { left, right, bottom } = one.getBoundingClientRect();
    if (left < 0 || right > innerWidth || bottom > innerHeight) faults.push(`${name(one)} is out of view`);
  }
  const { stage } = screen.dataset;
  if (!["opening", "pick", "guess", "over"].includes(stage)) {
    const places = {
      "the board": screen.querySelector(".board").getBoundingClientRect(),
      "the words": screen.querySelector(".words-room").getBoundingClientRect().top,
      "the hand": stage === "verdict" ? undefined : all(".stage > .hand")[0]?.getBoundingClientRect().top,
      "the buttons": screen.querySelector(".felt > .actions").getBoundingClientRect().bottom,
    };
    window.placesAtTable ??= {};
    for (const [part, place] of Object.entries(places).filter(([, one]) => one !== undefined)) {
      const key = [
        part,
        innerWidth,
        screen.matches(".whole-class"),
        screen.querySelector(".felt").className,
      ].join();
      const [before, now] = [window.placesAtTable[key], JSON.stringify(place)];
      if (before && before !== now) faults.push(`${part} moved from ${before} to ${now}`);
      window.placesAtTable[key] = now;
    }
  }

  const waits = screen.querySelector("[data-do=step]:not([data-auto])") !== null;
  if (waits !== screen.querySelector(".stage").innerText.includes("Press Next"))
    faults.push("the words and the button disagree about Next");
  return faults;
};
