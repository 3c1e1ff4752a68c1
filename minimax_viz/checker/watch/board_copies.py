"""Find what looks like a board among a function's variables, and copy its cells quickly."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from itertools import chain
from numbers import Real
from types import FrameType
from typing import Any

Cells = tuple[Any, ...]
PLAIN = (Real, str, Enum, type(None))
MAX_CELLS = 250
SMALLEST_BOARD = 9  # A shorter list may well hold counts, and not cells.


@dataclass(frozen=True, slots=True)
class Finder:
    name: str
    attribute: str | None
    scope: Mapping[str, Any] | None  # the globals, unless it is an argument
    kind: type
    copy: Callable[[Any], Cells]
    width: int | None

    @property
    def word(self) -> str:
        """What the learner's code calls the board."""
        return self.attribute or self.name

    def cells(self, args: Mapping[str, Any]) -> Cells | None:
        board = (self.scope or args).get(self.name)
        if self.attribute:
            board = fields(board).get(self.attribute)
        try:
            return self.copy(board) if type(board) is self.kind else None
        except TypeError:  # Its rows have given way to numbers, so it was a tree.
            return None


def fields(thing: Any) -> Mapping[str, Any]:
    """An object's attributes or a small dict's items, by name."""
    if type(thing) is dict:
        return thing if len(thing) < 20 and all(type(key) is str for key in thing) else {}
    if isinstance(thing, tuple):
        return dict(zip(getattr(type(thing), "_fields", ()), thing, strict=False))
    if callable(thing) or type(thing).__module__ == "builtins":
        return {}
    if slots := getattr(type(thing), "__slots__", None):
        return {name: getattr(thing, name, None) for name in slots}
    return getattr(thing, "__dict__", {})


def find_board(frame: FrameType) -> Finder | None:
    """An argument, a global or an attribute of one. A name such as `board` settles a tie."""
    found = list(_candidates(frame.f_locals, None))
    # A global that it names itself comes before one that only its helpers may use.
    used = [*frame.f_code.co_names, *filter(_is_named, filter(str.islower, frame.f_globals))]
    shared = {name: frame.f_globals[name] for name in used if name in frame.f_globals}
    found += _candidates(shared, frame.f_globals)
    named = [finder for finder in found if _is_named(finder.word)]
    named.sort(key=lambda finder: (finder.copy is _height, len(finder.attribute or "")))
    stacks = [finder for finder in found if finder.copy is _height]
    big = [f for f in found if len(f.cells(frame.f_locals) or ()) >= SMALLEST_BOARD]
    return next(iter(named + stacks + big + found), None)


def _is_named(name: str) -> bool:
    return any(word in name.lower() for word in ("board", "grid", "state", "cells"))


def _candidates(variables: Mapping[str, Any], scope: dict[str, Any] | None) -> Iterator[Finder]:
    for name, thing in variables.items():
        for attribute, board in [(None, thing), *fields(thing).items()]:
            if type(board) is list and re.search("stack|history|path", attribute or ""):
                yield Finder(name, attribute, scope, list, _height, None)
            elif shape := _shape(board, _is_named(attribute or name)):
                yield Finder(name, attribute, scope, type(board), *shape)


def _height(moves: list[object]) -> Cells:
    """A game object that hides its board may still show how many moves have been made."""
    return (len(moves),)


def _shape(board: Any, is_named: bool) -> tuple[Callable[[Any], Cells], int | None] | None:
    copy: Callable[[Any], Cells]
    kind, width = type(board), None
    if kind.__name__ == "ndarray" and board.ndim in (1, 2) and board.size <= MAX_CELLS:
        copy, width = (lambda b: tuple(b.ravel().tolist())), (*board.shape, None)[1]
    elif kind not in (list, tuple, dict, str) or not (9 if kind is str else 2) <= len(board) < 250:
        return None
    elif kind is dict:
        copy = lambda b: tuple(b.values())  # noqa: E731
    elif _has_rows(board):
        copy, width = (lambda b: tuple(chain(*b))), len(board[0])
    else:
        copy = tuple
    cells = copy(board)
    if len(cells) > MAX_CELLS:
        return None
    if is_named and any(isinstance(cell, PLAIN) for cell in cells):
        # Beside its empty cells, a board may hold pieces such as ("white", "king").
        cells = tuple(x for cell in cells for x in (cell if type(cell) is tuple else [cell]))
    return (copy, width) if all(isinstance(cell, PLAIN) for cell in cells) else None


def _has_rows(board: Any) -> bool:
    """A row may be a string, but nine strings such as " X " are nine cells."""
    if not all(type(row) in (list, tuple, str) and len(row) == len(board[0]) > 2 for row in board):
        return False
    return type(board[0]) is not str or 2 * len(board[0]) > len(board)


def changes(old: Cells | None, new: Cells | None) -> dict[int, Any]:
    """The cells that differ, with what they now hold."""
    if not old or not new or len(old) != len(new):
        return {}
    return {i: y for i, (x, y) in enumerate(zip(old, new, strict=True)) if x != y}
