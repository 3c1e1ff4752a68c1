"""Drive a real JupyterLab, on loopback, from a real Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def jupyter_server(folder, python=sys.executable):
    """Serve `folder / "work"` with settings of its own. Yields the address and the token."""
    token = secrets.token_hex(16)
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = {**os.environ, **{name: str(folder / name) for name in homes}}
    (folder / "work").mkdir(exist_ok=True)
    command = [
        *(python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--IdentityProvider.token={token}", f"--ServerApp.root_dir={folder / 'work'}"),
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.expose_app_in_browser=True",
    ]
    settings = folder / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab"
    for name, values in {
        "apputils-extension/notification": {"fetchNews": "false"},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        (settings / name).parent.mkdir(parents=True, exist_ok=True)
        (settings / f"{name}.jupyterlab-settings").write_text(json.dumps(values))
    with (folder / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=env, stdout=log, stderr=log)
    try:
        yield _wait_for_address(folder), token
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


def _wait_for_address(folder):
    for _ in range(600):
        found = list((folder / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"))
        if found and "is running at" in (folder / "server.log").read_text():
            return json.loads(found[0].read_text())["url"]
        time.sleep(0.1)
    raise TimeoutError((folder / "server.log").read_text())


class Lab:
    def __init__(self, browser, folder, address, token):
        self.browser, self.folder, self.address, self.token = browser, folder, address, token
        self.pages = []

    def run_cells(self, cells):
        """Run a new notebook of these cells on a 1366x768 screen, and return its page."""
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        return self.run_notebook(book)

    def run_notebook(self, book):
        name = next(f"n{i}" for i in count() if not (self.folder / f"work/n{i}.ipynb").exists())
        book.cells.append(nbformat.v4.new_code_cell('print("all", "cells", "ran")'))
        nbformat.write(book, self.folder / f"work/{name}.ipynb")
        page = self.browser.new_page(viewport={"width": 1366, "height": 768})
        self.pages.append(page)
        page.set_default_timeout(90_000)
        page.goto(f"{self.address}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.info")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
        page.get_by_text("all cells ran").wait_for(state="attached")
        page.set_default_timeout(30_000)
        return page

    def close_pages(self):
        for page in self.pages:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            page.close()
        self.pages.clear()
