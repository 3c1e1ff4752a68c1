import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.figures import save as saving
from minimax_viz.figures.painters.mpl import pixels
from tests.oracle import HUNT

SCRIPT = "<script>document.title='run'</script>"
NAMED = {SCRIPT: ['"$$" & -->', 4], '"$$" & -->': [3, 5]}


def test_stills(tmp_path):
    for name in ("a.png", "a.svg", "a.PDF"):
        mv.save(mv.alphabeta(NAMED), tmp_path / name, labels={"max": "Zoë"})
    assert Image.open(tmp_path / "a.png").format == "PNG"
    svg = ElementTree.parse(tmp_path / "a.svg")
    assert not [element for element in svg.iter() if element.tag.endswith("}script")]
    (page,) = PdfReader(tmp_path / "a.PDF").pages
    assert "Zoë" in page.extract_text() and '"$$" & -->' in page.extract_text()
    assert len(list(tmp_path.iterdir())) == 3


def test_a_pdf_has_a_page_a_step(tmp_path):
    result = mv.alphabeta(HUNT)
    mv.save(result, tmp_path / "a.pdf", steps=True)
    pages = PdfReader(tmp_path / "a.pdf").pages
    for page, step in zip(pages, result.steps, strict=True):
        assert "".join(step.text.split()) in "".join(page.extract_text().split())


def test_a_gif_shows_each_step(tmp_path):
    result = mv.alphabeta([3, 5, 2, 9])
    mv.save(result, tmp_path / "a.gif")
    gif = Image.open(tmp_path / "a.gif")
    assert gif.n_frames == len(result.steps) and gif.info["loop"] == 0
    for step, frame in enumerate(ImageSequence.Iterator(gif)):
        drawn = pixels(mv.draw(result, step=step).axes[0].artists[0].scene)
        assert np.abs(np.asarray(frame.convert("RGBA")).astype(int) - drawn).mean() < 0.2


def test_the_page_steps_offline_and_keeps_names_as_text(tmp_path, browser):
    result = mv.alphabeta(NAMED)
    texts = [step.text for step in result.steps]
    mv.save(result, tmp_path / "a.html")
    page, requests = browser.new_page(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "a.html").as_uri())
    sentence, image = page.locator("p:visible"), page.locator("img:visible")
    expect(sentence).to_have_text(texts[0])
    assert SCRIPT in texts[0] and page.title() != "run"
    expect(page.get_by_role("button", name="Back")).to_be_disabled()
    page.get_by_role("button", name="Forward").click()
    page.keyboard.press("ArrowRight")
    expect(sentence).to_have_text(texts[2])
    page.keyboard.press("ArrowLeft")
    expect(sentence).to_have_text(texts[1])
    assert texts[1] in image.get_attribute("alt") and image.evaluate("i => i.naturalWidth") > 0
    page.get_by_role("button", name="Back").click()
    expect(sentence).to_have_text(texts[0])
    for _ in texts:
        page.keyboard.press("ArrowRight")
    expect(sentence).to_have_text(texts[-1])
    assert all(url.startswith(("file:", "data:")) for url in requests)
    page.close()


def test_the_same_input_gives_the_same_bytes_in_another_process(tmp_path):
    code = """import minimax_viz as mv
result = mv.alphabeta({"é": [[3, 5], [2, 9]]})
for name in "a.png", "a.svg", "a.pdf", "a.gif", "a.html":
    mv.save(result, name)
mv.save(result, "steps.pdf", steps=True)"""
    runs = []
    for seed, extra in (
        ("1", ""),
        ("2", "import matplotlib as m; m.rc('savefig', bbox='tight')\n"),
    ):
        (folder := tmp_path / seed).mkdir()
        env = {**os.environ, "PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", extra + code], cwd=folder, env=env, check=True)
        runs.append({file.name: file.read_bytes() for file in folder.iterdir()})
    assert len(runs[0]) == 6
    assert [name for name in runs[0] if runs[0][name] != runs[1][name]] == []


@pytest.mark.parametrize("name", ["a.pdf", "a.gif", "a.html"])
@pytest.mark.parametrize("trouble", [KeyboardInterrupt, OSError])
def test_an_export_that_stops_halfway_leaves_the_earlier_file(tmp_path, monkeypatch, name, trouble):
    def stops(items, unit):
        yield from items[:2]
        raise trouble

    monkeypatch.setattr(saving, "progress", stops)
    (tmp_path / name).write_text("earlier")
    with pytest.raises((KeyboardInterrupt, mv.InputError)):
        mv.save(HUNT, tmp_path / name, steps=True)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [(name, "earlier")]


def test_only_a_long_export_shows_progress(tmp_path, capsys):
    mv.save([1, 2], tmp_path / "a.gif")
    assert capsys.readouterr().err == ""
    mv.save(range(16), tmp_path / "a.gif")
    assert "46/46" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("tree", "name", "steps", "message"),
    [
        (HUNT, "a.jpg", False, r"\.png, \.svg"),
        (HUNT, "a.png", True, "one picture"),
        (HUNT, "missing/a.png", False, "no folder"),
        (range(512), "a.gif", False, "limit for an export"),
    ],
)
def test_refusals_write_nothing(tmp_path, tree, name, steps, message):
    with pytest.raises(mv.InputError, match=message):
        mv.save(tree, tmp_path / name, steps=steps)
    assert not list(tmp_path.iterdir())
