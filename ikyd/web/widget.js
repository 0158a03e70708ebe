// The widget's end of the carrier, in JupyterLab and Voila.

import { watchPulse } from "./pulse.js";
import { mount } from "./view.js";

const PATIENCE_MS = 8000;

function render({ model, el }) {
  const inVoila = "voila" in document.body.dataset;
  const stop = new AbortController();
  const view = mount(el, { post, isWholePage: inVoila, signal: stop.signal });
  let waiting = null;
  let heard = () => {};

  function post(request, buffers) {
    const { lost, close } = model.get("frame").words;
    // A served page has its pulse instead. In JupyterLab, a kernel may be busy with a cell for any time.
    if (!inVoila) waiting ??= setTimeout(() => view.warn(lost, close), PATIENCE_MS);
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
  if (inVoila)
    heard = watchPulse((value) => post({ do: "pulse", value, turn: "" }), view.tellOfConnection, stop.signal);
  return () => {
    stop.abort();
    clearTimeout(waiting);
    model.off("change:frame", draw);
    model.off("msg:custom", receive);
  };
}

export default { render };
