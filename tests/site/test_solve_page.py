"""The solve page and the live parts of a lesson, in Chromium. tests/web/test_live.py has the rest.

These need only: python -m scripts.site.solve site
"""

import random
import re
from fractions import Fraction
from urllib.parse import quote_plus

import pytest
from playwright.sync_api import expect

import minimax_viz as mv
from minimax_viz.web.embedding import explorer_html, hunt_html
from tests import oracle
from tests.figures.scenes import scene_of
from tests.site.hosting import SITE, hosted, visitor

PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
TEXTBOOK = "tree=3+12+8+2+4+6+14+5+2&branching=3&alphabeta"
LESSON = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="live/live.css"><script defer src="live/live.js"></script>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The solve page alone, beside a lesson and a page that frames it."""
    if not (SITE / "solve.html").exists():
        pytest.fail("There is no site to test. Run: make site", pytrace=False)
    made = tmp_path_factory.mktemp("solve")
    for name in ("solve.html", "live"):
        (made / name).symlink_to(SITE / name)
    parts = hunt_html(oracle.HUNT) + explorer_html(oracle.HUNT, algorithm="alphabeta")
    (made / "lesson.html").write_text(LESSON + parts, encoding="utf-8")
    frame = f'<iframe src="solve.html#{TEXTBOOK}&step=4" width="700" height="700"></iframe>'
    (made / "course.html").write_text(f'<link rel="icon" href="data:,">{frame}', encoding="utf-8")
    return made


@pytest.fixture
def host(folder):
    with hosted(folder) as serving:
        yield serving
    assert (serving.elsewhere, serving.missing) == ([], [])


@pytest.fixture
def phone(browser, host):
    with visitor(browser, host, **PHONE) as page:
        errors = []
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


def settled(page):
    page.wait_for_function("!document.querySelector('[data-busy]')")
    return page


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def follow(page, link):
    """Go to another link without loading Python again."""
    page.evaluate(
        "link => new Promise(done => { onhashchange = done; location.hash = link; })", link
    )
    return settled(page)


def test_pictures_sentences_and_marks_are_the_packages_on_random_trees(page, host):
    rng = random.Random(0)
    values = [*range(-3, 9), 2.5, Fraction(1, 3)]
    page.goto(f"{host.address}solve.html")
    settled(page)
    for rules in oracle.RULES * 3:
        lists = oracle.random_tree(rng, 3, lambda: rng.choice(values))
        layers = rng.choice([["max", "min"], ["min", "max"], oracle.random_layers(rng)])
        tree = mv.build_tree(lists, layers=layers)
        result = mv.alphabeta(tree, **rules)
        link = f"tree={quote_plus(repr(lists))}&layers={','.join(layers)}&alphabeta"
        link += "&no-prune-ties" * (not rules["prune_ties"])
        link += "&right-to-left" * rules["right_to_left"]
        for step in rng.sample(range(len(result.steps)), 3):
            follow(page, f"{link}&step={step}")
            assert page.locator(".sentence").text_content() == result.steps[step].text
            shown = page.locator(".tree text").all_text_contents()
            for label in scene_of(mv.draw(result, step=step)).labels:
                if label.role in ("value", "note", "number", "caption"):
                    shown.remove(label.text)
            assert not [text for text in shown if re.match(r"[-−≥≤?αβ#\d]", text)]
        leaf = rng.randrange(len(mv.leaves(tree)))
        button(page, f"Leaf #{leaf},").click()
        expect(page.locator(".sentence")).to_have_text(result.why(leaf))

        follow(page, f"{link}&quiz")
        cut = set()
        for wanted, value in [({leaf}, "2"), (set(result.pruned_leaves), str(result.value))]:
            for number in cut ^ wanted:
                page.get_by_role("checkbox", name=f"to leaf #{number},").press("Space")
            cut = wanted
            page.get_by_label("Value", exact=True).fill(value)
            page.keyboard.press("Enter")
            marked = mv.mark(tree, value=value, pruned_leaves=[f"#{n}" for n in cut], **rules)
            assert settled(page).locator(".marks").text_content() == marked.message
        assert marked.correct


def test_by_touch_it_takes_typing_while_it_loads_and_nine_leaves_fit(phone, host):
    held = []
    phone.context.route("**/minimax_viz.zip", lambda route: held.append(route))
    phone.goto(f"{host.address}solve.html")
    expect(phone.locator(".headline")).to_have_text("Alpha-beta: worth 3, from 7 of 9 leaves")
    expect(phone.get_by_text("Loading Python")).to_be_visible()
    phone.get_by_label("Type your leaves").fill("")
    phone.keyboard.type("31 52 23 94 10 60")
    button(phone, "Solve").tap()
    while not held:
        phone.wait_for_timeout(50)
    held[0].continue_()
    button(phone, "2 × 3").tap()
    expect(phone.locator(".headline")).to_contain_text("worth 23, from 5 of 6")

    phone.get_by_label("Type your leaves").fill("-10 52 23 94 10 60 77 18 99")
    button(phone, "Solve").tap()
    button(phone, "3 × 3").tap()
    for tab in ("Minimax", "Alpha-beta", "Edit", "Practise"):
        button(phone, tab).tap()
        widths = "[document.documentElement, document.querySelector('.tree')]"
        assert settled(phone).evaluate(f"{widths}.map(e => e.scrollWidth)") == [390, 390], tab
    dot = phone.get_by_role("checkbox", name="to leaf #4,")
    box = dot.bounding_box()
    phone.touchscreen.tap(box["x"] + 12, box["y"] + 29)  # on the edge, but off its dot
    expect(dot).to_be_checked()


def test_the_address_keeps_up_through_reload_back_and_a_broken_link(page, host):
    page.goto(f"{host.address}solve.html#{TEXTBOOK}&step=4")
    button(settled(page), "Forward").dblclick()
    expect(page).to_have_url(re.compile("step=6$"))
    button(page, "Edit").click()
    button(page, "Leaf #8").click()
    expect(page.get_by_label("Leaf #8", exact=True)).to_be_focused()
    page.keyboard.type("2\n7")  # Enter goes on to the next leaf, faster than Python answers.
    settled(page).keyboard.type("x\n")
    expect(page.locator(".slip")).to_contain_text("not one number")
    button(page, "Add child").dblclick()
    settled(page).reload()
    expect(settled(page).locator("textarea")).to_have_value("[[[7], 12, 8], [2, 4, 6], [14, 5, 2]]")
    page.go_back()
    page.go_back()
    expect(page.locator(".headline")).to_have_text("Alpha-beta: step 6 of 15")
    expect(page.locator("textarea")).to_have_value("3 12 8 2 4 6 14 5 2")
    with page.expect_download() as download:
        button(page, "Download TikZ").click()
    assert "step 6 of 15" in download.value.path().read_text(encoding="utf-8")

    name = "<img src=x onerror=document.title=1>"
    follow(page, "tree=" + quote_plus(repr({name: [1, 2]})) + "&step=0")
    assert name in page.locator(".sentence").text_content() and not page.locator("img").count()
    deepest = "[" * 20 + "8, 9" + "]" * 20
    expect(follow(page, f"tree={deepest}").locator(".headline")).to_contain_text("sure of 8")
    # Python's own parser can overflow a browser's small stack, which ends the worker.
    for broken in ("1+" * 512, "[" * 5000, "(" * 199 + "1" + ")" * 199, "[" + "-" * 9000 + "1]"):
        expect(follow(page, f"tree={broken}").get_by_text("can't be opened").last).to_be_visible()
    page.locator("textarea").fill("3 5 2 9")
    page.keyboard.press("Enter")
    expect(page.locator(".headline")).to_contain_text("sure of 3")


def test_by_keyboard_alone(page, host):
    def press(keys):
        for key in keys.split():
            settled(page).keyboard.press(key)

    page.goto(f"{host.address}solve.html#{TEXTBOOK}")
    press("Home ArrowRight ArrowRight")
    expect(page.locator(".count")).to_have_text("2 of 15")
    press("End" + " Tab" * 8 + " ArrowRight ArrowRight ArrowRight Enter")
    expect(page.locator(".sentence")).to_contain_text("Leaf #3 had to be read")
    press("Tab " * 7 + "ArrowUp ArrowUp")
    expect(page.get_by_role("slider", name="Value of leaf #3")).to_be_focused()
    expect(page.locator(".headline")).to_contain_text("worth 4, from 9 of 9")
    press("ArrowDown ArrowDown" + " Shift+Tab" * 8 + " Enter")
    press("Tab ArrowRight ArrowDown ArrowRight Space ArrowRight Space Tab 3 Enter")
    expect(page.locator(".marks.right")).to_contain_text("The value is right.")


def test_a_leafs_slider_loses_no_quick_key_and_stops_at_its_ends(page, host):
    page.goto(f"{host.address}solve.html#{TEXTBOOK}")
    button(settled(page), "Leaf #0,").click()
    slider = page.get_by_role("slider", name="Value of leaf #0")
    slider.focus()
    for keys, value in [("ArrowUp " * 9 + "ArrowLeft", 11), ("End ArrowUp", 20), ("ArrowDown", 19)]:
        for key in keys.split():
            page.keyboard.press(key)
        assert f"#tree={value}+12+" in settled(page).url
        assert slider.input_value() == str(value)


@pytest.mark.parametrize("lost", ["worker.js", "pyodide.asm.wasm", "python_stdlib.zip"])
def test_if_python_fails_to_load_it_says_so_and_can_try_again(phone, host, lost):
    phone.context.route(f"**/{lost}", lambda route: route.abort())
    phone.goto(f"{host.address}solve.html#tree=7+8+1+2")
    expect(phone.get_by_text("Python could not be loaded")).to_be_visible()
    expect(phone.locator(".headline")).to_be_hidden()  # The example is not the link's tree.
    if lost == "worker.js":
        phone.context.unroute(f"**/{lost}")
        button(phone, "Try again").tap()
        expect(settled(phone).locator(".headline")).to_contain_text("sure of 7")


def test_a_link_works_in_a_frame(page, host):
    page.goto(f"{host.address}course.html")
    frame = settled(page.frames[1])
    button(frame, "Forward").click()
    expect(frame.locator(".headline")).to_have_text("Alpha-beta: step 5 of 15")


def test_a_lesson_loads_one_python_and_only_when_touched(phone, host):
    phone.goto(f"{host.address}lesson.html", wait_until="networkidle")
    hunt, explorer = phone.locator("section.mv").all()
    expect(explorer.locator(".headline")).to_contain_text("worth 90")
    assert {file.name for file in host.served} == {"lesson.html", "live.css", "live.js"}
    button(hunt, "Take the left").dblclick()
    button(explorer, "Leaf #1").tap()
    expect(settled(phone).locator(".sentence").first).to_contain_text("away from the 100. Pick")
    explorer.get_by_label("Leaf #1", exact=True).fill("10")
    expect(explorer.locator(".headline")).to_contain_text("worth 56")
    assert len(phone.workers) == 1 and phone.url.endswith("lesson.html")
