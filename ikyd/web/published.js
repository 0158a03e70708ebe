// A published page: it starts Pyodide, and passes requests to a Presenter that runs right here.

import { unpack } from "./bundles.js";
import { makeKeeper } from "./keeping.js";
import { mount } from "./view.js";

const about = JSON.parse(document.getElementById("about").textContent);
const starting = document.getElementById("starting");
const nativeFetch = window.fetch.bind(window);
const total = Object.entries(about.parts).reduce(
  (sum, [name, part]) => sum + (name === "numpy" ? 0 : part.size),
  0,
);
let loaded = 0;

/** A part is a file beside the page, or else text within it. Either way it is compressed. */
async function open(name, type = "") {
  const address = about.parts[name].file ?? `data:;base64,${document.getElementById(name).textContent}`;
  const reply = await nativeFetch(address).catch(() => null);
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
  // Pyodide fetches its two large files by name, and would hang if this browser couldn't compile it.
  const { instantiateStreaming } = WebAssembly;
  window.fetch = async (address) => new Response(String(address).endsWith(".zip") ? await library : "");
  WebAssembly.instantiateStreaming = async (_reply, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  try {
    const lockFileContents = { info: about.lock, packages: {} };
    return await loadPyodide({
      indexURL: new URL(".", location).href,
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
  const [pyodide, app] = await Promise.all([startPyodide(), bytesOf("app")]);
  starting.querySelector("progress").value = 0.9;
  const { FS } = pyodide;
  const folder = `/work-${about.id}`;
  const keeper = makeKeeper(FS, folder);
  const loading = keeper.load();
  const install = (bundle) => {
    unpack(FS, bundle);
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  };
  install(app);
  let isKept = await loading;
  let hasNumPy = false;

  /** Once someone has begun an activity that needs it, their home page does too. */
  async function prepare(key) {
    const mark = `${folder}/numpy`;
    if (hasNumPy || !about.parts.numpy || !(about.needNumPy.includes(key) || FS.analyzePath(mark).exists))
      return;
    install(await bytesOf("numpy"));
    FS.writeFile(mark, "");
    hasNumPy = true;
  }

  const link = decodeURIComponent(location.hash.slice(1));
  await prepare(link.replace(/^project\//, "") || about.first);
  await painted();
  const serve = pyodide.pyimport("ikyd.screens.published").serve(folder, JSON.stringify(about), link, isKept);
  const view = mount(document.querySelector("main"), {
    post,
    isWholePage: true,
    signal: new AbortController().signal,
  });
  let queue = Promise.resolve();

  async function answer(request) {
    if (!keeper.isOurs()) return view.tellOfConnection("elsewhere");
    if (about.needNumPy.includes(request.value) && !hasNumPy) {
      view.warn(about.words.busy);
      await prepare(request.value);
    }
    const replies = JSON.parse(serve(JSON.stringify(request), isKept));
    const wasKept = isKept;
    isKept = await keeper.save();
    for (const [message, text] of replies) view.receive(message, [text]);
    if (isKept !== wasKept) await answer({ do: "pulse", value: "", turn: "" });
  }

  function post(request) {
    queue = queue
      .then(() => answer(request))
      .catch(() => view.warn(about.words.failed, about.words.again, () => location.reload()));
  }

  // From now on a reload comes back to wherever the student is, and not to the link.
  if (link && !link.startsWith("project/")) history.replaceState(null, "", location.href.split("#")[0]);
  starting.remove();
  view.receive(JSON.parse(serve("", isKept))[0][0]);
  addEventListener("hashchange", () => location.reload());
  post({ do: "pulse", value: "", turn: "" });
  if (about.isSite) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

if (!starting.dataset.trouble) {
  start().catch((error) => {
    const isOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    starting.dataset.trouble = isOld ? "old" : error.message === "missing" ? "missing" : "failed";
    if (starting.dataset.trouble === "failed") console.error(error);
  });
}
