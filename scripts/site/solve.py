"""Write solve.html, and the folder live/ that it and the lessons' explorers run on.

To build only this: python -m scripts.site.solve FOLDER
"""

import json
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

from minimax_viz.web.embedding import live_files, solve_page

from . import runtime

# Run solve_bundle.py on the site's own Pyodide, since bytecode suits only the Python that made it.
BUNDLE = """
import { pathToFileURL } from "node:url";
const [live, root] = process.argv.slice(1);
const pyodide = await (await import(pathToFileURL(`${live}/pyodide.mjs`))).loadPyodide();
pyodide.mountNodeFS("/live", live);
pyodide.mountNodeFS("/project", root);
try {
  pyodide.runPython("import runpy; runpy.run_path('/project/scripts/site/solve_bundle.py')");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""


def write(site):
    live = site.resolve() / "live"
    live.mkdir(parents=True, exist_ok=True)
    (site / "solve.html").write_text(solve_page(), encoding="utf-8")
    for name, text in live_files().items():
        (live / name).write_text(text, encoding="utf-8")
    with tarfile.open(runtime.downloads() / f"pyodide-{runtime.PYODIDE_VERSION}.tgz") as archive:
        for name in runtime.CORE:
            (live / name).write_bytes(archive.extractfile(f"package/{name}").read())
    with ZipFile(live / runtime.STDLIB, "a") as library:
        library.write(Path(__file__).with_name("solve_startup.py"), "sitecustomize.py")
    lock = live / "pyodide-lock.json"  # With no packages listed, Pyodide never looks elsewhere.
    lock.write_text(json.dumps({**json.loads(lock.read_bytes()), "packages": {}}), encoding="utf-8")
    subprocess.run(["node", "--input-type=module", "-e", BUNDLE, live, runtime.ROOT], check=True)


if __name__ == "__main__":
    write(Path(sys.argv[1]))
