// A published page starts Pyodide, and passes requests to a Presenter that runs right here.

import { mount } from "../view/view.js";
import { unpack } from "./bundles.js";
import { joinCourse } from "./course.js";
import { inTheBrowser, inTheCourse, nowhere } from "./homes.js";
import { fromText } from "./inline.js";
import { keepReadersPlace } from "./place.js";

const about = JSON.parse(document.getElementById("about").textContent);
const starting = document.getElementById("starting");
const nativeFetch = window.fetch.bind(window);
const total = Object.entries(about.parts).reduce(
  (sum, [name, part]) => sum + (name === "numpy" ? 0 : part.size),
  0,
);
const REDRAW = { do: "redraw", value: "", turn: "" };
// A kiosk waits this many milliseconds to start again after an error, and longer if it could not start.
const RESTART = { running: 3000, starting: 30_000 };
let loaded = 0;

/** Returns a part, decompressed, as a Response. A part is a file beside the page, or else text within it. */
async function open(name, type = "") {
  const { file, size } = about.parts[name];
  const reply = file
    ? await nativeFetch(file).catch(() => null)
    : new Response(fromText(document.scripts.namedItem(name).textContent, size));
  if (!reply?.ok) throw new Error("missing");
  const counting = new TransformStream({
    transform(chunk, controller) {
      loaded += chunk.length;
      starting.querySelector("progress").value = (0.7 * loaded) / total;
      controller.enqueue(chunk);
    },
  });
  const body = reply.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

const bytesOf = async (name) => new Uint8Array(await (await open(name)).arrayBuffer());
const moduleOf = async (name) =>
  import(URL.createObjectURL(await (await open(name, "text/javascript")).blob()));
const painted = () => new Promise((resolve) => setTimeout(resolve, 20));

async function startPyodide() {
  const wasm = open("pyodide.asm.wasm", "application/wasm").then((reply) =>
    WebAssembly.compileStreaming(reply),
  );
  const library = bytesOf("python_stdlib.zip");
  const [{ loadPyodide }, { default: create }, compiled] = await Promise.all([
    moduleOf("pyodide.mjs"),
    moduleOf("pyodide.asm.mjs"),
    wasm,
  ]);
  // Pyodide fetches its two large files by name, and would hang if this browser couldn't compile its
  // WebAssembly. So while it loads, it is handed the library and the module that we have ready.
  const { instantiateStreaming } = WebAssembly;
  window.fetch = async (address) => new Response(String(address).endsWith(".zip") ? await library : "");
  WebAssembly.instantiateStreaming = async (_reply, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  try {
    const lockFileContents = { info: about.lock, packages: {} };
    return await loadPyodide({
      // Nothing is fetched from this address, and a page in a frame may have no address of its own.
      indexURL: "file:///ikyd/",
      createPyodideModule: create,
      lockFileContents,
      env: { PYTHONPATH: "/ikyd/app" },
    });
  } finally {
    window.fetch = nativeFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

async function start() {
  const course = about.outlines ? joinCourse() : null;
  const [pyodide, app, data] = await Promise.all([startPyodide(), bytesOf("app"), bytesOf("data")]);
  starting.querySelector("progress").value = 0.9;
  const { FS } = pyodide;
  // In a course, a link to the big screen would show the answers. A kiosk follows no link at all.
  const link = course || about.isKiosk ? "" : decodeURIComponent(location.hash.slice(1));
  const isProjected = link.startsWith("project/");
  if (starting.dataset.trouble) return;
  const install = (bundle) => {
    unpack(FS, bundle);
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  };
  install(app);
  install(data);
  let home = nowhere();
  if (course) home = inTheCourse(course, about);
  else if (!about.isKiosk) home = await inTheBrowser(FS, about, link, isProjected);
  let hasNumPy = false;

  async function loadNumPy() {
    if (hasNumPy || !about.parts.numpy) return;
    install(await bytesOf("numpy"));
    home.noteNumPy();
    hasNumPy = true;
  }

  const linked = link.replace(/^project\//, "");
  const opening = [linked, `notebook/${linked}`].find((key) => about.keys.includes(key)) ?? about.first;
  if (about.needNumPy.includes(opening) || home.mayNeedNumPy()) await loadNumPy();
  await painted();
  const serve = home.serve(pyodide.pyimport("ikyd.screens.published.serving"));
  const ask = (request, upload = new ArrayBuffer(0)) => JSON.parse(serve(request, upload, home.keeping()));
  const first = ask("");
  home.begin(first);
  const main = document.querySelector("main");
  const { signal } = new AbortController();
  const view = mount(main, { post, isWholePage: true, signal });
  let queue = Promise.resolve();

  /** Takes the work off the screen, since someone else has taken over in another tab. */
  function cover() {
    const shown = main.querySelector(".published");
    if (!shown) return;
    shown.remove();
    view.tellOfConnection("elsewhere");
    view.warn(about.words.takenOver, about.words.start, () => location.reload());
  }

  async function answer(request, upload) {
    // Work that is brought back may be on any activity.
    const needsNumPy = request.do === "upload" || about.needNumPy.includes(request.value);
    if (needsNumPy && !hasNumPy && about.parts.numpy) {
      view.warn(about.words.busy);
      await loadNumPy();
    }
    if (home.isTakenOver()) return cover();
    if (!home.isOurs()) return home.hasEnded() ? cover() : view.tellOfConnection("elsewhere");
    const reply = ask(JSON.stringify(request), upload);
    const wasKept = home.isKept();
    await home.save(reply);
    for (const [message, text] of reply.replies) view.receive(message, [text]);
    if (home.isKept() !== wasKept) view.receive(ask(JSON.stringify(REDRAW)).replies[0][0]);
  }

  /** Offers a reload. Nobody is at a kiosk to press that, so a kiosk reloads by itself. */
  function fail() {
    if (!about.isKiosk) return view.warn(about.words.failed, about.words.again, () => location.reload());
    setTimeout(() => location.reload(), RESTART.running);
    view.warn(about.words.restarting);
  }

  function post(request, [upload] = []) {
    queue = queue.then(() => answer(request, upload)).catch(fail);
  }

  // From now on a reload comes back to wherever the student is, and not to the link.
  if (link && !isProjected) history.replaceState(null, "", location.href.split("#")[0]);
  starting.remove();
  view.receive(first.replies[0][0]);
  // A browser also reports harmless things, such as a late resize, but with no error.
  if (about.isKiosk) addEventListener("error", ({ error }) => error && fail());
  else addEventListener("hashchange", () => location.reload());
  post({ do: "pulse", value: "", turn: "" });
  // A notebook has its full length only once its widgets are drawn.
  if (!course && !about.isKiosk) queue.then(() => keepReadersPlace(about.id));
  home.watch(() => (home.isTakenOver() || home.hasEnded()) && post(REDRAW));
  if (about.isSite) workOffline();
}

async function workOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // Plain HTTP and some frames allow no service worker. The page still plays.
  }
}

if (!starting.dataset.trouble) {
  start().catch((error) => {
    const isOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    window.tellOfTrouble(isOld ? "old" : error.message === "missing" ? "missing" : "failed");
    if (starting.dataset.trouble === "failed") console.error(error);
    if (about.isKiosk && !isOld) setTimeout(() => location.reload(), RESTART.starting);
  });
}
