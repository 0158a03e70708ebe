// What is wrong with the layout of the screen on show. Student.layout_faults runs this in the page.
() => {
  const faults = [];
  const page = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const name = (one) => `${one.className} "${one.innerText.slice(0, 20).replaceAll("\n", " ")}"`;
  for (const animation of document.getAnimations()) animation.finish();

  if (page.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (innerWidth >= 1024 && !all(".home:not(.home-choice)").length && page.scrollHeight > innerHeight)
    faults.push("the page scrolls");
  for (const one of all(
    ".stage, .groups:not(.side *, .bench *), .tile, .actions, .venn, .rings .hand, .ikyd header",
  )) {
    if (one.scrollHeight > one.clientHeight + 1) {
      faults.push(`${name(one)} is ${one.scrollHeight - one.clientHeight}px too tall`);
    }
    if (one.scrollWidth > one.clientWidth + 1) faults.push(`${name(one)} is too wide`);
  }
  for (const list of all(".activities, .home-strands")) {
    const rows = Map.groupBy(list.children, (tile) => tile.offsetTop);
    const mayStack = list.children.length === 1 || innerWidth < 640;
    for (const [tile, next] of mayStack ? [] : rows.values()) {
      if (!next) faults.push(`${name(tile)} is alone on its row`);
    }
  }
  // The gradebook packs its rows closer for a mouse, and so does a logic grid where it is not on a phone.
  const isFine = matchMedia("(pointer: fine)").matches;
  const packed = [".grid *"];
  if (isFine) packed.push(".gradebook tbody *");
  if (isFine && innerWidth > 600) packed.push(".solver *");
  // A phone has room for six boxes across, and no more.
  packed.push(".stair-block:has(td:nth-of-type(7)) *");
  for (const one of all(`.ikyd :is(button, a, input, select, summary):not(${packed})`)) {
    const { width, height } = one.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) faults.push(`${name(one)} is too small to tap`);
  }
  // Nobody scrolls a projector's boxes, other than a list of cards to search or of folded rules.
  const isClipped = (one) => {
    if (one.closest(".offers.many, .groups:has(details), textarea")) return false;
    const box = one.getBoundingClientRect();
    if (box.width <= 1) return false;
    for (let holder = one; !holder.matches(".screen"); holder = holder.parentElement) {
      if (getComputedStyle(holder).overflow === "visible") continue;
      if (holder === one && one.scrollWidth > one.clientWidth + 1) return true;
      const { left, top, right, bottom } = holder.getBoundingClientRect();
      if (Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) > 2) return true;
    }
    return false;
  };
  const isNamedInText = (card) => {
    const [itsName] = card.alt.split(": ");
    const isSetAsText = (wrapper) => {
      const { content, display, fontSize } = getComputedStyle(wrapper, "::after");
      const says = itsName.split(" ").every((word) => content.includes(word));
      return content !== "none" && display !== "none" && says && Number.parseFloat(fontSize) >= 19.9;
    };
    if ([card.parentElement, card.parentElement.parentElement].some(isSetAsText)) return true;
    return Boolean(card.closest("li:not(.clue), button, figure")?.innerText.includes(itsName));
  };
  // The print is measured in the picture itself. A card in a color's pattern shows what it is without its name.
  const smallestPrint = (card) => {
    const [kind, data] = card.src.split(/,(.*)/s);
    const source = kind.endsWith("base64") ? atob(data) : decodeURIComponent(data);
    const picture = new DOMParser().parseFromString(source, "image/svg+xml");
    if (picture.querySelector("#m")) return Number.POSITIVE_INFINITY;
    const sizes = [...picture.querySelectorAll("text")].map((text) => Number(text.getAttribute("font-size")));
    return (Math.min(...sizes) * card.height) / 168;
  };
  // On a projector, a lesson's words must carry to the back of the room. But a grid and its clues must fit.
  const fitted = ".stair-room *, .solver-clues *, .stair-clues.crowded *, .stair-solved .stair-world *";
  for (const one of innerWidth >= 1280
    ? all(`.lesson.whole-class :not(.unseen, .unseen *, .credit, ${fitted})`)
    : []) {
    const hasWords = [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (hasWords && Number.parseFloat(getComputedStyle(one).fontSize) < 19.9)
      faults.push(`${name(one)} is under 20px`);
    if (hasWords && isClipped(one)) faults.push(`${name(one)} is clipped`);
    if (!one.matches("img.card")) continue;
    if (isClipped(one)) faults.push(`the card "${one.alt}" is clipped`);
    if (one.closest(".evidence, .example") || isNamedInText(one)) continue;
    if (one.closest(".tray") && one.height <= 112) faults.push("a clue is small");
    if (smallestPrint(one) < 19.9) faults.push(`the name on the card "${one.alt}" is under 20px`);
  }
  // A thing's picture must be in its own region by the curves as drawn, and clear of every other thing.
  const things = all(".felt:not([inert]) .venn .thing, .table .venn .thing");
  const inRing = (ring, x, y) => {
    const { left, top, right, bottom, width, height } = ring.getBoundingClientRect();
    const radius = Math.min(Number.parseFloat(getComputedStyle(ring).borderRadius), width / 2, height / 2);
    const past = (low, at, high) => Math.max(low + radius - at, 0, at - high + radius);
    return Math.hypot(past(left, x, right), past(top, y, bottom)) <= radius;
  };
  for (const one of things) {
    const box = one.getBoundingClientRect();
    for (const [across, down] of [0.25, 0.75].flatMap((x) => [0.15, 0.85].map((y) => [x, y]))) {
      const rings = all(".ring").filter((ring) =>
        inRing(ring, box.x + box.width * across, box.y + box.height * down),
      );
      const region = rings.reduce((sum, ring) => sum + Number(ring.dataset.ring), 0);
      if (String(region) !== one.closest(".region").dataset.value) faults.push(`${name(one)} strays`);
    }
    for (const other of things) {
      const { left, top, right, bottom } = other.getBoundingClientRect();
      const overlaps =
        left + 1 < box.right && box.left + 1 < right && top + 1 < box.bottom && box.top + 1 < bottom;
      if (other !== one && overlaps) faults.push(`${name(one)} is covered`);
    }
  }
  return faults;
};
