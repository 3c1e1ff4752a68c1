import pytest

from tests.site.hosting import SITE, hosted, visitor


@pytest.fixture
def host():
    if not (SITE / "index.html").exists():
        pytest.fail("There is no site to test. Run: make site", pytrace=False)
    with hosted(SITE) as serving:
        yield serving
    assert (serving.elsewhere, serving.missing) == ([], [])


@pytest.fixture
def page(browser, host):
    with visitor(browser, host) as opened:
        yield opened
