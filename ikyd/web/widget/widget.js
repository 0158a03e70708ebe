// This is the browser's end of the widget, which carries a screen's messages in JupyterLab and Voila.

import { mount } from "../view/view.js";
import { watchPulse } from "./pulse.js";
import { hearDirectly, replaceErrors } from "./recovering.js";

const PATIENCE_MS = 2000;
// A page that is taller than its screen by more than this holds something else too.
const MARGINS_PX = 40;

/** Finds the whole model, if this front end has it. anywidget hands us only a part. */
const wholeOf = (model) => model.widget_manager?.get_model(model.get("own_id")).catch(() => null);

async function initialize({ model, signal }) {
  const whole = await wholeOf(model);
  // A widget that was saved in its notebook has no kernel to hear from.
  if (!whole?.comm) return;
  hearDirectly(whole);
  replaceErrors(whole, signal);
}

/** In a notebook, shows either the widget or its still picture, by whether its kernel is there. */
async function standInForPicture(model, el, signal) {
  const picture = `.picture-of-${model.get("picture_id")}`;
  const style = el.appendChild(document.createElement("style"));
  let whole = null;
  const show = () => {
    const isLive = whole?.comm_live ?? true;
    style.textContent = isLive
      ? `${picture}, .jp-OutputArea-child:has(> * > ${picture}) {display: none}`
      : "";
    el.querySelector(".ikyd").hidden = !isLive;
  };
  show();
  whole = await wholeOf(model);
  whole?.on("comm_live_update", show);
  signal.addEventListener("abort", () => whole?.off("comm_live_update", show));
  show();
}

/** Marks a served screen while it shares its page with prose, outputs or widgets, which come in any order. */
function watchForOthers(root, signal) {
  const sizes = new ResizeObserver(() =>
    root.toggleAttribute("data-among-others", document.body.offsetHeight > root.offsetHeight + MARGINS_PX),
  );
  sizes.observe(root);
  sizes.observe(document.body);
  signal.addEventListener("abort", () => sizes.disconnect());
}

function render({ model, el }) {
  const inVoila = "voila" in document.body.dataset;
  const stop = new AbortController();
  const view = mount(el, { post, isWholePage: inVoila, signal: stop.signal });
  if (model.get("warning")) {
    const warning = Object.assign(document.createElement("p"), { className: "notice unkept" });
    warning.textContent = model.get("warning");
    el.querySelector(".ikyd").prepend(warning);
  }
  let waiting = null;
  let heard = () => {};

  function post(request, buffers) {
    // A served page has its pulse instead. In JupyterLab, a kernel may be busy with a cell for any time.
    const { busy, close } = model.get("frame").words;
    if (!inVoila) waiting ??= setTimeout(() => view.warn(busy, close), PATIENCE_MS);
    model.send(request, undefined, buffers);
  }

  function receive(message, buffers) {
    clearTimeout(waiting);
    waiting = null;
    heard();
    view.receive(message, buffers);
  }

  const draw = () => receive({ frame: model.get("frame") });
  model.on("change:frame", draw);
  model.on("msg:custom", receive);
  draw();
  if (inVoila) {
    heard = watchPulse((value) => post({ do: "pulse", value, turn: "" }), view.tellOfConnection, stop.signal);
    watchForOthers(el.querySelector(".ikyd"), stop.signal);
  } else {
    standInForPicture(model, el, stop.signal);
  }
  return () => {
    stop.abort();
    clearTimeout(waiting);
    model.off("change:frame", draw);
    model.off("msg:custom", receive);
  };
}

export default { initialize, render };
