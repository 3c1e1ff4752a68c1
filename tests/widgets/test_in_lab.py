"""The widgets in real JupyterLab, where sliders snap, clamp and answer back, and clicks queue up.

A kernel is slow to start, so each test runs one notebook, with a subtest for each fault.
"""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from minimax_viz.widgets.clicks import DOUBLE_CLICK
from tests.lab import HASH_SEEDS, NOTEBOOKS, tap
from tests.oracle import HUNT

SET_UP = f"import minimax_viz as mv, time\nhunt = {HUNT}"
BOXES, HANDLES = ".mv-leaves .widget-text input", ".widget-vslider .noUi-handle"
WATCH_TRAFFIC = """() => {
    const traffic = window.traffic = {waiting: new Set(), last: 0};
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    kernel.anyMessage.connect((_, {msg, direction}) => {
        traffic.last = performance.now();
        if (direction === "send" && msg.header.msg_type === "comm_msg")
            traffic.waiting.add(msg.header.msg_id);
        if (msg.content.execution_state === "idle")
            traffic.waiting.delete(msg.parent_header.msg_id);
    });
}"""

COLLAPSE = """hidden => jupyterapp.shell.currentWidget.content.widgets.forEach(cell => {
    cell.outputHidden = hidden;
})"""
CLOSE_AS_IT_EXPANDS = f"""() => {{
    ({COLLAPSE})(false);
    document.querySelectorAll("style[onload]").forEach(style => style.remove());
}}"""


def outputs(lab, cells, seed):
    page = lab.run_cells([SET_UP, *cells], seed)
    page.evaluate(WATCH_TRAFFIC)
    areas = page.locator(".jp-Cell .jp-OutputArea")
    return page, *(areas.nth(n + 1) for n in range(len(cells)))


def click(widget, text):
    widget.get_by_role("button", name=text).click()


def settle(page):
    """Wait for the kernel to hear all that the browser has to say back, and to answer it."""
    page.evaluate("traffic.last = performance.now()")
    page.wait_for_function("!traffic.waiting.size && performance.now() - traffic.last > 150")


def type_in(explorer, leaf, text):
    explorer.locator(BOXES).nth(leaf).fill(text)
    explorer.locator(BOXES).nth(leaf).press("Enter")
    settle(explorer.page)


def paste(explorer, text, branching=""):
    explorer.locator("textarea").fill(text)
    explorer.get_by_placeholder("branching").fill(branching)
    click(explorer, "Load")
    settle(explorer.page)


def expect_leaves(explorer, values):
    """Both the boxes and the sliders hold these values."""
    expect(explorer.locator(HANDLES)).to_have_count(len(values))
    for query, read in ((BOXES, "part.value"), (HANDLES, "part.ariaValueNow")):
        shown = explorer.locator(query).evaluate_all(f"all => all.map(part => Number({read}))")
        assert shown == pytest.approx(values)


def place_in(widget, part):
    """Where `part` is, however the page has scrolled."""
    outer, inner = widget.bounding_box(), part.bounding_box()
    return round(inner["x"] - outer["x"]), round(inner["y"] - outer["y"])


def expect_names(widget):
    controls = re.findall(
        r"- '?(?:button|checkbox|combobox|img|slider|textbox).*", widget.aria_snapshot()
    )
    assert (
        len(controls) > 5 and [line for line in controls if not re.search(r'"[^"]*\w', line)] == []
    )


def expect_to_fit_a_phone(page, widget):
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("jupyterapp.shell.collapseLeft()")
    picture = widget.locator("svg[role=img]")
    page.wait_for_function(
        """area => [...area.querySelectorAll("button, textarea, select, .widget-html")]
            .filter(part => !part.querySelector("svg"))
            .every(part => part.getBoundingClientRect().right <= area.getBoundingClientRect().right)
            && area.offsetWidth < 390""",
        arg=widget.element_handle(),
    )
    assert picture.bounding_box()["width"] > 0.9 * int(picture.get_attribute("width"))
    last = widget.locator(".mv-leaves input").last
    last.scroll_into_view_if_needed()
    assert 0 < last.bounding_box()["x"] < 390


@pytest.mark.parametrize("seed", HASH_SEEDS)
def test_the_browser_never_changes_a_value_by_itself(lab, subtests, seed):
    busy = "e = mv.explore([7, -500]); display(e); time.sleep(1); e.set_leaf(0, 5)"
    page, hunt, late = outputs(lab, ["mv.explore(hunt)", busy], seed)
    with subtests.test("a leaf is set while the browser draws its slider"):
        late.locator(HANDLES).last.wait_for()
        settle(page)
        expect_leaves(late, [5, -500])
    for leaf, value in ((0, -5), (2, 150), (3, 2.5)):
        with subtests.test("a typed value is beyond the slider", value=value):
            click(hunt, "Reset")
            settle(page)
            type_in(hunt, leaf, str(value))
            expect_leaves(hunt, [*HUNT[:leaf], value, *HUNT[leaf + 1 :]])
    with subtests.test("a pasted tree has negative leaves, and more steps"):
        values = list(range(-13, 14))
        click(hunt, "Back")
        paste(hunt, " ".join(map(str, values)), "3")
        expect(hunt.locator(HANDLES)).to_have_count(27)
        settle(page)
        expect(hunt).to_contain_text("Step 52 of 52")
        expect_leaves(hunt, values)


def test_notebook_01_runs_and_its_sliders_work(lab):
    page = lab.run_notebook(nbformat.read(NOTEBOOKS / "01_treasure_hunt.ipynb", 4), seed=1)
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    assert page.locator("[data-mime-type='application/vnd.jupyter.error']").count() == 0
    explorer = page.locator(".jp-OutputArea-output", has=page.locator(HANDLES)).last
    explorer.scroll_into_view_if_needed()
    expect(explorer).to_contain_text("Value 90, best move 0")
    picture, handle = explorer.get_by_role("img").first, explorer.locator(HANDLES).nth(1)
    expect(picture).to_have_accessible_name(re.compile(r"worth 90.*\[20, 90\]"))

    whole, panel = explorer.bounding_box(), page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert whole["height"] < panel["height"] and whole["x"] + whole["width"] <= 1366

    handle.hover()
    grip = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(grip["x"] + 8, grip["y"] + 130, steps=8)
    expect(explorer).to_contain_text("Value 56, best move 1")  # with the button still held
    expect(picture).to_have_accessible_name(re.compile(r"worth 56.*\[20, 0\]"))


def test_the_explorer(lab, subtests):
    odd = "mv.explore([500, -3, 2.7, float('inf'), 2**60, 1/3, 45, 8])"
    coin = "mv.explore(mv.build_tree(hunt, layers=('max', 'chance')))"
    code = "mv.explore(hunt, algorithm='alphabeta', show_code=True)"
    page, hunt, odd, coin, code = outputs(lab, ["mv.explore(hunt)", odd, coin, code], seed=3)
    with subtests.test("a longer headline doesn't move the sliders"):
        slider, places = coin.locator(".widget-vslider").nth(2), set()
        for headline in ("Value 189/2 = 94.5,", "Value 94,"):
            coin.locator(HANDLES).nth(2).press("ArrowDown")
            expect(coin).to_contain_text(headline)
            places.add(place_in(coin, slider))
        assert len(places) == 1
    with subtests.test("the code stands beside the tree, and all of it fits the screen"):
        tree, listing = (picture.bounding_box() for picture in code.get_by_role("img").all())
        assert tree["y"] == listing["y"] and tree["x"] + tree["width"] <= listing["x"]
        panel = page.locator(".jp-WindowedPanel-outer").bounding_box()
        assert code.bounding_box()["height"] < panel["height"]
    with subtests.test("a mouse reaches every whole number"):
        handle, reached = hunt.locator(HANDLES).nth(4), set()
        handle.hover()
        grip = handle.bounding_box()
        x, y = round(grip["x"] + grip["width"] / 2), round(grip["y"] + grip["height"] / 2)
        page.mouse.move(x, y)
        page.mouse.down()
        for up in range(1, 12):
            page.mouse.move(x, y - up)
            reached.add(float(handle.get_attribute("aria-valuenow")))
        page.mouse.up()
        assert reached >= set(range(46, 55))
    with subtests.test("a typo leaves the sliders' range alone"):
        type_in(hunt, 0, "5000")
        expect(hunt.locator(HANDLES).nth(1)).to_have_attribute("aria-valuemax", "100.0")
        type_in(hunt, 0, "50")
        expect(hunt.locator(HANDLES).nth(0)).to_have_attribute("aria-valuemax", "100.0")
        hunt.locator(HANDLES).nth(0).press("ArrowUp")
        expect(hunt.locator(BOXES).nth(0)).to_have_value("51")
    with subtests.test("Home and End go to the ends of the range that a slider has now"):
        type_in(hunt, 0, "-150")
        for key, value in (("End", "200"), ("Home", "-200")):
            hunt.locator(HANDLES).nth(1).press(key)
            expect(hunt.locator(BOXES).nth(1)).to_have_value(value)
        paste(hunt, "1 " * 16)
        for key, step in (("Home", "Step 0 of 45"), ("End", "Step 45 of 45")):
            hunt.get_by_role("slider", name="Step").press(key)
            expect(hunt).to_contain_text(step)
    with subtests.test("every control has a name"):
        expect_names(hunt)
    with subtests.test("the paste box grows, and is read to its end"):
        box = hunt.locator("textarea")
        box.fill("MIN moves first\n\n\n\n")
        assert box.evaluate("box => box.scrollHeight <= box.clientHeight")
        box.press_sequentially("3 5 2 9")
        click(hunt, "Load")
        expect(hunt).to_contain_text("Value 5, best move 0")
        expect(hunt.get_by_role("slider", name="Slider for leaf #3")).to_be_visible()
    with subtests.test("odd values stay as they are"):
        start = f'[[[500, -3], [2.7, float("inf")]], [[{2**60}, {1 / 3}], ['
        type_in(odd, 6, "-0.125")
        type_in(odd, 7, "eight")
        expect(odd.get_by_role("alert")).to_contain_text("must be one number")
        expect(odd.locator(BOXES).nth(7)).to_have_value("8")
        odd.locator(".widget-play button").first.click()
        expect(odd).to_contain_text("Step 1 of")
        odd.locator(".widget-play button").first.click()
        expect(odd).to_contain_text(start + "-0.125, 8]]]")
    with subtests.test("sliders stand under their leaves, on a phone too"):
        expect_to_fit_a_phone(page, odd)
        for leaf, text in ((0, "500"), (7, "8")):
            label = odd.locator("svg").get_by_text(text, exact=True).last.bounding_box()
            grip = odd.locator(HANDLES).nth(leaf).bounding_box()
            assert abs(grip["x"] + grip["width"] / 2 - label["x"] - label["width"] / 2) < 5
    with subtests.test("on a phone the code is under the tree, and Forward stays put"):
        tree, listing = (picture.bounding_box() for picture in code.get_by_role("img").all())
        assert listing["y"] > tree["y"] + tree["height"] and listing["width"] >= 330
        forward, places = code.get_by_role("button", name="Forward"), set()
        for step in range(3):
            tap(forward)
            expect(code).to_contain_text(f"Step {step} of")
            places.add(place_in(code, forward))
        assert len(places) == 1


def test_the_hunt(lab, subtests):
    page, hunt, keys = outputs(lab, ["mv.play(hunt)", "mv.play([[[1, 2], 3, 4], 0, [[5, 6]]])"], 2)
    with subtests.test("a double click on the 100 takes one door towards it"):
        hundred = hunt.locator("svg").get_by_text("100")
        hundred.dblclick(force=True)
        expect(hunt).to_contain_text("away from the 100")
        click(hunt, "Undo")
        expect(hunt).not_to_contain_text("away from the 100")
        settle(page)  # Undo replaces the picture, and the old one can't be clicked.
        hunt.locator("svg").get_by_text("45").dblclick(force=True, delay=100)
        settle(page)
        expect(hunt).to_contain_text("away from the 80. Pick a door.")
    with subtests.test("the keyboard keeps its place when its door goes"):
        keys.get_by_role("button", name="New deal").focus()
        for key in ("Tab", "ArrowRight", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(keys.get_by_role("button", name="left door, which holds 5")).to_be_focused()
        page.keyboard.press("Space")
        expect(keys).to_contain_text("You get 5, but you could have been sure of 6.")
        page.keyboard.press("Shift+Tab")
        expect(keys.get_by_role("button", name="New deal")).to_be_focused()
    with subtests.test("by touch, on a phone"):
        page.set_viewport_size({"width": 390, "height": 800})
        page.evaluate("jupyterapp.shell.collapseLeft()")
        tap(hunt.get_by_role("button", name="Start again"))
        expect(hunt).to_contain_text("You are MAX")
        tap(hunt.locator("svg").get_by_text("90"), times=2)
        page.wait_for_timeout(1000 * DOUBLE_CLICK)  # Any sooner, the next tap is this one's third.
        settle(page)
        door = hunt.get_by_role("button", name="holds 90")
        assert min(door.bounding_box()["width"], door.bounding_box()["height"]) >= 24
        tap(door)
        expect(hunt).to_contain_text("You get 90.")


def test_the_quiz(lab, subtests):
    steps = "mv.quiz([3, 5], mode='steps')"
    cells = ["mv.quiz([3, 5, 2, 9])", steps, steps, "mv.quiz(range(64), mode='steps')"]
    cells.append("mv.quiz([{'with a name that takes up a line or two': [3]}, 5], mode='steps')")
    page, quiz, keys, clicks, wide, wordy = outputs(lab, cells, seed=1)
    with subtests.test("Enter checks once, after the output is collapsed and expanded"):
        page.evaluate(COLLAPSE, True)
        expect(page.locator(".mv-enter:visible")).to_have_count(0)
        page.evaluate(COLLAPSE, False)
        quiz.locator(".mv-enter").evaluate("b => b.onclick = () => b.clicks = (b.clicks ?? 0) + 1")
        quiz.get_by_label("Value").press("Enter")
        assert quiz.locator(".mv-enter").evaluate("button => button.clicks") == 1
    with subtests.test("Enter checks all that was typed, and the focus goes back"):
        keys.get_by_label("α", exact=True).focus()
        for number, alpha in ((2, "-inf"), (3, "3")):
            page.keyboard.type(f"{alpha}")
            page.keyboard.press("Tab")
            page.keyboard.type("inf\n")
            expect(keys).to_contain_text(f"{number} of 3.")
            expect(keys.get_by_label("α", exact=True)).to_be_focused()
            expect(keys.get_by_label("β", exact=True)).to_have_value("")
    with subtests.test("a double click answers one question"):
        check = clicks.get_by_role("button", name="Check")
        for alpha, then in (("-inf", "2 of 3."), ("3", "3 of 3."), ("5", "3 of 3 without")):
            clicks.get_by_label("α", exact=True).fill(alpha)
            clicks.get_by_label("β", exact=True).fill("∞")
            check.focus()
            if alpha == "-inf":
                check.dblclick()
            else:  # Both are on their way before the kernel can answer the first.
                check.evaluate("button => { button.click(); button.click(); }")
            settle(page)
            expect(clicks).to_contain_text(then)
            expect(clicks).to_contain_text("Right.")
    with subtests.test("Solution fills the form in"):
        quiz.get_by_label("Value").fill("3")
        click(quiz, "Check")
        expect(quiz).to_contain_text("leaf #3")
        quiz.get_by_label("Value").fill("4")
        quiz.get_by_role("button", name="Solution").dblclick()
        expect(quiz.get_by_role("checkbox").nth(3)).to_be_checked()
        expect(quiz.get_by_label("Value")).to_have_value("3")
        click(quiz, "New problem")
        expect(quiz).to_contain_text("This is mv.exercise(")
        expect(quiz.get_by_role("checkbox").nth(3)).not_to_be_checked()
        expect(quiz.get_by_role("button", name="Solution")).to_be_disabled()
    with subtests.test("every control has a name"):
        expect_names(quiz)
        expect_names(keys)
    with subtests.test("the picture scrolls to the node in question"):
        wide.scroll_into_view_if_needed()
        expect(wide.locator("svg").get_by_text("?")).to_be_in_viewport()
    with subtests.test("it fits a phone"):
        expect_to_fit_a_phone(page, quiz)
    with subtests.test("a longer question doesn't move the buttons"):
        check = wordy.get_by_role("button", name="Check")
        before = place_in(wordy, check)
        for text in ("Hint", "Solution", "Check"):
            click(wordy, text)
        expect(wordy).to_contain_text("a line or two. What")
        assert place_in(wordy, check) == before
    with subtests.test("closing a notebook just as its outputs come back raises no error"):
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.evaluate(COLLAPSE, True)
        page.evaluate(CLOSE_AS_IT_EXPANDS)
        settle(page)
        assert errors == []
