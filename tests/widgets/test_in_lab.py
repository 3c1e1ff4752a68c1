"""The widgets in real JupyterLab, where sliders snap, clamp and answer back."""

import re

import nbformat
from playwright.sync_api import expect

from tests.lab import NOTEBOOKS


def widget_with(page, text):
    widget = page.locator(".jp-OutputArea-output", has=page.get_by_role("button", name=text)).last
    widget.scroll_into_view_if_needed()
    return widget


def test_notebook_01_runs_and_its_sliders_work(lab):
    page = lab.run_notebook(nbformat.read(NOTEBOOKS / "01_treasure_hunt.ipynb", 4))
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    assert page.locator("[data-mime-type='application/vnd.jupyter.error']").count() == 0
    explorer = widget_with(page, "Shuffle")
    expect(explorer).to_contain_text("Value 90, best move 0")
    image, handles = explorer.locator("img"), explorer.locator(".widget-vslider .noUi-handle")
    expect(image).to_have_js_property("complete", True)
    before = image.screenshot()

    whole, panel = explorer.bounding_box(), page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert whole["height"] < panel["height"] and whole["x"] + whole["width"] <= 1366

    handles.nth(1).hover()
    grip = handles.nth(1).bounding_box()
    page.mouse.down()
    page.mouse.move(grip["x"] + 8, grip["y"] + 90, steps=8)
    expect(explorer).to_contain_text("Value 56, best move 1")  # with the button still held
    page.mouse.up()
    assert image.screenshot() != before


def test_sliders_line_up_and_never_change_a_value_by_themselves(lab):
    page = lab.run_cells(
        [
            "import minimax_viz as mv\n"
            "from minimax_viz.figures import compose, layout, view\n"
            "e = mv.explore([500, -3, 2.7, float('inf'), 2**60, 1/3, 45, 8]); e",
            "puzzle, frame = view.puzzle(e._result.tree), layout.Frame()\n"
            "plan = compose.set_stage(puzzle, None, frame).layout\n"
            "print('at', *[plan.x[leaf.id] / plan.width for leaf in plan.rows[-1].nodes])",
        ]
    )
    explorer = widget_with(page, "Shuffle")
    boxes, handles = explorer.locator(".widget-text input"), explorer.locator(".noUi-handle")
    start = f'[[[500, -3], [2.7, float("inf")]], [[{2**60}, {1 / 3}], ['
    expect(explorer).to_contain_text(start + "45, 8]]]")
    for typed in ("-0.125", "123456", "7"):
        boxes.nth(6).fill(typed)
        boxes.nth(6).press("Enter")
        expect(explorer).to_contain_text(f"{start}{typed}, 8]]]")
    boxes.nth(7).fill("eight")
    boxes.nth(7).press("Enter")
    expect(explorer.get_by_role("alert")).to_contain_text("must be one number")
    expect(boxes.nth(7)).to_have_value("8")
    explorer.get_by_role("button", name="Reset").click()
    expect(explorer).to_contain_text(start + "45, 8]]]")

    shares = page.locator(".jp-OutputArea-output", has_text=re.compile("^at ")).inner_text().split()
    image = explorer.locator("img").bounding_box()
    for leaf, share in enumerate(shares[1:]):
        grip = handles.nth(leaf).bounding_box()
        assert abs(grip["x"] + grip["width"] / 2 - image["x"] - float(share) * image["width"]) < 5

    explorer.locator(".widget-play button").first.click()
    expect(explorer).to_contain_text("Step 2 of")
    expect(explorer).to_contain_text(start + "45, 8]]]")


def test_the_quiz_in_both_modes(lab):
    page = lab.run_cells(
        ["import minimax_viz as mv\nmv.quiz([3, 5, 2, 9])", "mv.quiz([3, 5, 2, 9], mode='steps')"]
    )
    quiz, steps = (page.locator(".jp-OutputArea-output").nth(i) for i in (0, 1))
    quiz.get_by_label("Value").fill("3")
    quiz.get_by_role("button", name="Check").click()
    expect(quiz).to_contain_text("departs from the search at leaf 3")
    quiz.get_by_role("checkbox").nth(3).check()
    quiz.get_by_role("button", name="Check").click()
    expect(quiz).to_contain_text("The pruned leaves are right")
    quiz.get_by_role("button", name="New problem").click()
    expect(quiz).to_contain_text("This is mv.exercise(")
    expect(quiz.get_by_role("button", name="Solution")).to_be_disabled()

    steps.get_by_label("α").fill("-inf")
    steps.get_by_label("β").fill("∞")
    steps.get_by_role("button", name="Check").click()
    expect(steps).to_contain_text("2 of 8.")
