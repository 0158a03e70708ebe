// This watches each press, in the page. `pressFaults()` then says what went wrong between it and its reply.
(() => {
  const CONTROLS = "button, a[href], summary, input, select, textarea";
  // Whatever is read aloud counts as words to the student, so a reply can't escape by lacking its mark.
  const WORDS = "[data-read], [data-reply], .notice, [role=alert], [data-focus=heading]";
  const REPLIES = "[data-reply], .notice, [data-focus=heading]";
  const text = (one) => one.textContent.replace(/\s+/g, " ").trim();
  const name = (one) => `“${(text(one) || one.ariaLabel || one.dataset.do || one.tagName).slice(0, 50)}”`;
  const identity = ({ dataset }) => JSON.stringify([dataset.do, dataset.input, dataset.value, dataset.key]);
  const live = (root, selector) =>
    [...root.querySelectorAll(selector)].filter(
      (one) =>
        one.checkVisibility() &&
        !one.closest("[inert], .echo, .unseen") &&
        one.closest(".ikyd.window") === root,
    );
  const shows = (one, y) => {
    const { left, width } = one.getClientRects()[0];
    const front = document.elementFromPoint(left + width / 2, y);
    return one.contains(front) || Boolean(front?.closest("[data-venn]")?.contains(one));
  };
  const topShows = (one) => shows(one, one.getBoundingClientRect().top + 6);
  const allShows = (one) => topShows(one) && shows(one, one.getBoundingClientRect().bottom - 6);
  const AWAITED = "[data-key=go], .actions .primary, .actions .say, .dialog .primary, [data-awaited]";
  let press = null;

  function finishAnimations() {
    for (const animation of document.getAnimations()) {
      // A spinner never ends, and can't be finished.
      if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
  }

  /** Says whether something lies over a point of `one`, apart from what is meant to float over a page. */
  function isCoveredAt(one, x, y) {
    const [front, ...behind] = document.elementsFromPoint(x, y);
    if (!behind.includes(one) || one.contains(front) || front.closest(".echo, .floating, .veil, .peek"))
      return false;
    for (let part = front; part && !part.contains(one); part = part.parentElement) {
      if (["sticky", "fixed"].includes(getComputedStyle(part).position)) return false;
    }
    return !front.contains(one);
  }

  /** Returns the controls whose middles are covered, and the sentences of which a line is. */
  function covered(root) {
    const controls = live(root, CONTROLS).filter((one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      return !one.closest("[data-venn]") && isCoveredAt(one, x + width / 2, y + height / 2);
    });
    const sentences = live(root, WORDS).filter((one) => {
      const nodes = document.createTreeWalker(one, NodeFilter.SHOW_TEXT);
      const range = document.createRange();
      while (nodes.nextNode()) {
        if (!nodes.currentNode.data.trim() || nodes.currentNode.parentElement.closest(".unseen")) continue;
        range.selectNode(nodes.currentNode);
        for (const { left, right, y, height } of range.getClientRects()) {
          if ([left + 3, right - 3].some((x) => isCoveredAt(one, x, y + height / 2))) return true;
        }
      }
      return false;
    });
    return [...controls, ...sentences];
  }

  function note({ target, type, key }) {
    const root = target.closest?.(".ikyd.window") ?? document.querySelector(".ikyd.window");
    // The console and the maker are a teacher's forms, which are not held to this.
    if (!root || root.querySelector(".console") || (type === "keydown" && key === "Tab")) return;
    const control = target.closest(CONTROLS);
    // To save time, a walk ticks boxes in blocks that a phone isn't showing. No finger is on those.
    if (control && !control.checkVisibility({ visibilityProperty: true })) return;
    finishAnimations();
    press = {
      root,
      control,
      identity: control && identity(control),
      name: control ? name(control) : "a key",
      box: control?.getBoundingClientRect(),
      showed: control && topShows(control),
      hadFocus: root.contains(document.activeElement),
      turn: root.dataset.turn,
      long: root.querySelector("[data-long]"),
      // Among a notebook's other cells, only its reader's scrolling decides how much of a widget shows.
      isCutOff:
        document.querySelectorAll(".jp-MarkdownCell, .ikyd.window").length > 1 &&
        !live(root, AWAITED).every(allShows),
      words: new Set(live(root, WORDS).map(text)),
    };
  }
  for (const type of ["click", "input", "keydown"]) window.addEventListener(type, note, { capture: true });

  /** Scrolls to a control only if it is out of sight, as a person would. */
  window.reach = (control) => {
    if (!allShows(control)) control.scrollIntoView({ block: "center", inline: "nearest" });
    control.focus({ preventScroll: true });
  };

  window.pressFaults = () => {
    if (!press) return [];
    // A press in an inset may open a dialog of the page round it.
    const outer = press.root.closest("[inert]")?.closest(".ikyd.window");
    const { box, words } = press;
    const root = outer ?? press.root;
    const faults = [];
    finishAnimations();
    const isNewStep = Boolean(outer) || root.dataset.turn !== press.turn;
    const echo = root.querySelector(".echo");

    const isSame = (one) => identity(one) === press.identity;
    const control = [press.control, ...live(root, CONTROLS)].find((one) => one?.isConnected && isSame(one));
    if (control?.checkVisibility({ visibilityProperty: true }) && !isNewStep) {
      // A button's words may change its width, so long as the finger is still on it.
      const now = control.getBoundingClientRect();
      const across = Math.min(
        Math.abs(now.left - box.left),
        Math.abs(now.right - box.right),
        Math.abs(now.left + now.right - box.left - box.right) / 2,
      );
      const down = now.top - box.top;
      if (across > 2 || Math.abs(down) > 2)
        faults.push(`it moved ${Math.round(across)}px across and ${Math.round(down)}px down`);
      else if (press.showed && !control.closest("[inert]") && !topShows(control))
        faults.push("it is covered");
    }

    // A new step may be longer than the window. Its heading must begin in view, and its replies be all in view.
    const news = isNewStep ? live(root, REPLIES) : live(root, WORDS).filter((one) => !words.has(text(one)));
    for (const one of news.filter(text)) {
      // A reader who comes back from a dialog to a long page is left where they were.
      if (press.long?.contains(one) && one.matches("[data-focus=heading]")) continue;
      const isEchoed = echo && text(echo).includes(text(one)) && allShows(echo);
      const isSeen = one.matches(".prose") ? topShows(one) : allShows(one);
      if (!isSeen && !isEchoed) faults.push(`${name(one)} is out of view`);
    }
    for (const one of covered(root)) faults.push(`something lies over ${name(one)}`);
    for (const button of press.isCutOff && !isNewStep ? [] : live(root, AWAITED)) {
      if (!allShows(button)) faults.push(`the button ${name(button)} is out of view`);
    }

    // A new step gives the focus to its heading, from which a screen reader reads on.
    const focus = document.activeElement;
    const isOnAControl = root.contains(focus) && focus.matches(`${CONTROLS}, [data-focus], [data-key=go]`);
    if (press.hadFocus && !isOnAControl) faults.push(`the focus fell to <${focus.localName}>`);

    const said = faults.map((fault) => `After ${press.name}, ${fault}.`);
    press = null;
    return said;
  };
})();
