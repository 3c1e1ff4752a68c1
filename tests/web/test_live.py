"""The solve page, an embedded explorer and the hunt, without a browser. tests/site has the rest."""

import itertools
import random
import re
from urllib.parse import quote_plus

import pytest
from hypothesis import given, settings

import minimax_viz as mv
from minimax_viz.trees.build import build
from minimax_viz.web.embedding import explorer_html, hunt_html
from minimax_viz.web.live.link import Link
from tests import oracle
from tests.web.surfer import Surfer

TEXTBOOK = "tree=3+12+8+2+4+6+14+5+2&branching=3"
SCRIPT = "</textarea><script>alert(1)</script>\"'><img src=x>"
ESTIMATES = '{"children":[{"value":4,"children":[1,2]},{"value":3,"children":[8,9]}]}'


def tree_in(surfer):
    return oracle.as_lists(mv.build_tree(Link.read(surfer.link)[0].read_tree()[0]))


# Links are stored data. Add to these, and never change one. Each answer was worked from the tree.
@pytest.mark.parametrize(
    ("link", "headline", "said"),
    [
        (TEXTBOOK, "Minimax: MAX can be sure of 3", "MAX plays move 0"),
        (f"{TEXTBOOK}&alphabeta", "worth 3, from 7 of 9", "Pruned: leaves #4 and #5."),
        (f"{TEXTBOOK}&alphabeta&step=4", "step 4 of 15", "Leaf #2 holds 8"),
        (f"{TEXTBOOK}&step=999", "sure of 3", "The search is over"),
        (f"{TEXTBOOK}&right-to-left", "from 9 of 9", "Pruned: no leaves."),
        (f"{TEXTBOOK}&root=min&alphabeta=0", "MIN can hold MAX to 6", "MIN plays move 1"),
        (f"{TEXTBOOK}&letters&alphabeta=true", "from 7 of 9", "Pruned: leaves I and J."),
        ("tree=3+5+3+9&alphabeta", "from 3 of 4", "Pruned: leaf #3."),
        ("tree=3+5+3+9&no-prune-ties", "from 4 of 4", "worth 3"),
        ("tree=1+2+3+4+5+6&branching=2,3&layers=max,chance", "worth 5 on average", "move 1"),
        ("tree=4+6+0+9&layers=max,chance&leaf-range=0,9", "from 3 of 4", "worth 5"),
        ("tree=[[3,5],[2,[9,1]],-1/2]", "sure of 3", "move 0"),
        ("tree=%5B%5B3%2C%205%5D%2C%20%E2%88%9E%5D", "sure of ∞", "move 1"),
        ("tree=A+-%3E+B+C%0AB+-%3E+3+5%0AC+-%3E+4+9", "sure of 4", "move 1 (to C)"),
        (f"tree={quote_plus(ESTIMATES)}&depth=1", "worth 4, going by estimates", "move 0"),
        ("tree=3+5+?x+9&step=0", "Case 0: x ≤ 3", "skips leaf #3"),
        ("tree=3+5+2+9&what-if&vary=2&step=1", "Case 1: 3 < x ≤ 9", "worth x"),
        ("tree=3+5+?x+?y&vary=y&given=x%3D4", "y > 4", "worth 4"),
        ("tree=[[3,12,8],[2,?x,?y]]&alphabeta", "from 4 of 6", "Pruned: leaves x and y."),
    ],
)
def test_a_link_is_for_ever(link, headline, said):
    surfer = Surfer(link)
    assert headline in surfer.says("headline") and said in surfer.says("said")
    assert surfer.history == [link] and not surfer.says("note")


def test_the_keys_that_change_the_picture():
    link = "tree=31+52+23+94&alphabeta&step=2"
    assert {"31", "52", "#0"} <= set(Surfer(link).picture())
    assert "52" not in Surfer(f"{link}&hide-unread").picture()
    assert "#0" not in Surfer(f"{link}&no-numbers").picture()
    assert len(list(Surfer(f"{link}&shapes=circles").page.iter("ellipse"))) == 3
    assert "beta = min(beta, best)" in Surfer(f"{link}&show-code").find("code")[0].get("aria-label")
    assert "no code to show" in Surfer(f"{link}&show-code&layers=max,chance").says("said")


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("tree=[[3,5],[2,", "never closed"),
        ("tree=1+2+3+4&branching=3", "don't fill"),
        ("tree=1+2&step=-1", "step must be a whole number"),
        ("tree=1+2&root=me", "root must be"),
        ("tree=1+2&alphabeta=maybe", "takes no value"),
        ("tree=1+2&shapes=stars", "shapes must be"),
        ("tree=1+2&leaf-range=5", "lowest, highest"),
        ("tree=%FF%00%ED%A0%80", ""),
        ("tree=" + "1+" * 512, "limit is 256"),
        ("tree=" + "[" * 30 + "1" + "]" * 30, "limit is 20"),
        ("tree=" + "[" * 5000, ""),
        ("tree=" + "1" * 400_000, "limit"),
        ("tree=" + "".join(f"N{n}:+N{n + 1}+N{n + 1};" for n in range(60)) + "N60:+1+2", "limit"),
    ],
    ids=lambda text: text[:24],
)
def test_a_broken_link_says_why_and_the_page_goes_on(link, reason):
    surfer = Surfer(link)
    assert "This link can't be opened" in surfer.says("note") and reason in surfer.says("note")
    assert surfer.history == [link]
    assert "worth 7" in surfer.solve("7 8 1 2").says("headline") and not surfer.says("note")


def test_a_key_that_is_not_known_is_named():
    assert "ignores 'reorder'" in Surfer("tree=1+2&reorder=best").says("note")


def test_a_strangers_words_stay_text():
    tree = quote_plus(repr({SCRIPT: [{f"{SCRIPT}!": [1, 2]}, {f"{SCRIPT}?": 3}]}))
    surfer = Surfer(f"tree={tree}&step=0&{quote_plus(SCRIPT)}")
    assert SCRIPT in surfer.says("sentence")
    pages = [surfer.page, *(surfer.press(b).page for b in ("Leaf <", "Edit", "Practise"))]
    pages += [surfer.send("value:n", SCRIPT).press("Check").page, surfer.solve(SCRIPT).page]
    assert not {"script", "img"} & {element.tag for page in pages for element in page.iter()}
    assert surfer.page.find(".//textarea").text == f"\n{SCRIPT}"


@given(oracle.nested(oracle.any_values), oracle.layerings)
@settings(max_examples=40)
def test_any_tree_comes_back_from_its_link(lists, layers):
    try:
        tree = build(lists, layers=layers)
    except mv.InputError:
        return
    link, strange = Link.read(str(Link().holding(tree)))
    there, back = (
        [(n.id, n.player or n.value, n.probability) for n in one.walk()]
        for one in (tree, link.read_tree()[0])
    )
    assert there == back and not strange


@pytest.mark.parametrize(
    "text", ["1 2 3 4 5 6 7 8 9", "1 2 3\n4 5 6\n7 8 9", "[1,2,3,4,5,6,7,8,9]"]
)
def test_bare_numbers_get_a_button_for_each_shape(text):
    surfer = Surfer("tree=1+2&root=min").solve(text)
    assert [button.text for button in surfer.find("shapes")] == ["3 × 3", "9"]
    assert "feedback" not in surfer.find("note").get("class") and surfer.link == "tree=1+2&root=min"
    assert tree_in(surfer.press("3 × 3")) == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    assert "MIN can hold MAX to 3" in surfer.says("headline")
    assert tree_in(surfer.press("9")) == list(range(1, 10))


def test_typing_keeps_what_was_chosen_unless_the_text_says_otherwise():
    surfer = Surfer("tree=1+2+3+4+5+6&branching=2,3&layers=min,chance")
    assert surfer.solve("9 2 3 4 5 6").link == "tree=9+2+3+4+5+6&branching=2,3&layers=min,chance"
    surfer.solve("mv.build_tree([1, 2, 3, 4, 5, 6], branching=(3, 2))")
    assert tree_in(surfer) == [[1, 2], [3, 4], [5, 6]] and "sure of 5" in surfer.says("headline")
    surfer.send("swap", True).solve("MAX moves first\n3 5 2 9")
    assert "MAX can be sure of 3" in surfer.says("headline")
    assert "right to left" in surfer.solve("Search right to left.\n3 5 2 9").says("note")


def test_cells_from_a_spreadsheet_stay_as_they_were_pasted():
    cells = "name\tvalue\nW\t3\nX\t5"
    surfer = Surfer().solve(cells)
    assert surfer.page.find(".//textarea").text == f"\n{cells}" and tree_in(surfer) == [3, 5]


def test_a_tree_is_tapped_together_and_undone():
    surfer, trees = Surfer("tree=3+5+2+9").press("Edit"), [[[3, 5], [2, 9]]]
    for actions, tree in [
        ([("pick", "n-0-1"), ("leaf", "-"), ("leaf", "-4"), ("slide", "-3")], [[3, -3], [2, 9]]),
        ([("next", ""), ("leaf", "2,5")], [[3, -3], [2.5, 9]]),
        ([("add", "")], [[3, -3], [[2.5], 9]]),
        ([("pick", "n-1"), ("add", "")], [[3, -3], [[2.5], 9, 0]]),
        ([("pick", "n-1-0"), ("remove", ""), ("remove", "")], [[3, -3], [9, 0]]),
        ([("depth", "1")], [3, -3]),
        ([("branching", "3")], [3, -3, 0]),
    ]:
        for action in actions:
            surfer.send(*action)
        assert tree_in(surfer) == tree
        trees.append(tree)
    assert len(surfer.history) == len(trees)  # Back, like Undo, takes a leaf's edits as one.
    for tree in trees[-2::-1]:
        assert tree_in(surfer.press("Undo")) == tree


def test_layers_and_odds_can_be_changed():
    surfer = Surfer("tree=3+5+2+9").send("layer:1", "chance")
    assert "11/2 on average" in surfer.says("headline")
    assert "worth 4 on average" in surfer.send("layer:0", "min").says("headline")
    surfer = Surfer("tree=" + quote_plus("chance([(0.2, 10), (0.6, 30), (0.2, 99)])"))
    assert "worth 25 on average" in surfer.send("pick", "n-2").send("remove").says("headline")
    assert "equal odds" in surfer.send("pick", "n").send("add").says("slip")


def test_a_slip_changes_nothing():
    surfer = Surfer("tree=3+5+2+9").press("Edit").press("Leaf #1").send("leaf", "five")
    assert not surfer.says("slip") and "not one number" in surfer.send("next").says("slip")
    assert "limit is 256" in surfer.send("branching", "6").send("depth", "4").says("slip")
    assert len(oracle.flatten(tree_in(surfer))) == 36


def test_a_tap_on_a_leaf_says_why():
    result = mv.alphabeta(mv.build_tree([3, 12, 8, 2, 4, 6, 14, 5, 2], branching=3))
    surfer = Surfer(f"{TEXTBOOK}&alphabeta")
    assert all(surfer.press(f"Leaf #{n}").says("sentence") == result.why(n) for n in (0, 4, 8))
    assert Surfer("tree=3+5+?x+9").press("Leaf #3").says("sentence").endswith("skipped for x ≤ 3.")
    surfer = Surfer("tree=3+5+?x+?y")
    assert "Give a value for y: tap that leaf" in surfer.says("sentence")
    assert "x ≤ 3" in surfer.press("Leaf y").send("leaf", "9").says("cases")


def test_a_drag_never_changes_the_size_of_the_picture():
    surfer = Surfer("tree=3+5+2+9&alphabeta").press("Leaf #2")
    sizes = {surfer.send("slide", str(n)).find("sheet").get("style") for n in range(11)}
    assert len(sizes) == 1


@pytest.mark.parametrize("ending", ["svg", "tex"])
def test_a_download_is_what_save_writes(tmp_path, ending):
    mv.save(mv.alphabeta(oracle.HUNT), path := tmp_path / f"a.{ending}")
    surfer = Surfer(f"tree={'+'.join(map(str, oracle.HUNT))}&alphabeta")
    assert surfer.send("download", ending) == path.read_text(encoding="utf-8")


def test_practice_is_marked_by_mark_and_scores_first_tries():
    surfer, tree = Surfer(f"{TEXTBOOK}&quiz"), [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
    assert "nothing to check" in surfer.press("Check").says("marks")
    surfer.press("Cut the edge to leaf #4").press("Cut the edge to leaf #5")
    assert "not marked" in surfer.send("value:n", "three").press("Check").says("marks")
    assert surfer.state["score"] == []
    for value in ("2", "3"):
        said = surfer.send("value:n", value).press("Check").says("marks")
        assert said == mv.mark(tree, value=value, pruned_leaves="#4 #5").message
    assert surfer.state["score"] == [False]
    new = tree_in(surfer.press("New tree"))
    assert new != tree and len(oracle.reads(new)) < 9 and not surfer.says("marks")


def test_a_bare_quiz_deals_a_tree_and_puts_it_in_the_address():
    first, second = Surfer("quiz"), Surfer("quiz")
    assert len(first.history) == 1 and first.link != second.link
    assert Surfer(first.link).picture() == first.picture()


@pytest.mark.parametrize(("key", "is_right"), [("", True), ("&alphabeta", False)])
def test_either_tie_rule_is_right_until_the_link_names_one(key, is_right):
    surfer = Surfer(f"tree=3+5+3+9&quiz{key}").send("value:n", "3").press("Check")
    assert surfer.state["score"] == [is_right]


@pytest.mark.parametrize(
    ("typed", "is_right"),
    # The second MIN node is truly worth 1. Alpha-beta returns 2 there, or 3 if held to its window.
    [*itertools.product(["1", "2", "≤2", "<= 2", "3"], [True]), ("≥2", False), ("9", False)],
)
def test_an_inner_node_may_hold_its_value_or_what_the_search_returns(typed, is_right):
    surfer = Surfer("tree=[[3,5],[2,9,1]]&quiz").send("every", True).send("value:n", "3")
    surfer.send("cut", "n-1-1").send("cut", "n-1-2").send("value:n-1", typed).press("Check")
    assert surfer.state["score"] == [is_right]
    assert ("MIN node over leaves #2 to #4 is not right" in surfer.says("marks")) != is_right


def random_action(page, rng):
    controls = [element for element in page.iter() if element.get("name") not in (None, "copy")]
    name = rng.choice(sorted({control.get("name") for control in controls}))
    control = rng.choice([control for control in controls if control.get("name") == name])
    if control.tag == "select":
        return name, rng.choice([o for o in control if "disabled" not in o.attrib][:3]).get("value")
    if control.get("type") == "checkbox":
        return name, "checked" not in control.attrib
    if control.tag == "button":
        return name, control.get("value")
    return name, rng.choice(
        ["", "7", "-inf", "inf", "1/3", "?", "?y", "1 2 3", "[4, [5]]", "A: 1 2"]
    )


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_tapped_the_address_opens_the_same_picture(seed):
    rng, surfer = random.Random(seed), Surfer("tree=3+5+2+9&alphabeta&show-code")
    for _ in range(70):
        surfer.send(*random_action(surfer.page, rng))
        if not surfer.state["editing"] and not surfer.state["picked"]:
            again = Surfer(surfer.link)
            assert again.picture() == surfer.picture() and "can't be" not in again.says("note")


def test_an_embedded_explorer_keeps_its_labels_and_leaves_the_address_alone():
    section = explorer_html(oracle.HUNT, algorithm="alphabeta", labels={"max": "<you>"})
    surfer = Surfer(section=section)
    assert "worth 90, from 5 of 8" in surfer.says("headline")
    surfer.press("Leaf #1").send("slide", "10")
    assert "worth 56" in surfer.says("headline") and "<you>" in surfer.picture()
    assert "sure of 90" in surfer.press("Undo").press("Minimax").says("headline")
    assert surfer.history == [""]


def test_the_hunt_is_played_and_a_late_tap_does_nothing():
    surfer = Surfer(section=hunt_html(oracle.HUNT))
    said = surfer.press("Take the left").says("sentence")
    assert "away from the 100" in said and surfer.send("door", "n-0").says("sentence") == said
    assert "You get 20, but" in surfer.press("Take the left").says("sentence")
    assert "You get 90." in surfer.press("Undo").press("Take the right").says("sentence")
    assert "You are MIN" in surfer.press("Be MIN").says("sentence")


def test_undo_buys_no_better_roll():
    surfer = Surfer(
        section=hunt_html(mv.build_tree(range(64), branching=8, layers=["max", "chance"]))
    )
    results = set()
    for _ in range(6):
        results.add(re.search(r"You get \d+", surfer.send("door", "n-0").says("sentence"))[0])
        surfer.press("Undo")
    assert len(results) == 1


@pytest.mark.parametrize("typed", ["0 -5 2024 9", "1 2 3 4 ", "0 -0", "1234567890 1", "7"])
def test_the_short_cut_for_whole_numbers_gives_the_readers_tree(typed):
    assert mv.leaves(Link(typed).read_tree()[0]) == mv.leaves(typed)


def test_the_short_cut_leaves_a_leading_zero_to_the_reader():
    with pytest.raises(mv.InputError, match="starts with a zero"):
        Link("1 000").read_tree()
