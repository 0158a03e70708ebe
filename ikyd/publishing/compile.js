// Run by Deno, in a folder with Pyodide: compiles the bundle "sources" into the bundle "compiled".

import { unpack } from "./bundles.js";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ indexURL: `${Deno.cwd()}/` });
unpack(pyodide.FS, Deno.readFileSync("sources"));
pyodide.runPython(Deno.readTextFileSync("compile_in_pyodide.py"));
Deno.writeFileSync("compiled", pyodide.FS.readFile("/compiled"));
