"""Small pictures of positions. MAX is a cross and MIN a ring, so colour is never needed."""

from collections.abc import Sequence
from typing import Any

from ..palette import FAINT, FOCUS, INK, PLAYER
from .connect_four import ConnectFour
from .describing import rows_of, state_of_play, winning_cells
from .nim import Nim


def position_svg(position: Any) -> str:
    state, rows = state_of_play(position), rows_of(position) or ()
    if isinstance(position, Nim):
        return piles_svg(position.piles, state)
    if isinstance(position, ConnectFour):
        return grid_svg(rows, "Connect Four", state, to_win=4, by_column=True)
    return grid_svg(rows, "Tic-tac-toe", state, to_win=3, by_column=False)


def grid_svg(rows: Sequence[str], game: str, state: str, *, to_win: int, by_column: bool) -> str:
    """A board of X and O, with the number of each move: under its column, or in its cell."""
    size = 28 if by_column else 40
    width, height = size * len(rows[0]), size * len(rows)
    lines = [f"M{x} 0V{height}" for x in range(0, width + 1, size)]
    lines += [f"M0 {y}H{width}" for y in range(0, height + 1, size)]
    marks = [
        f'<rect x="{size * c}" y="{size * r}" width="{size}" height="{size}" fill="{FOCUS}"/>'
        for r, c in (divmod(cell, len(rows[0])) for cell in sorted(winning_cells(rows, to_win)))
    ]
    marks.append(_stroke("".join(lines), FAINT, 1))
    for cell, piece in enumerate("".join(rows)):
        y, x = (size * index + size // 2 for index in divmod(cell, len(rows[0])))
        if piece != ".":
            marks.append(_piece(piece, x, y, size // 4))
        elif not by_column:
            marks.append(_text(cell, x, y + 4, FAINT))
    if by_column:
        height += 18
        marks += [_text(n + 1, size * n + size // 2, height - 3) for n in range(len(rows[0]))]
    return _frame(marks, width, height, f"{game}: {' / '.join(rows)}", state)


def piles_svg(piles: Sequence[int], state: str) -> str:
    marks = []
    for pile, count in enumerate(piles):
        sticks = "".join(f"M{76 + 10 * stick} {28 * pile + 3}v20" for stick in range(count))
        marks += [_text(f"pile {pile}: {count}", 32, 28 * pile + 17), _stroke(sticks, INK, 3)]
    width = max(120, 76 + 10 * max(piles))
    return _frame(marks, width, 28 * len(piles), f"Nim: {', '.join(map(str, piles))}", state)


def _piece(piece: str, x: int, y: int, r: int) -> str:
    if piece == "X":
        return _stroke(f"M{x - r} {y - r}L{x + r} {y + r}M{x - r} {y + r}L{x + r} {y - r}")
    return f'<circle cx="{x}" cy="{y}" r="{r + 1}" stroke="{PLAYER["min"]}" stroke-width="4"/>'


def _stroke(path: str, colour: str = PLAYER["max"], width: int = 4) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}"/>'


def _text(text: object, x: int, y: int, colour: str = INK) -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}">{text}</text>'


def _frame(marks: list[str], width: int, height: int, title: str, state: str) -> str:
    # The white card keeps the ink visible in a dark theme.
    size = f'width="{width + 12}" height="{height + 30}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">'
        f'<title>{title}. {state}.</title><rect {size} fill="white"/>'
        '<g transform="translate(6 6)" fill="none" stroke-linecap="round" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">'
        f"{''.join(marks)}{_text(state, width // 2, height + 17)}</g></svg>"
    )
