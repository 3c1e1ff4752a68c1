"""Serve a built site on loopback, under a sub-path, and drive its notebooks from Chromium."""

import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.lab import NOTEBOOKS

SITE = NOTEBOOKS.parent / "site"
BOOKS = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
SUB_PATH = "/~teacher/ai-101/"
NOTEBOOK = "jupyterapp.shell.currentWidget"


@dataclass
class Host:
    address: str = ""
    served: list = field(default_factory=list)  # files
    missing: list = field(default_factory=list)  # paths that were asked for in vain
    elsewhere: list = field(default_factory=list)  # addresses outside the site, all refused


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *args, **kwargs):
        self.host = host
        super().__init__(*args, **kwargs)

    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH))

    def copyfile(self, source, destination):
        self.host.served.append(Path(source.name))
        super().copyfile(source, destination)

    def send_error(self, *args):
        self.host.missing.append(self.path)
        super().send_error(*args)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    host = Host()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, host, directory=folder)) as server:
        host.address = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


@contextmanager
def visitor(browser, host, **options):
    """A page with empty storage and an empty cache, which can reach nothing but the site."""

    def refuse(route):
        host.elsewhere.append(route.request.url)
        route.abort()

    with browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}) as context:
        context.route(re.compile(f"^(?!{re.escape(host.address)})https?://"), refuse)
        context.set_default_timeout(240_000)
        yield context.new_page()


def open_notebook(page, host, name):
    page.goto(f"{host.address}run/notebooks/index.html?path={name}")
    wait_for_kernel(page)


def wait_for_kernel(page):
    page.wait_for_function(f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.session?.kernel")
    page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.info")


def run_all(page):
    """Run every cell afresh, and return the notebook as it then stands."""
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    return page.evaluate(f"{NOTEBOOK}.content.model.toJSON()")
