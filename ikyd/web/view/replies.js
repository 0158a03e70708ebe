// A reply is always in view. A new step is scrolled to. Within a step, scrolling would move what was pressed,
// so a reply that is out of sight is echoed above the buttons.

import { showNewStep } from "./arriving.js";
import { bringTo } from "./steadying.js";

const REPLIES = "[data-reply], .stage .notice";
const GAP = 6;
const wordsOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

/** Says whether both ends of an element show, with nothing in front of them. */
function isInView(element) {
  const { left, width, top, bottom } = element.getBoundingClientRect();
  return [top + GAP, bottom - GAP].every((y) => {
    const inFront = document.elementsFromPoint(left + width / 2, y).find((one) => !one.closest(".echo"));
    return inFront && element.contains(inFront);
  });
}

/** A [data-pointed] may name the parts of it that matter. Then nothing moves while those are in view. */
function bringIntoView(pointed) {
  if (!pointed.dataset.pointed) {
    if (!isInView(pointed)) bringTo(pointed, "center");
    return;
  }
  const parts = [...pointed.querySelectorAll(pointed.dataset.pointed)].filter((one) => one.offsetParent);
  if (parts.every(isInView)) return;
  for (const one of [pointed, ...parts]) one.scrollIntoView({ block: "nearest" });
}

export function makeReplies(root, page, signal) {
  let echo = null;
  let echoed = [];
  const replies = () =>
    [...page.querySelectorAll(REPLIES)].filter(
      (one) => !one.closest("[inert]") && one.getClientRects().length && wordsOf(one),
    );

  function hush() {
    echo?.remove();
    echoed = [];
  }

  /** Puts the echo above the buttons, or above what was pressed if it would cover that. */
  function place(pressed) {
    const frame = root.getBoundingClientRect();
    const buttons = page.querySelector("[data-key=actions]")?.getBoundingClientRect();
    let bottom = Math.min(innerHeight, frame.bottom, buttons?.top > 0 ? buttons.top : innerHeight) - GAP;
    echo.style.maxWidth = `min(36em, ${frame.width - 2 * GAP}px)`;
    // JupyterLab's cells give `position: fixed` an origin of their own, so it is measured.
    const { x, y, width, height } = echo.getBoundingClientRect();
    const finger = pressed?.getBoundingClientRect();
    if (finger && finger.top < bottom && finger.bottom > bottom - height) {
      bottom = Math.max(finger.top - GAP, height);
    }
    echo.style.translate = `${frame.left + (frame.width - width) / 2 - x}px ${bottom - height - y}px`;
  }

  function show(hidden, pressed) {
    echoed = hidden;
    echo = Object.assign(document.createElement("div"), { className: "echo", onclick: hush });
    // A screen reader has been told already.
    echo.setAttribute("aria-hidden", "true");
    for (const reply of hidden) {
      const line = echo.appendChild(document.createElement("p"));
      line.append(...reply.cloneNode(true).childNodes);
    }
    root.append(echo);
    place(pressed);
  }

  /** Notes the replies on show. It returns a function to call once a frame has been drawn over them. */
  function note() {
    const old = new Set(replies().map(wordsOf));
    return ({ announcement, pressed, isAnswer, isNewStep }) => {
      // The same words are news again when a press has just asked for them again.
      const isNews = (words) => isNewStep || !old.has(words) || (isAnswer && announcement.includes(words));
      const news = replies().filter((one) => isNews(wordsOf(one)));
      if (isAnswer || isNewStep || news.length || !echoed.every((one) => one.isConnected)) hush();
      if (isNewStep) showNewStep(root, page, news);
      // A button that sticks to the window stays under the finger, so what its reply points at can be fetched.
      const bar = pressed?.closest("[data-key=actions]");
      const pointed = page.querySelector("[data-pointed]");
      if (isAnswer && bar && pointed && getComputedStyle(bar).position === "sticky") bringIntoView(pointed);
      const hidden = news.filter((one) => !isInView(one));
      if (hidden.length) show(hidden, pressed);
    };
  }

  const hushIfSeen = () => echoed.length && echoed.every(isInView) && hush();
  window.addEventListener("scroll", hushIfSeen, { signal, capture: true, passive: true });
  window.addEventListener("resize", hush, { signal });
  return note;
}
