import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.cli import main
from tests import oracle
from tests.figures.scenes import AWKWARD, LONG, assert_legible, scene_of
from tests.oracle import HUNT


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("style", ["slide", "exam"])
@pytest.mark.parametrize("name", ["one leaf", "8", "27", "lopsided", "names", "chance", "nim"])
def test_every_style_is_legible(style, name):
    result = mv.alphabeta(AWKWARD[name])
    assert_legible(scene_of(mv.draw(AWKWARD[name], style=style, title=LONG, labels={"max": "you"})))
    assert_legible(scene_of(mv.draw(result, style=style, step=len(result.steps) // 2)))


def test_an_exam_figure_is_the_tree_alone_in_black_on_white():
    scene = scene_of(mv.draw(mv.alphabeta(HUNT), style="exam"))
    marks = [*scene.lines, *scene.shapes]
    assert all(mark.node is not None for mark in [*marks, *scene.labels])
    assert {label.colour for label in scene.labels} == {m.pen.stroke for m in marks} == {"#000000"}
    assert {mark.pen.fill for mark in marks} == {None, "#FFFFFF"}
    titled = scene_of(mv.draw(HUNT, style="exam", title="Question 2"))
    assert [label.text for label in titled.labels if label.node is None] == ["Question 2"]


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("values", [range(10), range(100), range(1000), range(-99, 100)], ids=str)
def test_an_exam_figure_of_27_leaves_has_no_type_under_7_points_at_16_cm(values):
    tree = mv.build_tree(random.Random(0).choices(values, k=27), branching=3)
    for subject in (tree, mv.alphabeta(tree)):
        scene = scene_of(mv.draw(subject, style="exam"))
        assert min(label.size for label in scene.labels) * (16 / 2.54 * 72) / scene.width >= 7
        assert sum(x.role == "value" and len(x.node) == 3 for x in scene.labels) == 27


def test_an_exam_figure_has_no_legend_so_it_warns_of_what_it_leaves_out():
    with pytest.warns(UserWarning, match="Left out of crowded rows: α and β"):
        mv.draw(mv.alphabeta(AWKWARD["81"]), style="exam")


@pytest.mark.parametrize(("depth", "branching", "least"), [(3, 2, 20), (4, 2, 17), (3, 3, 16)])
def test_a_slide_has_large_dark_bounds(depth, branching, least):
    result = mv.alphabeta(mv.exercise(1, depth=depth, branching=branching))
    scene = scene_of(mv.draw(result, style="slide"))
    notes = [label for label in scene.labels if label.role == "note"]
    assert (scene.width, scene.height) == (1280, 720)
    assert {len(label.node) for label in notes} == set(range(depth))
    assert all(label.size >= least and label.colour == "#1F2933" for label in notes)


@settings(max_examples=30)
@given(oracle.nested(st.integers(100, 999), 15), st.integers(0, 99))
def test_a_hidden_leaf_shows_only_once_it_is_read(lists, step):
    result = mv.alphabeta(lists)
    step %= len(result.steps)
    read = oracle.reads(lists)[: sum(" holds " in s.text for s in result.steps[: step + 1])]
    wanted = [str(v) if leaf in read else "?" for leaf, v in enumerate(oracle.flatten(lists))]
    scene = scene_of(mv.draw(result, step=step, hide_unread=True))
    boxes = {shape.node for shape in scene.shapes if (shape.role, shape.outline) == ("node", "box")}
    shown = sorted((x.node, x.text) for x in scene.labels if x.role == "value" and x.node in boxes)
    assert [text for _, text in shown] == wanted
    assert scene.contents.count("?") == wanted.count("?")


def test_each_option_has_a_flag(tmp_path, capsys):
    result, tree = mv.alphabeta(HUNT), " ".join(map(str, HUNT))
    for flags, subject, options in [
        (["--style", "slide", "--title", "Hi"], result, {"style": "slide", "title": "Hi"}),
        (["--hide-unread", "--only-cuts"], result, {"hide_unread": True, "steps": "cuts"}),
        (["--unsolved", "--style", "exam"], HUNT, {"style": "exam"}),
        (["--quiz"], result, {"quiz": True}),
    ]:
        ours, theirs = (tmp_path / f"{n}.{'tex' if subject is HUNT else 'html'}" for n in "ab")
        assert main(["solve", tree, "--alphabeta", "--out", str(ours), *flags]) == 0
        mv.save(subject, theirs, **options)
        assert ours.read_bytes() == theirs.read_bytes()
    assert main(["solve", tree, "--hide-unread"]) == 2
    assert "Name its file with --out" in capsys.readouterr().err


@pytest.mark.parametrize("style", ["lesson", "slide"])
def test_what_if_is_drawn_as_its_plot(style):
    scene = scene_of(mv.draw(mv.what_if("[[3, 5], [?x, 9]]"), style=style, title="Question 3"))
    assert_legible(scene)
    assert {"Question 3", "x ≤ 3"} <= {label.text for label in scene.labels}
    assert sum(line.role == "curve" for line in scene.lines) == 3
