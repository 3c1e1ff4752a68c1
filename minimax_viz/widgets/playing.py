"""Play a game against the solver."""

from collections.abc import Mapping

import ipywidgets as widgets

from ..errors import InputError
from ..games.connect_four import ConnectFour
from ..games.describing import caption_of
from ..games.position import Position, after, check_position, is_max, moves_of, outcome_of
from ..games.solver import Solution, solve, solve_each
from ..games.table_search import MAX_PLIES
from ..games.tic_tac_toe import TicTacToe
from ..trees.values import pretty
from .boards import Board, plan
from .common import Panel, Status, button, checkbox, row

REPLY_SECONDS, WORTH_SECONDS = 0.4, 0.3
STRENGTHS = {"1 ply ahead": 1, "2 plies ahead": 2, "4 plies ahead": 4, "as far as it can": 0}
KEY = (
    "Worth to you, with best play. “win in 3” counts plies, this move included. "
    "A number with ≈ is only an estimate, between −1 and 1."
)


def play(position: Position) -> widgets.VBox:
    """A clickable board, with the solver as your opponent. You take the side that is to move.

    >>> import minimax_viz as mv
    >>> play(mv.TicTacToe())
    <TicTacToe against the solver; run this notebook to use it>
    """
    check_position(position)
    return Match(position)


class Match(Panel):
    def __init__(self, start: Position) -> None:
        self._history = [start]
        self._played = [""]  # the caption of the move that led to each position
        self._moves: list[object] = []
        you_are_max = outcome_of(start) is not None or is_max(start)
        self._status = Status(layout={"min_height": "22px"})
        guard = self._status.guard
        self._board = Board(guard(self._move))
        names = ("X", "O") if isinstance(start, TicTacToe | ConnectFour) else ("MAX", "MIN")
        self._side = _choice("You play", dict(zip(names, (True, False), strict=True)))
        self._side.value = you_are_max
        self._strength = _choice("Solver looks", STRENGTHS)
        self._strength.index = len(STRENGTHS) - 1
        self._worth = checkbox("Show what each move is worth")
        self._key = Status(layout={"margin": "2px 8px"})
        self._undo = button("Undo", guard(self._take_back))
        again = button("Start again", guard(self._restart))
        for control in (self._side, self._worth):
            control.observe(guard(lambda _: self._go_on()), "value")
        controls = widgets.VBox(
            [self._side, self._strength, self._worth, row(self._undo, again), self._key],
            layout={"width": "270px", "flex": "0 0 auto", "margin": "0 0 0 16px"},
        )
        table = row(self._board, controls, align_items="flex-start", flex_flow="row wrap")
        super().__init__([self._status, table])
        guard(self._go_on)()

    def summary(self) -> str:
        return f"{type(self._history[0]).__name__} against the solver"

    def _is_turn(self, position: Position, *, yours: bool) -> bool:
        return outcome_of(position) is None and (is_max(position) == self._side.value) == yours

    def _your_earlier_turns(self) -> list[int]:
        return [n for n, past in enumerate(self._history[:-1]) if self._is_turn(past, yours=True)]

    def _move(self, index: int) -> None:
        self._push(self._moves[index])
        self._go_on()

    def _push(self, move: object) -> None:
        position = self._history[-1]
        self._history.append(after(position, move))
        self._played.append(caption_of(position, move))

    def _take_back(self) -> None:
        if turns := self._your_earlier_turns():
            self._restart(turns[-1])

    def _restart(self, ply: int = 0) -> None:
        del self._history[ply + 1 :], self._played[ply + 1 :]
        self._go_on()

    def _go_on(self) -> None:
        """Let the solver move for as long as it is its turn, then hand over."""
        for count in range(1, MAX_PLIES):
            if not self._is_turn(self._history[-1], yours=False):
                return self._show()
            if count == 1:
                self._show()
            # In some games it moves several times running. Together those must still be quick.
            seconds = REPLY_SECONDS / count**2
            reply = solve(self._history[-1], depth=self._strength.value or None, seconds=seconds)
            self._push(reply.best_move)
        raise InputError("The solver's turn never ends. Make play() change the player.")

    def _show(self) -> None:
        position = self._history[-1]
        self._undo.disabled = not self._your_earlier_turns()
        self._moves = moves_of(position) if outcome_of(position) is None else []
        yours = self._is_turn(position, yours=True)
        captions = [caption_of(position, move) for move in self._moves if yours]
        layout = plan(self._history, self._moves)
        self._board.show(layout, captions, [])
        self._status.say(self._news(layout.hint), bold=not self._moves)
        self._key.say(KEY if self._worth.value else "")
        if yours and self._worth.value:
            found = solve_each([after(position, move) for move in self._moves], WORTH_SECONDS)
            self._board.show(layout, captions, [worth(s, self._side.value) for s in found])

    def _news(self, hint: str) -> str:
        position = self._history[-1]
        if self._is_turn(position, yours=False):
            return "The solver is thinking…"
        replies: list[str] = []
        for ply in reversed(range(1, len(self._history))):
            if not self._is_turn(self._history[ply - 1], yours=False):
                break
            replies.insert(0, self._played[ply])
        news = f"The solver played {', then '.join(replies)}. " if replies else ""
        outcome = outcome_of(position)
        if outcome is None:
            return f"{news}Your move, as {self._side.label}. {hint}"
        if outcome == 0:
            return f"{news}It's a draw."
        return news + ("You win." if (outcome > 0) == self._side.value else "The solver wins.")


def worth(solution: Solution, for_max: bool) -> str:
    """What a move is worth to its player, given the solution of the position after it."""
    value = solution.value if for_max else -solution.value
    if not solution.exact:
        shown = max(-0.999, min(round(float(value), 3), 0.999))  # 0.9999 must not look like a win.
        return f"≈{pretty(shown or 0)}"
    if solution.plies is None:
        return "draw"
    return f"{'win' if value > 0 else 'loss'} in {solution.plies + 1}"


def _choice(text: str, options: Mapping[str, object]) -> widgets.Dropdown:
    return widgets.Dropdown(
        options=list(options.items()), description=text, layout={"width": "auto"}
    )
