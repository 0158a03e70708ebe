// The view shows the frames that Python draws, and sends back what the user presses. It decides nothing.

import { makePlaceKeeper } from "./arriving.js";
import { isInSight, keepOutOfInsets, makeInsets } from "./booklets/insets.js";
import { makeBookmark, watchLinks } from "./booklets/reading.js";
import { watchBoxes } from "./boxes.js";
import { watchCells } from "./cells.js";
import { watchCopying } from "./copying.js";
import { fitBoards, watchMore } from "./fitting.js";
import { watchBack } from "./history.js";
import { watchHolds } from "./holding.js";
import { isFramed, mayFocus, mayScroll, placeBanner } from "./host/framing.js";
import { saveFile } from "./host/saving.js";
import { pressHotkey } from "./hotkeys.js";
import { watchKeypads } from "./keypad.js";
import { watchEnlarging } from "./magnifying.js";
import { patch } from "./patch.js";
import { makeReplies } from "./replies.js";
import { watchTab } from "./returning.js";
import { makeReader } from "./speech.js";
import { makeSteadier } from "./steadying.js";
import { watchIdleness } from "./unattended.js";
import { watchTyping } from "./unheard.js";
import { watchUploads } from "./uploading.js";
import { flyMisplaced, regionAt, watchDrags } from "./venn.js";

const CLICKER = {
  PageDown: "forward",
  ArrowRight: "forward",
  ArrowDown: "forward",
  " ": "forward",
  PageUp: "back",
  ArrowLeft: "back",
  ArrowUp: "back",
};

function element(tag, className, parent) {
  const made = Object.assign(document.createElement(tag), { className });
  parent?.append(made);
  return made;
}

/**
 * Draws in `el` until `signal` aborts. `post` carries a request and its buffers to the Presenter.
 * `isWholePage` is false in a notebook or an inset, where the keyboard is ours only while we have the focus.
 */
export function mount(el, { post, isWholePage, signal }) {
  const root = element("div", "ikyd window tex2jax_ignore mathjax_ignore", el);
  // Without this, a click on anything but a control would give the keys to the notebook's cell.
  if (!isWholePage) root.tabIndex = -1;
  const page = keepOutOfInsets(element("div", "", root));
  const isInset = "inset" in el.dataset;
  const insets = makeInsets(page, post, mount, signal);
  const bookmark = makeBookmark(root, page, signal);
  const live = element("div", "unseen", root);
  live.setAttribute("role", "status");
  const reader = makeReader(page);
  const holdStill = makeSteadier(root, page, signal);
  const keepPlace = makePlaceKeeper(root, page);
  const noteReplies = makeReplies(root, page, signal);
  const pictures = new Map();
  const restartIdleness = watchIdleness(page, send, signal);
  const partTaken = watchUploads(page, send, warn, signal);
  const offerEnlarging = watchEnlarging(root, signal);
  const boxes = watchBoxes(page, send, signal);
  const cells = watchCells(page, send, signal);
  const typing = watchTyping(page, onInput);
  // A served notebook may hold several screens, which come in any order. Then none of them steers the page.
  const isAlone = () =>
    isWholePage && document.querySelectorAll(".ikyd.window:not([data-inset] *)").length === 1;
  const markHistory = watchBack(page, send, () => isAlone() && !isFramed, signal);
  const keepTab = watchTab(page, send);
  let usesTab = false;
  let shown = null;
  let words = {};
  let banner = null;
  let pressedOn = null;
  let pause = null;
  let asked = null;

  function warn(text, label, onPress) {
    banner?.remove();
    banner = element("div", "banner", root);
    banner.setAttribute("role", "alert");
    element("span", "", banner).textContent = text;
    if (isFramed) placeBanner(root, banner);
    if (!label) return;
    const button = element("button", "button primary", banner);
    button.textContent = label;
    button.addEventListener("click", onPress ?? (() => banner.remove()));
  }

  function send(action, value = "", buffers = []) {
    asked = Math.random().toString(36).slice(2);
    root.setAttribute("aria-busy", "true");
    post({ do: action, value, turn: shown?.turn ?? "", id: asked }, buffers);
  }

  function tellOfConnection(state) {
    const { mending, elsewhere, here } = words;
    // A press that can't be heard must not seem to count.
    page.inert = state !== null;
    if (state === "lost") typing.lost();
    if (state === "elsewhere") warn(elsewhere, here, () => location.reload());
    else if (state === "lost") warn(mending);
    else banner?.remove();
    if (state !== null) root.removeAttribute("aria-busy");
    else insets.askAgain();
  }

  function receive(message, buffers) {
    if (message.inset) insets.receive(message, buffers);
    if (message.frame) draw(message.frame);
    if (message.save) saveFile(message.save, buffers[0]);
    if ("taken" in message || message.frame?.trouble) partTaken(message.taken);
  }

  function moveOn(frame) {
    reader.stop();
    if (!frame.focus) return;
    page
      .querySelector(`[data-focus="${frame.focus}"], [data-key="${frame.focus}"]`)
      ?.focus({ preventScroll: true });
  }

  /** A computer player moves after a pause in which the last move can be seen, or heard out. */
  function pressByItself() {
    clearTimeout(pause);
    const button = [...page.querySelectorAll("[data-auto]")].find(
      (one) => !one.closest("[data-kiosk] > [inert]"),
    );
    if (!button || (isInset && root.closest("[inert]"))) return;
    const press = () => (reader.isReading() ? pressByItself() : send(button.dataset.do));
    pause = setTimeout(press, Number(button.dataset.auto));
  }

  function draw(frame) {
    words = frame.words;
    banner?.remove();
    if (frame.is_wiped) pictures.clear();
    for (const [key, address] of Object.entries(frame.pictures)) pictures.set(key, address);
    const fresh = document.createElement("template");
    fresh.innerHTML = frame.html;
    let lacksPictures = false;
    for (const image of fresh.content.querySelectorAll("[data-picture]")) {
      const parts = image.dataset.picture.split(" ").map((key) => pictures.get(key));
      if (parts.every(Boolean)) image.src = parts.join("");
      else lacksPictures = true;
    }
    // A computer player's move must not fetch back a reader who has scrolled on.
    const isLeft = (isInset || "amongOthers" in root.dataset) && !isInSight(root);
    const hadFocus = mayFocus() && !isLeft && (isAlone() || root.contains(document.activeElement));
    const lists = () => [...page.querySelectorAll("[data-scroll=end]")];
    const lengthOf = (list) => list.dataset.length ?? list.children.length;
    const lengths = new Map(lists().map((list) => [list, lengthOf(list)]));
    const isNewStep = shown !== null && shown.turn !== frame.turn;
    // A seat's first screen is no step that the student took. Scrolling to it would skip a notebook's heading.
    const isOpening = shown === null || page.querySelector(".getting-ready") !== null;
    const showReplies = noteReplies();
    const pressed = holdStill(() => {
      boxes.prepare(fresh.content);
      keepPlace(() => patch(page, fresh.content));
      fitBoards(page);
      boxes.drawn();
    }, isNewStep);
    cells.drawn(isNewStep);
    for (const list of lists()) {
      if (lengthOf(list) !== lengths.get(list)) list.scrollTo(list.scrollWidth, list.scrollHeight);
    }
    insets.drawn();
    const isReadingOn = bookmark(isNewStep && hadFocus);
    if (isNewStep && hadFocus && !isReadingOn) moveOn(frame);
    if (!isOpening && hadFocus) {
      const isAnswer = frame.answered !== shown.answered;
      showReplies({
        announcement: frame.announcement,
        pressed,
        isAnswer,
        isNewStep: isNewStep && frame.focus !== "" && !isReadingOn && mayScroll(),
      });
    }
    flyMisplaced(page);
    offerEnlarging();
    reader.show();
    pressByItself();
    restartIdleness();
    markHistory();
    live.textContent = frame.spoken || frame.announcement;
    if (frame.trouble) warn(frame.trouble, frame.words.close);
    shown = frame;
    root.dataset.turn = frame.turn;
    root.dataset.serial = frame.serial;
    if (frame.answered === asked) root.removeAttribute("aria-busy");
    // A field that is still being changed is ahead of the frame.
    for (const field of root.hasAttribute("aria-busy") ? [] : page.querySelectorAll("[data-follows]"))
      if (field.value !== field.defaultValue) field.value = field.defaultValue;
    typing.drawn(frame.answered === asked);
    // A first frame may be drawn before its view is on the page, where `isAlone` would not count it.
    if (isWholePage) keepTab();
    // A second view, or a reloaded page, has missed the pictures that came earlier.
    if (lacksPictures) send("redraw");
    if (page.querySelector("[data-reload]")) location.reload();
  }

  function onClick(event) {
    // The room for the reply comes into view before the first key, so that nothing need move after it.
    if (event.target.matches(".rule-box input"))
      event.target.closest(".rule-box").scrollIntoView({ block: "nearest" });
    const button = event.target.closest("[data-do], [data-speak]");
    // The second half of a double click must not press whatever has just taken the first one's place.
    const moved = event.detail > 1 && pressedOn !== shown.turn;
    if (!button || moved) return;
    pressedOn = shown.turn;
    usesTab &&= !event.detail;
    // A finger or a mouse means the region under it. A key, which has no place, means its button's.
    const region = event.detail && button.closest("[data-venn]") && regionAt(event.clientX, event.clientY);
    if (button.dataset.do) send(button.dataset.do, region || button.dataset.value);
    else if (!reader.toggle()) warn(button.dataset.noVoice, shown.words.close);
  }

  function onInput(field) {
    const { input, prefix = "" } = field.dataset;
    if (!input) return;
    typing.typed(field);
    send(input, prefix + field.value);
  }

  function actionForKey({ key, target }) {
    if (key === "Escape") return [...page.querySelectorAll("[data-escape]")].at(-1)?.dataset.escape;
    if (key === "Enter") return target.dataset.enter;
    if (!page.querySelector("[data-clicker]")) return undefined;
    const isTyping = target.matches("input, textarea, select") && !key.startsWith("Page");
    return isTyping || (key === " " && usesTab && target.matches("button, summary"))
      ? undefined
      : CLICKER[key];
  }

  function onKey(event) {
    // On a projector nothing may have the focus, and the clicker must still work.
    const isOurs =
      event.target.closest?.(".ikyd.window") === root || (isAlone() && event.target === document.body);
    if (!isOurs) return;
    // JupyterLab ignores its shortcuts while the focused element has the attribute below.
    // Its plain keys would cut a cell, but Ctrl+S must still save.
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isShortcut);
    if (event.isComposing || boxes.pressKey(event)) return;
    if (isShortcut || cells.pressKey(event) || pressHotkey(page, event, send)) return;
    // Space presses the focused button only for someone who tabbed to it. Otherwise it is the clicker's.
    usesTab ||= event.key === "Tab";
    const action = actionForKey(event);
    if (action && event.key === " ") page.querySelector("[data-focus=heading]")?.focus();
    // A held key must not race through the lesson.
    if (action || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (action && !event.repeat) send(action);
  }

  page.addEventListener("click", onClick, { signal });
  // Some text is heard only when it is finished, as half of it would do harm or take long.
  const onField = ({ target, type }) => (type === "change") === "whole" in target.dataset && onInput(target);
  for (const type of ["input", "change"]) page.addEventListener(type, onField, { signal });
  window.addEventListener("keydown", onKey, { signal, capture: true });
  watchMore(page, signal);
  watchLinks(page, send, (text) => warn(text, words.close), signal);
  watchCopying(page, signal);
  watchHolds(page, send, signal);
  watchKeypads(page, signal);
  watchDrags(page, send, signal);
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => fitBoards(page)));
  sizes.observe(root);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    reader.stop();
    clearTimeout(pause);
  });
  return { receive, tellOfConnection, warn, pressByItself, redraw: () => send("redraw") };
}
