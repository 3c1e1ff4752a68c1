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
