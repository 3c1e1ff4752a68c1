import copy
import itertools
import pickle
import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import minimax_viz as mv
from minimax_viz.palette import FOCUS
from tests.games.reference import reachable

SAMPLES = [
    (mv.TicTacToe("XO./.X./..."), "TicTacToe('XO./.X./...')"),
    (mv.Nim().play((0, 3)), "Nim(0, 4, 5, player='min')"),
    (mv.ConnectFour("445").play(3), "ConnectFour('4453')"),
]
FOURS = [
    line
    for x, y in itertools.product(range(7), range(6))
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    for line in [[(x + k * dx, y + k * dy) for k in range(4)]]
    if all(0 <= a < 7 and 0 <= b < 6 for a, b in line)
]


def test_exactly_the_reachable_tic_tac_toe_boards_are_accepted():
    accepted = set()
    for cells in itertools.product("XO.", repeat=9):
        try:
            accepted.add(mv.TicTacToe("".join(cells)))
        except mv.InputError:
            continue
    assert accepted == set(reachable(mv.TicTacToe()))
    outcomes = [position.outcome() for position in accepted]
    assert (len(outcomes), *map(outcomes.count, (1, -1, 0))) == (5478, 626, 316, 16)


def test_connect_four_agrees_with_a_plain_grid():
    rng, outcomes = random.Random(0), set()
    for game in range(60):
        position, grid = mv.ConnectFour(), {}
        while position.outcome() is None:
            assert position.moves() == [x + 1 for x in range(7) if (x, 5) not in grid]
            quiet = [move for move in position.moves() if not position.play(move).outcome()]
            move = rng.choice(quiet if quiet and game % 2 else position.moves())
            height = sum(x == move - 1 for x, _ in grid)
            grid[move - 1, height] = 1 if position.player == "max" else -1
            position = position.play(move)
            totals = [sum(grid.get(cell, 0) for cell in line) for line in FOURS]
            unwon = 0 if len(grid) == 42 else None
            assert position.outcome() == (1 if 4 in totals else -1 if -4 in totals else unwon)
            assert position.estimate() == sum(totals) / 1000
        assert position.moves() == []
        outcomes.add(position.outcome())
    assert outcomes == {1, 0, -1}


def test_two_orders_of_moves_reach_one_position():
    assert len({mv.ConnectFour("1234"), mv.ConnectFour("3214"), mv.ConnectFour("2134")}) == 2


@pytest.mark.parametrize(("position", "text"), SAMPLES)
def test_a_position_is_a_value(position, text):
    assert repr(position) == text
    rebuilt = eval(f"mv.{text}")
    assert {position} == {rebuilt, copy.deepcopy(position), pickle.loads(pickle.dumps(position))}
    position.play(position.moves()[0])
    assert position == rebuilt
    with pytest.raises(AttributeError):
        position.player = "max"


def test_positions_print_as_boards():
    assert str(mv.TicTacToe("xo.\n.x.\n...")) == "X O .\n. X .\n. . ."
    assert str(mv.Nim(2, 0)) == "pile 0: ||\npile 1:"
    assert str(mv.ConnectFour("4453")).endswith(". . . O . . .\n. . O X X . .\n1 2 3 4 5 6 7")


@pytest.mark.parametrize(
    ("position", "title", "rings"),
    [
        (mv.TicTacToe("XO./.X./..."), "Tic-tac-toe: XO. / .X. / .... O to move.", 1),
        (mv.ConnectFour("1212121"), "XO...... X has won.", 3),
        (mv.Nim(0, 0), "Nim: 0, 0. MIN has won.", 0),
    ],
)
def test_a_picture_has_a_title_and_a_ring_for_each_o(position, title, rings):
    svg = ElementTree.fromstring(position._repr_svg_())
    assert svg.get("aria-label").endswith(title)
    assert len(svg.findall(".//{*}ellipse")) == rings


@pytest.mark.parametrize(
    ("position", "cells"),
    [
        (mv.TicTacToe("XX./OO./..."), []),
        (mv.TicTacToe("X.X/OOO/..X"), [(1, 0), (1, 1), (1, 2)]),
        (mv.ConnectFour("11223"), []),
        (mv.ConnectFour("12233434474"), [(2, 3), (3, 2), (4, 1), (5, 0)]),
    ],
)
def test_a_picture_marks_the_winning_line(position, cells):
    places = []
    for box in ElementTree.fromstring(position._repr_svg_()).findall(f"*[@fill='{FOCUS}']/*"):
        left, top, right = map(float, re.findall(r"[\d.]+", box.get("d"))[:3])
        places.append((top // (right - left), left // (right - left)))
    assert places == cells


def test_numpy_integers_are_moves():
    assert mv.TicTacToe().play(np.int64(4)) == mv.TicTacToe(".../.X./...")
    assert mv.ConnectFour().play(np.int8(7)) == mv.ConnectFour("7")
    assert repr(mv.Nim(3).play([np.int64(0), np.int64(2)])) == "Nim(1, player='min')"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: mv.TicTacToe("XO/./X../..."), "three rows of three"),
        (lambda: mv.TicTacToe("X0./.../..."), "letters X and O"),
        (lambda: mv.TicTacToe(None), "not a tic-tac-toe board"),
        (lambda: mv.TicTacToe("XX./.../..."), "2 X and 0 O"),
        (lambda: mv.TicTacToe("XXX/OO./O.."), "O has moved after X won"),
        (lambda: mv.TicTacToe("X../.../...").play(0), "Cell 0 is taken"),
        (lambda: mv.TicTacToe("XXX/OO./...").play(8), "game is over"),
        (lambda: mv.TicTacToe().play(-1), "from 0 to 8"),
        (lambda: mv.TicTacToe().play(True), "from 0 to 8"),
        (lambda: mv.ConnectFour(4453), "in quotes"),
        (lambda: mv.ConnectFour("40"), "from 1 to 7"),
        (lambda: mv.ConnectFour("4444444"), "Column 4 is full"),
        (lambda: mv.ConnectFour("12121212"), "game is over"),
        (lambda: mv.ConnectFour().play(0), "from 1 to 7"),
        (lambda: mv.ConnectFour().play([4]), "from 1 to 7"),
        (lambda: mv.Nim(3, -1), "Pile 1"),
        (lambda: mv.Nim([3, 4]), r"as in Nim\(3, 4, 5\)"),
        (lambda: mv.Nim(*[1] * 11), "10 or fewer"),
        (lambda: mv.Nim(3, player="me"), '"max" or "min"'),
        (lambda: mv.Nim().play(2), r"\(pile, sticks\)"),
        (lambda: mv.Nim().play((-1, 1)), "from 0 to 2"),
        (lambda: mv.Nim().play((0, 0)), "1 or more"),
        (lambda: mv.Nim().play((0, 4)), "which has 3"),
    ],
)
def test_illegal_boards_and_moves(attempt, message):
    with pytest.raises(mv.InputError, match=message):
        attempt()
