"""Time an arrow key on a leaf's slider, until the new picture is painted, in real JupyterLab.

The peer is a slider that puts nx.draw's PNG in an Image, with the same tree and pixel size. The
two take turns, on one page. The clock is the browser's: from the key's event to the first task
after the frame that shows the picture. Needs Chromium. Prints a table for docs/benchmarks.md.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from tests.lab import QUIET, Lab, find_chromium, jupyter_server  # noqa: E402

PRESSES, WARM_UP = 30, 2
OURS = """
import random, sys
import ipywidgets as widgets
import minimax_viz as mv
sys.path.insert(0, {folder!r})
from redraw import peer_for, size_of
dice = random.Random(0)
tree = mv.build_tree([50, *(dice.randrange(100) for _ in range({count} - 1))], branching={choices})
explorer = mv.explore(tree, algorithm="alphabeta")
explorer
"""
PEER = """
frame = peer_for(tree, size_of(explorer), arrows=True)
slider, image = widgets.IntSlider(50), widgets.Image(value=frame(0, 50))
slider.observe(lambda change: setattr(image, "value", frame(0, change["new"])), "value")
widgets.VBox([image, slider])
"""
START_CLOCK = """area => {
    const picture = () => area.querySelector("svg[role=img], img");
    const old = picture().outerHTML;
    let pressed;
    addEventListener("keydown", key => { pressed = key.timeStamp; }, {capture: true, once: true});
    window.took = new Promise(done => new MutationObserver(async (_, observer) => {
        if (picture().outerHTML === old) return;
        observer.disconnect();
        if (picture().matches("img")) await picture().decode();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    }).observe(area, {childList: true, subtree: true, attributeFilter: ["src"]}));
}"""


def press(page, area):
    area.scroll_into_view_if_needed()
    area.get_by_role("slider").first.focus()
    page.wait_for_timeout(150)  # The last press has died down.
    area.evaluate(START_CLOCK)
    page.keyboard.press("ArrowUp")
    return page.evaluate("took")


def main():
    print("| Leaves | Explorer, median | 90th percentile | `nx.draw` in an `Image`, median |")
    print("|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter_server(Path(folder)) as (address, token),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        lab = Lab(browser, Path(folder), address, token)
        for choices, count in ((2, 8), (3, 27), (3, 81)):
            page = lab.run_cells(
                [OURS.format(folder=str(HERE), count=count, choices=choices), PEER]
            )
            areas = [page.locator(".jp-Cell .jp-OutputArea").nth(n) for n in (0, 1)]
            times = [[press(page, area) for area in areas] for _ in range(WARM_UP + PRESSES)]
            ours, peer = zip(*times[WARM_UP:], strict=True)
            usual, slow = statistics.median(ours), statistics.quantiles(ours, n=10)[-1]
            theirs = f"{statistics.median(peer):.0f} ms ({statistics.median(peer) / usual:.1f}x)"
            print(f"| {count} | {usual:.0f} ms | {slow:.0f} ms | {theirs} |", flush=True)
        lab.close_pages()


if __name__ == "__main__":
    main()
