// Run by Deno, in a folder with Pyodide: compiles the bundle "sources" into the bundle "compiled".

import { unpack } from "./bundles.js";
import { loadPyodide } from "./pyodide.mjs";

// The bytecode then says which line an error is on, but not which columns, and is much smaller.
const env = { PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: `${Deno.cwd()}/`, env });
unpack(pyodide.FS, Deno.readFileSync("sources"));
pyodide.runPython(Deno.readTextFileSync("compile_in_pyodide.py"));
Deno.writeFileSync("compiled", pyodide.FS.readFile("/compiled"));
