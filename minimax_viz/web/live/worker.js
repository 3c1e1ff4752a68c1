// Starts a bare Pyodide with our package in it, says so, and then passes each request to replies.py.
const fail = (error) => postMessage({ error: String(error) });

onunhandledrejection = (event) => { event.preventDefault(); fail(event.reason); };

async function start() {
  // If its WebAssembly can't be loaded, Pyodide only warns, and then waits for ever.
  const { warn } = console;
  console.warn = fail;
  const archive = fetch("minimax_viz.zip").then((response) => response.arrayBuffer());
  import("./pyodide.asm.mjs");  // Pyodide would ask for it a round trip later.
  const pyodide = await (await import("./pyodide.mjs")).loadPyodide();
  console.warn = warn;
  pyodide.FS.writeFile("/minimax_viz.zip", new Uint8Array(await archive));
  pyodide.pyimport("sys").path.append("/minimax_viz.zip");
  const { respond } = pyodide.pyimport("minimax_viz.web.live.replies");
  pyodide.runPython("import gc; gc.freeze(); gc.enable()");  // See scripts/site/solve_startup.py.
  onmessage = ({ data }) => {
    try { postMessage({ reply: respond(data) }); } catch (error) { fail(error); }
  };
  postMessage({});
}

start();
