"""A position as a grid of buttons, which are made once and relabelled after each move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import ipywidgets as widgets

from ..games.connect_four import ConnectFour
from ..games.describing import caption_of, has_text, rows_of, winning_cells
from ..games.nim import Nim
from ..games.position import Position
from ..games.tic_tac_toe import TicTacToe
from ..palette import FOCUS, INK, PLAYER
from .common import button, stylesheet

MAX_STICKS_A_ROW = 12

# In ipywidgets 7 a button's style has no font size or text colour.
STYLE = f"""
.mv-board .jupyter-button {{ width: auto; height: auto; margin: 0; padding: 0; opacity: 1;
  white-space: pre-line; font: 12px/1.25 sans-serif; color: {INK}; background: white;
  border: 1px solid #9AA5B1; }}
.mv-board .jupyter-button:disabled {{ opacity: 1; cursor: default; }}
.mv-board .mv-X {{ font: bold 30px sans-serif; color: {PLAYER["max"]}; }}
.mv-board .mv-O {{ font: bold 30px sans-serif; color: {PLAYER["min"]}; }}
.mv-board .mv-last {{ background: #FFF3C4; }}
.mv-board .mv-line {{ background: {FOCUS}; }}
.mv-board .mv-win {{ color: #007A59; font-weight: bold; }}
.mv-board .mv-guess {{ color: #616E7C; font-style: italic; }}
.mv-board .mv-stick {{ padding-top: 28px; font-size: 11px; white-space: nowrap;
  background: linear-gradient({INK}, {INK}) center 4px / 5px 26px no-repeat white; }}
.mv-board .mv-plain {{ border: none; background: none; color: var(--jp-ui-font-color1); }}
.mv-board .mv-spare {{ display: none; }}
"""


@dataclass(frozen=True)
class Spot:
    """One button. `move` indexes the legal moves, and `shows_worth` marks one spot for each."""

    text: str = ""
    look: str = ""  # names of styles
    move: int | None = None
    shows_worth: bool = True


@dataclass(frozen=True)
class Plan:
    spots: list[Spot]
    columns: str  # as CSS
    row_height: int
    hint: str
    text: str = ""  # the position in words, where the buttons don't show it


def plan(history: Sequence[Any], moves: Sequence[Any]) -> Plan:
    """The game's own board, if that has a spot for every move. A subclass may have added some."""
    start, previous, position = history[0], history[-2:][0], history[-1]
    own = None
    if isinstance(position, TicTacToe | ConnectFour):
        own = _grid(position, previous, moves)
    elif isinstance(position, Nim) and max(start.piles) <= MAX_STICKS_A_ROW:
        own = _piles(position, max(1, *start.piles, *position.piles), moves)
    if own and {spot.move for spot in own.spots} >= set(range(len(moves))):
        return own
    spots = [Spot(caption_of(position, move), move=index) for index, move in enumerate(moves)]
    text = str(position) if has_text(position) or _has_repr(position) else ""
    text = "\n".join(map(" ".join, rows_of(position) or ())) or text
    return Plan(spots, "repeat(4, 104px)", 48, "Click a move.", text)


def _has_repr(position: Position) -> bool:
    return type(position).__repr__ is not object.__repr__


def _index(moves: Sequence[Any], move: object) -> int | None:
    return moves.index(move) if move in moves else None


def _grid(position: TicTacToe | ConnectFour, previous: Any, moves: Sequence[Any]) -> Plan:
    rows = rows_of(position) or ()
    cells, before = "".join(rows), "".join(rows_of(previous) or ())
    drops = isinstance(position, ConnectFour)
    line = winning_cells(rows, 4 if drops else 3)
    spots = []
    for cell, piece in enumerate(cells):
        move = _index(moves, cell % 7 + 1 if drops else cell)
        if piece != ".":
            look = piece + " last" * (piece != before[cell]) + " line" * (cell in line)
            spots.append(Spot(piece, look, move, False))
        elif drops:
            spots.append(Spot(move=move, shows_worth=cells[cell + 7 : cell + 8] != "."))
        else:
            spots.append(Spot(str(cell), move=move))
    if not drops:
        return Plan(spots, "repeat(3, 76px)", 76, "Click an empty cell.")
    spots += [Spot(str(n), "plain", _index(moves, n), False) for n in range(1, 8)]
    return Plan(spots, "repeat(7, 56px)", 44, "Click a column.")


def _piles(position: Nim, width: int, moves: Sequence[Any]) -> Plan:
    spots = []
    for pile, size in enumerate(position.piles):
        spots.append(Spot(f"pile {pile}", "plain"))
        spots += [Spot("", "stick", _index(moves, (pile, size - n))) for n in range(size)]
        spots += [Spot(look="plain")] * (width - size)
    hint = "Click a stick to take it and those to its right."
    return Plan(spots, f"repeat({width + 1}, 56px)", 50, hint)


class Board(widgets.VBox):  # type: ignore[misc]
    def __init__(self, on_move: Callable[[int], None]) -> None:
        self._on_move = on_move
        self._spots: list[Spot] = []
        self._looks: list[set[str]] = []
        self._text = widgets.HTML()
        self.grid = widgets.GridBox(layout={"grid_gap": "2px"})
        style = stylesheet(STYLE)
        super().__init__([style, self._text, self.grid], layout={"max_height": "420px"})
        self._text.layout.flex = self.grid.layout.flex = "0 0 auto"
        self.add_class("mv-board")

    def show(self, plan: Plan, captions: Sequence[str], worths: Sequence[str]) -> None:
        """`captions` and `worths` go with the moves. Without captions, nothing can be clicked."""
        self._spots = plan.spots
        self._text.value = f'<pre style="line-height:1.3">{escape(plan.text)}</pre>'
        self._text.layout.display = None if plan.text else "none"
        self.grid.layout.grid_template_columns = plan.columns
        self.grid.layout.grid_auto_rows = f"{plan.row_height}px"
        self._grow(len(plan.spots))
        spots = plan.spots + [Spot(look="spare")] * (len(self._looks) - len(plan.spots))
        for index, spot in enumerate(spots):
            text, look, tip = spot.text, set(spot.look.split()), ""
            if spot.move is not None and captions:
                tip = f"Play {captions[spot.move]}"
                if worths and spot.shows_worth:
                    text = f"{text}\n{worths[spot.move]}".strip()
                    look.add("guess" if "≈" in worths[spot.move] else worths[spot.move].split()[0])
            self._relabel(index, text, look, tip)

    def _grow(self, count: int) -> None:
        def make(index: int) -> widgets.Button:
            return button("", lambda: self._click(index), layout={})

        self.grid.children += tuple(map(make, range(len(self._looks), count)))
        self._looks += [set() for _ in range(len(self._looks), count)]

    def _relabel(self, index: int, text: str, look: set[str], tip: str) -> None:
        spot = self.grid.children[index]
        with spot.hold_sync():
            # Given an empty description, the browser would keep the old one.
            spot.description = text or "\N{NO-BREAK SPACE}"
            spot.tooltip, spot.disabled = tip, not tip
            for name in self._looks[index] - look:
                spot.remove_class(f"mv-{name}")
            for name in look:
                spot.add_class(f"mv-{name}")
        self._looks[index] = look

    def _click(self, index: int) -> None:
        # A click that was made while the solver thought may arrive after its spot has gone.
        if not self.grid.children[index].disabled and (move := self._spots[index].move) is not None:
            self._on_move(move)
