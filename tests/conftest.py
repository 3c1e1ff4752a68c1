import os

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.lab import QUIET, Lab, find_chromium, jupyter_server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")
    # The files that drive JupyterLab take longest. Started last, they leave the other cores idle.
    items.sort(key=lambda item: not item.path.stem.endswith("in_lab"))


def pytest_sessionfinish(session):
    """In CI, a test that was skipped is a test that is missing."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FAIL_ON_SKIP") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFAIL_ON_SKIP is set, and some tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    if chromium is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        expect.set_options(timeout=30_000)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyter_server(folder) as (address, token):
        yield Lab(browser, folder, address, token)


@pytest.fixture
def lab(lab_server):
    yield lab_server
    lab_server.close_pages()
