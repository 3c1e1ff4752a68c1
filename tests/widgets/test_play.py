import html
import re

import ipywidgets as widgets
import pytest

import minimax_viz as mv
from minimax_viz.widgets import playing
from tests.games.reference import Countdown, Maze, broken
from tests.widgets.parts import every, named


def spots(match):
    return every(match, widgets.GridBox)[0].children


def click(match, move):
    next(spot for spot in spots(match) if spot.tooltip == f"Play {move}").click()


def labels(match):
    return [" ".join(spot.description.split()) for spot in spots(match)]


def status(match):
    return html.unescape(re.sub("<.*?>", "", match.children[0].value))


def show_worth(match):
    named(match, "Show what each move is worth").value = True


def test_a_whole_game_then_undo_and_start_again():
    match = mv.play(mv.TicTacToe())
    assert named(match, "Undo").disabled
    click(match, 0)
    assert status(match).startswith("The solver played 4. Your move, as X.")
    click(match, 1)
    click(match, 3)
    assert status(match) == "The solver played 6. The solver wins."
    assert all(spot.disabled for spot in spots(match))
    named(match, "Undo").click()
    assert "".join(labels(match)) == "XXO3O5678"
    named(match, "Start again").click()
    assert "".join(labels(match)) == "012345678"


def test_changing_sides_lets_the_solver_start():
    match = mv.play(mv.TicTacToe())
    named(match, "You play").label = "O"
    assert labels(match).count("X") == 1
    assert "Your move, as O" in status(match)
    assert named(match, "Undo").disabled


@pytest.mark.parametrize(("strength", "reply"), [("1 ply ahead", 0), ("2 plies ahead", 6)])
def test_only_the_weakest_solver_fails_to_block(strength, reply):
    match = mv.play(mv.TicTacToe(".../.O./..X"))
    named(match, "Solver looks").label = strength
    click(match, 7)
    assert status(match).startswith(f"The solver played {reply}.")


def test_worth_is_for_the_side_that_you_play():
    match = mv.play(mv.TicTacToe("XX./OO./X.."))
    show_worth(match)
    assert labels(match)[2::3] == ["2 draw", "5 win in 1", "8 loss in 2"]
    click(match, 5)
    assert status(match) == "You win."


def test_an_estimate_is_marked_and_sits_where_the_stone_would_land():
    match = mv.play(mv.ConnectFour("44"))
    show_worth(match)
    marked = {cell: label[0] for cell, label in enumerate(labels(match)[:42]) if label}
    assert marked == {31: "O", 38: "X"} | dict.fromkeys([24, 35, 36, 37, 39, 40, 41], "≈")


@pytest.mark.parametrize(("value", "text"), [(0, "≈0"), (0.99999, "≈−0.999"), (1e-9, "≈0")])
def test_an_estimate_never_looks_proved(value, text):
    assert playing.worth(mv.Solution(value, 1, None, 1, False), for_max=False) == text


def test_a_stick_takes_itself_and_those_to_its_right():
    match = mv.play(mv.Nim(3, 1))
    spots(match)[2].click()
    assert status(match).startswith("The solver played 1 from 0.")
    click(match, "1 from 1")
    assert status(match) == "You win."


def test_a_move_with_no_place_on_the_board_still_gets_a_button():
    class Passing(mv.TicTacToe):
        def moves(self):
            return [*super().moves(), "pass"]

    assert labels(mv.play(Passing())) == [*"012345678", "pass"]


def test_the_solver_may_move_twice_running():
    rooms = (("max", 0, (1,)), ("min", 0, (2,)), ("min", 0, (3,)), ("max", 0, (4,)), ("max", 0, ()))
    match = mv.play(Maze(rooms))
    click(match, [1])
    assert status(match).startswith("The solver played [2], then [3]. Your move")
    click(match, [4])
    assert status(match) == "It's a draw."


def test_a_turn_that_never_ends_is_an_error():
    match = mv.play(Maze((("max", 0, (1,)), ("min", 0, (2,)), ("min", 0, (1,)))))
    named(match, "Solver looks").label = "1 ply ahead"
    click(match, [1])
    assert "turn never ends" in status(match)


def test_a_readers_errors_and_text_are_shown_as_text():
    def refuse(self, move):
        raise KeyError("<b>")

    match = mv.play(broken(play=refuse, __str__=lambda self: "<i>"))
    click(match, 1)
    assert status(match) == "KeyError: '<b>'"
    assert any("&lt;i&gt;" in part.value for part in every(match, widgets.HTML))
    with pytest.raises(mv.InputError, match="not a game position"):
        mv.play("XO./.../...")


@pytest.mark.parametrize("position", [mv.TicTacToe(), mv.Nim(), mv.Nim(13, 2), Countdown()])
def test_moves_make_no_widgets_and_closing_leaves_none(monkeypatch, position):
    made, open_widget = [], widgets.Widget.open
    monkeypatch.setattr(widgets.Widget, "open", lambda w: (made.append(w), open_widget(w)))
    match = mv.play(position)
    count = len(made)
    while free := [spot for spot in spots(match) if not spot.disabled]:
        free[-1].click()
    assert re.search("win|draw", status(match))
    assert len(made) == count
    match.close()
    assert [widget for widget in made if widget.comm is not None] == []
