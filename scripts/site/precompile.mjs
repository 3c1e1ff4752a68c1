// Run precompile.py on the site's own Pyodide, since bytecode suits only the Python that made it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const lock = JSON.parse(readFileSync(join(folder, "pyodide-lock.json")));
const pyodide = await loadPyodide();
await pyodide.loadPackage(Object.keys(lock.packages), { messageCallback() {} });
pyodide.mountNodeFS("/runtime", folder);
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
