"""The front page and the reading pages."""

import subprocess
import sys
from urllib.parse import urldefrag

import nbformat
import pytest
from playwright.sync_api import expect

from tests.site.hosting import BOOKS, SITE, visitor


@pytest.fixture
def phone(browser, host):
    size = {"width": 390, "height": 800}
    with visitor(browser, host, viewport=size, java_script_enabled=False) as opened:
        yield opened


def addresses(page):
    return page.locator("a").evaluate_all("links => links.map(link => link.href)")


def check_fit_and_links(page, host):
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for address, place in map(urldefrag, set(addresses(page))):
        assert address.startswith(host.address)
        reply = page.request.get(address)
        assert reply.ok and (not place or f'id="{place}"' in reply.text()), (address, place)


def test_the_front_page_is_small_and_links_to_each_lesson_twice(phone, host):
    phone.goto(host.address)
    assert sum(file.stat().st_size for file in host.served) < 20_000
    wanted = [f"read/{book.stem}.html" for book in BOOKS]
    wanted += [f"run/notebooks/index.html?path={book.name}" for book in BOOKS]
    assert {host.address + link for link in wanted} <= set(addresses(phone))
    check_fit_and_links(phone, host)


def test_the_front_page_leads_to_a_drill(page, host):
    page.goto(host.address)
    page.get_by_role("link", name="drill").click()
    expect(page.locator("body")).to_contain_text("1 of 20")


@pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.stem)
def test_a_lesson_reads_on_a_phone_without_javascript(phone, host, path):
    cells = nbformat.read(path, 4).cells
    phone.goto(f"{host.address}read/{path.stem}.html")
    check_fit_and_links(phone, host)

    code = phone.locator("pre").all_text_contents()
    assert [c.source for c in cells if c.cell_type == "code" and c.source not in code] == []
    saved = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    texts = phone.locator("img").evaluate_all("all => all.map(picture => picture.alt)")
    assert len(texts) == sum("image/png" in data for data in saved)
    assert all(text and "Figure size" not in text for text in texts)
    assert "run this notebook to use it" not in phone.content()

    solutions = phone.locator("details", has=phone.locator("summary:text-is('Solution')"))
    assert solutions.count() == sum("<summary>Solution" in cell.source for cell in cells)
    expect(solutions.first.locator("pre")).to_be_hidden()
    solutions.first.locator("summary").click()
    expect(solutions.first.locator("pre")).to_be_visible()


def test_the_build_says_what_it_lacks(tmp_path):
    command = [sys.executable, SITE.parent / "scripts/site/needs.py"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1 and "needs Node.js and npm" in done.stderr
