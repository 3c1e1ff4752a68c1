import random

import pytest

import minimax_viz as mv
from tests.games.reference import Countdown, broken, plain, random_maze


def test_the_tree_has_the_value_of_the_game():
    rng = random.Random(0)
    games = [mv.TicTacToe("X../.O./..X"), mv.Nim(1, 2, player="min"), mv.ConnectFour("443")]
    for position in games + [random_maze(rng) for _ in range(50)]:
        for depth in range(4):
            assert mv.minimax(mv.unfold(position, depth)).value == plain(position, depth)[0]


def test_a_position_reached_twice_appears_twice():
    assert len(mv.unfold(mv.TicTacToe(), 3)) == 1 + 9 + 9 * 8 + 9 * 8 * 7


def test_moves_and_boards():
    tree = mv.unfold(mv.Nim(2, 1), 1)
    assert [move for *_, move in tree.edges(data="move")] == ["1 from 0", "2 from 0", "1 from 1"]
    assert tree.nodes[()] == {"player": "max", "board": ("||", "| ")}
    assert tree.nodes[(1,)] == {"value": 0, "board": (" ", "|"), "estimated": True}
    assert mv.unfold(mv.TicTacToe(), 1).nodes[(5,)]["board"] == ("...", "..X", "...")
    assert mv.unfold(mv.ConnectFour("1"), 1).nodes[(1,)]["board"][-2:] == (".......", "XO.....")


def test_a_readers_class_is_named_only_by_its_own_str():
    assert mv.unfold(Countdown(), 1).nodes[()] == {"player": "max"}
    named = mv.unfold(broken(__str__=lambda self: f"{self.left}\nleft"), 1)
    assert [name for _, name in named.nodes(data="name")] == ["7/left", "6/left", "5/left"]
    assert len(mv.unfold(broken(__str__=lambda self: "x" * 99), 0).nodes[()]["name"]) == 24


@pytest.mark.parametrize("position", [mv.TicTacToe(), mv.ConnectFour(), Countdown(5000)])
def test_too_big_a_tree_is_refused(position):
    with pytest.raises(mv.InputError, match="smaller depth"):
        mv.unfold(position, 1000)


def test_bad_depth():
    with pytest.raises(mv.InputError, match="depth must be"):
        mv.unfold(mv.Nim(), -1)


def test_a_readers_class_gets_boards_and_captions():
    game = broken(rows=lambda self: ["|" * self.left + " "], caption=lambda self, n: f"take {n}")
    tree = mv.unfold(game, 1)
    assert tree.nodes[(1,)]["board"] == ("||||| ",)
    assert tree.edges[(), (1,)]["move"] == "take 2"


def test_pieces_that_cannot_be_drawn_are_written():
    tree = mv.unfold(broken(rows=lambda self: ("..", ".." if self.left == 7 else "BW")), 1)
    assert [name for _, name in tree.nodes(data="name")] == ["../..", "../BW", "../BW"]


@pytest.mark.parametrize(
    "other",
    [
        6,
        ("XO", "OX"),
        property(lambda self: 1 / 0),
        lambda self, *_: [[0, 1], [1, 0]],
        lambda self, *_: ["ragged", "text"],
        lambda self, a, b: "XO",
    ],
)
def test_rows_and_caption_may_mean_something_else(other):
    members = {"rows": other, "caption": other}
    pairs = [(broken(**members), Countdown())]
    pairs += [(type("Mine", (g,), members)(), g()) for g in (mv.TicTacToe, mv.Nim, mv.ConnectFour)]
    for mine, usual in pairs:
        tree, expected = mv.unfold(mine, 1), mv.unfold(usual, 1)
        assert (tree.nodes, tree.adj) == (expected.nodes, expected.adj)
        assert str(mine).replace("Broken", "Countdown") == str(usual)
