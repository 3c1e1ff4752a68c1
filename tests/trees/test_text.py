import json
import math
import unicodedata
from fractions import Fraction
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.trees.limits import MAX_DEPTH
from minimax_viz.trees.values import plain
from tests.oracle import any_values, as_lists, flatten, nested

TREE = [[3, 15], [-2, 9]]


def read(text, **options):
    return as_lists(mv.build_tree(text, **options))


def names(text):
    return [name for _, name in mv.build_tree(text).nodes(data="name")]


@pytest.mark.parametrize(
    "text",
    [
        "3 15 -2 9",
        "3,15,-2,9,",
        "3;15;-2;9",
        "\t3\t15\t-2\t9\r\n",
        "3\r15\r\r-2\r9",
        "3,\n15,\n-2,\n9",
        "\ufeff3\xa015 ‒2\u2003+9\u200b",
        "３，１５，－２，９",
        "Leaf values (left to right): 3, 15, −2 and 9.",
        "Leaves:\n3, 15, –2, and 9",
        "My homework - week five\nvalue\n3\n15\n-2\n9",
        "leaf\tvalue\n1\t3\n2\t15\n3\t-2\n4\t9",
        "W\t3\nX\t15\nY\t-2\nZ\t9",
        "W\tX\tY\tZ\n3\t15\t-2\t9",
        "tree2 = [[3, 15],  # 1 left\n  [-2, 9],]",
        "scores: list[list[int]] = [[3, 15], [-2, 9]]",
        ">>> tree = mv.build_tree([3, 15, -2, 9])",
        "```python\nt = ((3, 15), (-2, 9))\n```",
        "import numpy as np\nt = np.array([[3, 15], [-2, 9]], dtype=np.int64)",
        "array([ 3., 15., -2.,  9.])",
        "[[ 3 15]\n [-2  9]]",
        "[np.int64(3), np.float64(15.0), -2, 9]",
        "static const int t[2][2] = {{3, 15}, /* 1, 2 */ {-2, 9}}; // 4 leaves",
        "std::vector<std::vector<float>> t = {{3.0f, 15}, {-2, 9L}};",
        "int[][] t = new int[][]{{3, 15}, {-2, 9}};",
        "var t = List.of(List.of(3, 15), Arrays.asList(-2, 9));",
        "let t = vec![3, 15, -2, 9];",
        "t <- c(3, 15, -2, 9)",
        "[3 15; -2 9]",
        "int t[2][2] = {3, 15, -2, 9};",
        "vector<vector<int>> t{{3, 15}, {-2, 9}};",
        "std::array<int, 4> t = {3, 15, -2, 9};",
        "(list 3 15 -2 9)",
        "(define tree\n  '((3 15) (-2 9)))",
        '{"leaves": [3, 15, -2, 9]}',
        r"$\left\{3, 15, -2, 9\right\}$",
        r"Leaves: 3, 15, $-2$, 9",
        r"3 & 15 & $-2$ & 9 \\",
        "W 3\nX  15 \nY -2\nZ 9",
        "Min-max homework, MAX moves first\n  3 15 -2 9",
        '"[[3, 15], [-2, 9]]"',
        "'((3 15)(-2 9)) ;; week 5",
        "(A (B 3 15) (C (Y -2) 9))",
        "[3, 15]\n[-2, 9]",
        '["3", "15", "-2", "9"]',
        "Leaves: W=3, X=15, Y=-2, Z=9",
        '{"W": 3, "X": 15, "Y": -2, "Z": 9}',
        '{"A": {"B": [3, 15], "C": {"Y": -2, "Z": 9}}}',
        '{"1": ["2", "3"], "2": [3, 15], "3": [-2, 9]}',
        "tree = {'A': ['B', 'C'], 'B': [3, 15], 'C': [-2, 9]}",
        "[B: [3, 15], {C: [-2, Z=9]}]",
        "A -> B C#\nB->3 15\nC# → -2, 9",
        "C: -2 9; A: B, C; B: 3 15.",
    ],
)
def test_forms(text):
    assert read(text) == TREE


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/4", Fraction(1, 4)),
        ("Fraction(-1, 3)", Fraction(-1, 3)),
        ("2.5", 2.5),
        ("−.5e−1", -0.05),
        ("9007199254740993", 2**53 + 1),
        ("-" + "9" * 1000, 1 - 10**1000),
        ("1_000", 1000),
        ("0", 0),
        ("6.", 6),
        *((t, math.inf) for t in ["+∞", "Infinity", "math.inf", "float('inf')", r"\infty"]),
        *((t, -math.inf) for t in ["-np.inf", '-float("inf")', "float(‘-inf’)", "−INF"]),
        ("Double.NEGATIVE_INFINITY", -math.inf),
    ],
)
def test_numbers_keep_their_type(text, value):
    assert (read(text), type(read(text))) == (value, type(value))


def test_rows_need_branching():
    for text in ["1 2 3\n4 5 6", "1,2,3\n4,5,6", "1, 2, 3; 4, 5, 6"]:
        assert read(text, branching=(2, 3)) == [[1, 2, 3], [4, 5, 6]]
        with pytest.raises(mv.InputError, match="one list of leaves, or one parent each"):
            read(text)
    with pytest.raises(mv.InputError, match="decimal mark"):
        read("2,5\n3,1", branching=2)


def test_a_declared_shape_is_kept():
    assert read("int t[2][4] = {3, 5, 2, 9, 1, 4, 7, 8};") == [[3, 5, 2, 9], [1, 4, 7, 8]]
    assert read("int t[4] = {3, 15, -2, 9};") == TREE


def test_names():
    assert names("R$ -> A&B 1; A&B -> 2 3")[:2] == ["R$", "A&B"]
    assert names("A = 3 5") == names("A: 3 5") == [None, None, None]
    assert names("A -> 3 5") == names("{A: [3, 5]}") == ["A", None, None]
    text = "“la racine”: ‘côté un’, e\u0301te\u0301\n'côté un' = 1\nété = 2"
    assert names(text) == ["la racine", "côté un", "été"]


def test_a_node_with_two_parents_is_copied():
    assert read("A: B C\nB: D 1\nC: 2 D\nD: 3 4") == [[[3, 4], 1], [2, [3, 4]]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" # nothing", "no leaves"),
        ("1 2\n3 4O", "'4O', at line 2, column 3, is not a number"),
        ("l2\n3\n4", "'l2', at line 1, column 1, is not a number"),
        ("4-2 1", "'4-2'.*not a number"),
        ("4 - 2 1", "'-'.*not a number"),
        ("8//2 1", "not a number"),
        ("1 2 ...", "not a number"),
        ("[1, null]", "'null'.*not a number"),
        ("1\t2\t#N/A\t4", "'#N/A'.*not a number"),
        ("1 2 /* 3 4", "not a number"),
        ("(min (max 1 2) (max 3 4))", "'min'.*not a number"),
        ("(x, 1, 2)", "'x'.*not a number"),
        ("__import__('os')", "not a number"),
        ("NaN\n1\n2", "line 1, column 1, is NaN"),
        ("1 000", "'000'.*starts with a zero"),
        ("007", "starts with a zero"),
        ("1 500, 2 500", "'2'.*set off differently"),
        ("1 500\t2 500", "set off differently"),
        ("A -> 1 1/2, 3", "set off differently"),
        ("1\u202f500", "thousands mark"),
        ("1,250,000\n2,250,000", "thousands mark"),
        ("1,5 2,5", "column 3.*decimal mark"),
        ("[1,5; 2,5]", "decimal mark"),
        ("W=1,5 X=2,5", "decimal mark"),
        ("1. 4 7 2", "number of a question"),
        ("1/0", "divides by zero"),
        ("1e999999999", "range of a float"),
        ("1e-999", "range of a float"),
        ("9" * 5000, "1,000 digits"),
        ("1, , 2", "column 6, has a value missing"),
        (",1,2", "value missing"),
        ("[1, 2,,]", "value missing"),
        ("1\t\t2", "value missing"),
        ("[[1, 2],\n [3, 4", r"line 2, column 2, is never closed. Add '\]'"),
        ("[1, 2]]", "column 7, closes a bracket that was never opened"),
        ("[1, 2)", "column 6, can't close .* column 1"),
        ("[1, ()]", "column 5, opens a node that has no children"),
        ("np.array([1, 2], 3)", "no options"),
        ("1 2 total: 3", "'1'.*part of the label"),
        ("Tree 1: 2 3", "'1'.*part of the label"),
        ("Leaves 3\n1 2", "start a comment with #"),
        ("{1: [2, 3]}", "in quotes"),
        ("W= X=1 Y=2", "'W'.*neither a value nor children"),
        ("A: B C\nB=1", "'C', at line 1, column 6, has neither"),
        ("A: 1 2\nA: 3 4", "line 2, column 1, is defined twice, first on line 1"),
        ('{"A": 1, "A": 2}', "defined twice"),
        ("A: B 1\nB: 2 3\n4 5", "'4'.*belongs to no name"),
        ("0 W=1 X=2", "'0'.*belongs to no name"),
        ("A: B 1\nB: A 2", "cycle: A -> B -> A"),
        ("A: 1 2\nB: 3 4", "two roots: A, B"),
        ("A\n  B\n    3\n    5\n    7\n  4", "'3', at line 3.*outline"),
        ("int t[][4] = {3, 5, 2, 9, 1, 4, 7, 8};", "declares rows"),
        ("int t[2][4] = {3, 5, 2, 9};", "declares rows"),
        ("int t[] = {3, 5};\nint n = 2;", "only the tree's statement"),
        ("3 & & 5", "value missing"),
        ("W\t\nX\t5\nY\t2", "missing at line 1"),
        (mv.TicTacToe(), "mv.unfold"),
        (Path("tree.txt"), "read_tree"),
        ("week5/tree.csv", "read_tree"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(mv.InputError, match=message):
        mv.build_tree(text)


def write(tree, brackets, separator):
    if not isinstance(tree, list):
        return plain(tree)
    return brackets[0] + separator.join(write(t, brackets, separator) for t in tree) + brackets[1]


@pytest.mark.filterwarnings("ignore:.*a node with one child")
@settings(max_examples=100)
@given(nested(any_values), st.sampled_from(["[]", "()", "{}"]), st.sampled_from([",", ", ", " "]))
def test_the_text_of_a_list_is_that_list(tree, brackets, separator):
    assert read(write(tree, brackets, separator)) == tree
    assert repr(read(repr(tree))) == repr(tree)


NAMES = st.text().filter(lambda name: name not in ("leaves", "values", "scores"))  # only labels


@settings(max_examples=100)
@given(nested(st.integers() | st.floats(allow_nan=False)), NAMES, st.sampled_from([None, 2]))
def test_json_is_read_as_json_reads_it(tree, name, indent):
    text = json.dumps({unicodedata.normalize("NFC", name): tree}, indent=indent)
    assert nx.utils.graphs_equal(mv.build_tree(text), mv.build_tree(json.loads(text)))


PIECES = [*"[](){},;:=\n\t \"'#/-.\\", "->", "A", "b", "inf", "1", "20", "0", "e", "array(", "and"]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_a_tree_or_an_input_error(text):
    try:
        tree = mv.build_tree(text)
    except mv.InputError:
        return
    assert nx.is_arborescence(tree)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"[](),;:=\n\t ", " x ", " y ", *[None] * 8]), max_size=12))
def test_no_number_is_dropped(pieces):
    text = "".join(piece or f" {11 + index} " for index, piece in enumerate(pieces))
    written = [11 + index for index, piece in enumerate(pieces) if piece is None]
    for branching in (None, max(1, len(written))):
        try:
            tree = read(text, branching=branching)
        except mv.InputError:
            continue
        assert set(flatten(tree)) == set(written)


def wrapped(depth, wrap):
    tree = 1
    for _ in range(depth):
        tree = wrap(tree)
    return tree


def path_graph(depth):
    graph = nx.path_graph(depth + 1, nx.DiGraph)
    graph.nodes[depth]["value"] = 1
    return graph


@pytest.mark.parametrize(
    "make",
    [
        lambda n: "[" * n + "1" + "]" * n,
        lambda n: '{"a": [' * n + "1" + "]}" * n,
        lambda n: "".join(f"n{i} -> n{i + 1}\n" for i in range(n)) + f"n{n} = 1",
        lambda n: wrapped(n, lambda tree: [tree]),
        lambda n: wrapped(n, lambda tree: {"a": [tree]}),
        lambda n: wrapped(n + 1, lambda tree: {"a": tree}),
        lambda n: wrapped(n, lambda tree: mv.chance([(1, tree)])),
        path_graph,
    ],
)
def test_the_depth_limit(make):
    assert len(mv.build_tree(make(MAX_DEPTH))) == MAX_DEPTH + 1
    for depth in (MAX_DEPTH + 1, 5000):
        with pytest.raises(mv.InputError, match="200 layers"):
            mv.build_tree(make(depth))


@pytest.mark.parametrize(
    "make",
    [
        lambda: "1 " * 2_000_000,
        lambda: "1 " * 2**17,
        lambda: "1; " * 2**17,
        lambda: "".join(f"n{i}={i}\n" for i in range(2**17)),
        lambda: "".join(f"n{i}: n{i + 1} n{i + 1}\n" for i in range(60)) + "n60=1",
        lambda: wrapped(60, lambda tree: [tree, tree]),
        lambda: wrapped(60, lambda tree: {"a": mv.chance([(0.5, tree), (0.5, tree)])}),
        lambda: np.zeros([2] * 17),
        lambda: range(10**30),
    ],
)
def test_the_node_limit(make):
    with pytest.raises(mv.InputError, match="200,000 nodes"):
        mv.build_tree(make())


def test_only_nodes_count_towards_the_limit():
    assert read("# 1 [2]\n" * 200_000 + "3 15 -2 9") == TREE
