"""The forms that courses use give the same tree as objects and as text."""

import json
import math
from itertools import count

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.trees.reading.text import literal
from tests.oracle import as_lists, nested

pytestmark = pytest.mark.filterwarnings("error")


def record(tree, names):
    if isinstance(tree, list):
        return {"name": f"n{next(names)}", "children": [record(t, names) for t in tree]}
    return {"name": f"n{next(names)}", "value": tree}


def walk(node):
    return [node, *(below for child in node.get("children", ()) for below in walk(child))]


def headed(node):
    if "value" in node:
        return (node["name"], node["value"])
    return [node["name"], *map(headed, node["children"])]


def paired(node):
    return (node["name"], node["value"] if "value" in node else [*map(paired, node["children"])])


def edges(root):
    links = [(n["name"], c["name"]) for n in walk(root) for c in n.get("children", ())]
    return links + [(n["name"], n["value"]) for n in walk(root) if "value" in n]


def tables(root):
    return {
        "below": {n["name"]: [c["name"] for c in n.get("children", ())] for n in walk(root)},
        "scores": {n["name"]: n.get("value") for n in walk(root)},
    }


@settings(max_examples=30)
@given(nested(st.integers(-9, 9) | st.just(math.inf), 12))
def test_every_form_as_an_object_and_as_text(tree):
    root = record(tree, count())
    objects = [root, headed(root), paired(root), edges(root), tables(root)]
    texts = [
        "\n".join(f"{name} = {table}" for name, table in tables(root).items()),
        "\n".join(f"{parent} -> {child}" for parent, child in edges(root)),
        f"Question 1\n```json\n{json.dumps(root, indent=1)}\n```",
    ]
    for spec in [*objects, *map(repr, objects), *texts]:
        graph = mv.build_tree(spec)
        assert as_lists(graph) == tree
        assert [name for _, name in graph.nodes(data="name")] == [n["name"] for n in walk(root)]


@pytest.mark.parametrize(
    ("spec", "tree"),
    [
        ([("w", 3), ("x", 5), ("y", 2), ("z", 9)], [[3, 5], [2, 9]]),
        ([[("w", 3), ("x", 5)], ("y", 2)], [[3, 5], 2]),
        ({"A": ["B", ("y", 2)], "B": [3, 5]}, [[3, 5], 2]),
        ({"kids": {1: [2, 3]}, "values": {2: 7, 3: 4}}, [7, 4]),
        ({"children": [3, 5, 2, 9]}, [3, 5, 2, 9]),
        ([{"id": 0, "children": [{"score": 3}, {"score": 5}]}], [3, 5]),
        ({"root": {"children": {"a": {"utility": 3}, "b": [5, 2]}}}, [3, [5, 2]]),
        ({"top": ["children", 1], "children": [3, 5]}, [[3, 5], 1]),
    ],
)
def test_more_forms(spec, tree):
    assert as_lists(mv.build_tree(spec)) == tree
    assert nx.utils.graphs_equal(mv.build_tree(repr(spec)), mv.build_tree(spec))


@pytest.mark.parametrize(
    "text",
    [
        "kids = {'A': ['B', 'C'], 'B': [3, 5]}\nstatic = {'A': 6, 'B': 1, 'C': 4}",
        '{"value": 6, "children": [{"value": 1, "children": [3, 5]}, {"value": 4}]}',
    ],
)
def test_inner_values_are_kept(text):
    values = dict(mv.build_tree(text).nodes(data="value"))
    assert values == {(): 6, (0,): 1, (0, 0): 3, (0, 1): 5, (1,): 4}
    assert mv.minimax(mv.build_tree(text, root="min")).value == 4


def test_a_record_may_say_who_moves_and_how_likely_it_is():
    coin = [{"probability": 0.25, "value": 8}, {"probability": 0.75, "type": "leaf", "value": 0}]
    spec = {"type": "MIN", "children": [5, {"type": "chance", "children": coin}]}
    assert mv.minimax(json.dumps(spec)).value == mv.minimax(f"mv.build_tree({spec})").value == 2
    with pytest.warns(UserWarning, match="skipped: isMax"):
        mv.build_tree({"isMax": False, "children": [3, 5]})


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("3 ? 2 9", [None, "x", None, None]),
        ("(? ?x) (?b ?)", ["y", "x", "b", "z"]),
        ("[('a', ?), ('b?', mv.unknown('k'))]", ["x", "k"]),
        ("W\t?\nX\t?n", ["x", "n"]),
        ("A: ? x; x: ?q ?q", ["y", "q", "q"]),
    ],
)
def test_unknowns(text, letters):
    graph = mv.build_tree(text)
    assert [data.get("unknown") for n, data in graph.nodes(data=True) if not graph[n]] == letters


def test_only_tuples_deep_in_lists_are_suspected_of_being_payoffs():
    for text in ["((3 5) (2 9))", "((3, 5), (2, 9))", "[(3, 5), (2, 9)]"]:
        assert as_lists(mv.build_tree(text)) == [[3, 5], [2, 9]]
    text = "[[(10, 1), (8, 3)], [(2, 4), (15, 9)]]"
    assert literal(f"game = {text}") == [[(10, 1), (8, 3)], [(2, 4), (15, 9)]]
    with pytest.warns(UserWarning, match="maxn"):
        assert mv.minimax(text).value == 8


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ([[3, 5], ["x", 9]], "'x', which is not a number"),
        (["max", ["min", 3, 5], 2], "starts with a player"),
        (("A", 0, [("B", 3), ("C", 5)]), "child of A, or its own value"),
        ([("leaf", 3), ("leaf", 5)], "Every pair starts with 'leaf'"),
        ([("A", "B"), ("B", "A")], "cycle"),
        ({"name": "A", "children": [{"name": "B"}]}, 'neither a "value"'),
        ({"name": "A", "children": ["B"]}, "only a name"),
        ("a = {'A': [1, 2]}\nb = {'A': [3, 4]}", "'A' is defined again in b"),
        ("a = {'A': ['B', 2]}\nb = {'B': 3, 'Q': 4}", "two roots: A, Q"),
        ("t = {'A': [1, 2]}\nprint(best('A'))", "line 2, is not part of one tree"),
        ("['A', ('B', 1 + 1)]", "'1 \\+ 1', at line 1, is not a number"),
        ("tree = mv.build_tree([3, 5], depth=1)", "takes only"),
        ("tree = mv.build_tree(nx.node_link_graph({'nodes': 1}))", "incomplete"),
    ],
)
def test_refusals(spec, message):
    with pytest.raises(mv.InputError, match=message):
        mv.build_tree(spec)


def test_text_is_never_run(tmp_path):
    with pytest.raises(mv.InputError):
        mv.build_tree(f"tree = mv.build_tree([open({str(tmp_path / 'made')!r}, 'w').write('1')])")
    assert not list(tmp_path.iterdir())
