// anywidget and the widget manager each give up on a widget after 2 s, which a slow computer can take.
// Both still make its model in the end, and run its script. So this puts right what they gave up on.

const LOOK_MS = 500;

/** Hears the kernel's messages directly, since anywidget drops them all for good if the script was late. */
export function hearDirectly(whole) {
  const plainModel = Object.getPrototypeOf(whole.constructor).prototype;
  whole.comm.on_msg((message) => plainModel._handle_comm_msg.call(whole, message));
  // Python sends its state again if a frame was dropped before now.
  whole.send({ has: whole.get("frame").serial });
}

/** Returns a widget's own output, which comes just before its picture, or before all its box's pictures. */
function outputBefore(picture) {
  let output = picture.closest(".jp-OutputArea-child");
  while (output?.querySelector("[class*=picture-of-]")) output = output.previousElementSibling;
  return output?.querySelector(".jp-OutputArea-output");
}

/** Draws the widget in place of the error that the manager shows if the widget's state came late. */
export function replaceErrors(whole, signal) {
  const manager = whole.widget_manager;

  async function replace(output) {
    output.replaceChildren();
    // The picture's styles hide an output that has this class, as one that has failed.
    output.classList.remove("jupyter-widgets");
    const { luminoWidget } = await manager.create_view(await manager.get_model(whole.get("outer_id")));
    luminoWidget.constructor.attach(luminoWidget, output);
  }

  // JupyterLab keeps a cell out of the page until it is scrolled to, so the error may show at any time.
  const timer = setInterval(() => {
    for (const picture of document.querySelectorAll(`.picture-of-${whole.get("picture_id")}`)) {
      const output = outputBefore(picture);
      if (!output?.childElementCount && output?.textContent.endsWith("model not found")) replace(output);
    }
  }, LOOK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
