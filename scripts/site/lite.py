"""JupyterLite, set up to ask nothing of another host."""

import json
import subprocess
import sys

import nbformat

from . import runtime

APPS = ["notebooks", "tree", "edit"]  # a lesson, the list of files, and a text file
ICON = '<link rel="icon" href="favicon.ico">'
SETTINGS = {
    # A widget that scrolls out of view would otherwise be taken off the page.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 10},
}


def build(out, scratch, notebooks, *, stock=False):
    source = scratch / "lite"
    (source / "files").mkdir(parents=True)
    for name, book in notebooks.items():
        nbformat.write(book, source / "files" / name)
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", out]
    command += ["--no-sourcemaps", "--no-unused-shared-packages"]
    command += [f"--apps={app}" for app in APPS]
    done = subprocess.run(command, cwd=source, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
        done.check_returncode()
    packages = runtime.install(out / "static/pyodide", stock=stock)
    configure(out / "jupyter-lite.json", packages)
    for page in (out / app / "index.html" for app in APPS):
        # With no icon named, a browser asks for /favicon.ico, which lies outside the site.
        text = page.read_text(encoding="utf-8")
        page.write_text(text.replace("</head>", ICON + "</head>", 1), encoding="utf-8")


def configure(path, packages):
    whole = json.loads(path.read_text(encoding="utf-8"))
    config = whole["jupyter-config-data"]
    config.update(appUrl="./tree", faviconUrl="./tree/favicon.ico", settingsOverrides=SETTINGS)
    config.update(exposeAppInBrowser=True)  # for the tests
    plugins = config.setdefault("litePluginSettings", {})
    plugins.setdefault("@jupyterlite/pyodide-kernel-extension:kernel", {}).update(
        pyodideUrl="./static/pyodide/pyodide.mjs",
        disablePyPIFallback=True,
        loadPyodideOptions={"packages": packages},
    )
    path.write_text(json.dumps(whole, indent=2), encoding="utf-8")
