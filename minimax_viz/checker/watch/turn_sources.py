"""What in the learner's code may say whose turn it is: a flag, a branch, or the marks played."""

import ast
import re
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from .board_copies import PLAIN, SMALLEST_BOARD
from .observe import TURN_WORDS, Call, Routine
from .run_tree import SAMPLE, Run, move_to
from .source_facts import loops
from .source_text import Loop, names_in, source

MAX, MIN, CHANCE = 1, -1, 0
MAX_PLAYERS = 6


@dataclass(frozen=True)
class Turn:
    words: str  # for the report: "The turn is given by ..."
    player: Callable[[Call], Hashable]  # Calls with the same answer are the same player's.
    flag: str | None = None  # the variable, if it is one


DEPTH = Turn("the depth", lambda call: call.level % 2)
FUNCTION = Turn("which function is called", lambda call: call.function)


def turn_sources(run: Run, bounds: Collection[str]) -> list[Turn]:
    """The most trustworthy come first. The depth is last, since the code may never look at it."""
    early = run.inner[:SAMPLE]
    flags = [_flag(name, run) for name in _flag_names(run) if name not in bounds]
    flags.sort(key=lambda turn: turn.flag in run.counters)  # A turn_number only counts the moves.
    choosing = [turn for turn in flags if _is_switch(turn.flag, run)]
    # A flag that says "max" and picks the branch is believed, even if it never changes.
    told = [turn for turn in choosing if _named(turn.flag or "")]
    steady = [turn for turn in flags if always_changes(turn, early)]
    branches = [FUNCTION, Turn("the loop that runs", _loop)]
    if all(len({child.site for child in call.children}) == 1 for call in early):
        branches.append(Turn("the line that recurses", lambda c: (c.function, c.children[0].site)))
    branches += [_as_changed(t.flag) for t in flags if t.flag and is_changed(t.flag, run)]
    if all(map(mark, early)):
        branches.append(Turn("the mark that is played", mark))
    varied = [t for t in choosing + branches + flags if len(set(map(t.player, early))) > 1]
    # These never change in this run, though the code has two sides. That may be the fault.
    stuck = [*choosing]
    stuck += [FUNCTION] if len(run.functions) == 1 and has_a_twin(run.functions[0]) else []
    found = dict.fromkeys([*told, *steady, *varied, *stuck, DEPTH])
    return [turn for turn in found if len(set(map(turn.player, early))) <= MAX_PLAYERS]


def always_changes(turn: Turn, calls: list[Call]) -> bool:
    edges = [(call, child) for call in calls for child in call.children if child.children]
    if turn.flag and all(turn.flag in call.args for call in calls):
        edges = [(call, child) for call in calls for child in call.children]
    return bool(edges) and all(turn.player(call) != turn.player(child) for call, child in edges)


def _loop(call: Call) -> Hashable:
    return call.function, *loops(call)[:1]


def mark(call: Call) -> tuple[Any, ...]:
    """The one mark that its moves put on the board, in a tuple, or () if there is none.

    A move may put it in several cells, as in Othello.
    """
    moves = [tuple({*move_to(child).values()}) for child in call.children[:2] + call.children[-1:]]
    is_a_board = len(call.before or ()) >= SMALLEST_BOARD
    return moves[0] if is_a_board and len(set(moves)) == 1 == len(moves[0]) else ()


def variable(call: Call, name: str) -> Any:
    """An argument, or else a local variable as it was at the first child, if it is a plain one."""
    own = call.children[0].turns if call.children and name not in call.args else None
    value = (own or call.args).get(name)
    shades = value if type(value) is tuple else ()
    is_colour = 0 < len(shades) < 5 and all(type(x) is int and 0 <= x < 256 for x in shades)
    return value if isinstance(value, PLAIN) or is_colour else None


def _flag(name: str, run: Run) -> Turn:
    if len(run.functions) == 1:
        return Turn(name, lambda call: variable(call, name), name)
    return Turn(f"the function and {name}", lambda c: (c.function, variable(c, name)), name)


def is_changed(name: str, run: Run) -> bool:
    return any(name in f.names and name in f.turn_locals for f in run.functions)


def _as_changed(name: str) -> Turn:
    """A player with no move may hand the turn on inside the call, by changing its parameter."""

    def player(call: Call) -> Any:
        held = (call.children[0].turns or {}).get(name) if call.children else None
        return held if isinstance(held, PLAIN) else None

    return Turn(f"{name}, once the call has changed it", player)


def _flag_names(run: Run) -> Iterator[str]:
    """The variables that may hold the player: by name, or as all brothers get the same value."""
    early = run.inner[:SAMPLE]
    names = dict.fromkeys(name for call in early for name in call.args)
    names |= dict.fromkeys(name for function in run.functions for name in function.turn_locals)
    for name in names:
        values = {variable(call, name) for call in early} - {None}
        passed = [{variable(child, name) for child in call.children} for call in early]
        is_shared = all(len(row - {None}) < 2 for row in passed)  # unlike a move or a position
        is_argument = any(name in call.args for call in early)
        if TURN_WORDS.search(name) or (is_argument and name not in run.counters and is_shared):
            # A depth limit may differ from one search to the next, but no call changes it.
            rows = (row | {variable(call, name)} for call, row in zip(early, passed, strict=True))
            groups = [values.union(*passed)] if TURN_WORDS.search(name) else rows
            is_flag = any(len(group - {None}) > 1 for group in groups)
        else:
            is_flag = {type(value) for value in values} == {bool} and len(values) == 2
        if is_flag or (values and is_shared and name not in run.counters and _is_switch(name, run)):
            yield name


def _is_switch(name: str | None, run: Run) -> bool:
    return any(name in switches(function) for function in run.functions)


def switches(function: Routine) -> set[str]:
    """The parameters that, with no other variable, choose between two loops or max and min."""
    found = set()
    for choice in source(function).of(ast.If | ast.IfExp):
        tested = names_in(choice.test) & set(function.code.co_varnames + function.code.co_cellvars)
        body = choice.body if isinstance(choice, ast.If) else [choice.body]
        has_loop = any(isinstance(node, Loop) for part in body for node in ast.walk(part))
        if len(tested - {"self"}) == 1 and (has_loop or names_in(*body) & {"max", "min"}):
            found |= tested
    return found & set(function.names)


def has_a_twin(function: Routine) -> bool:
    """Is it one of a pair such as max_value and min_value?"""
    name = function.name.lower()
    twins = {name.replace("max", "min"), name.replace("min", "max")} - {name}
    return bool(_named(name)) and any(d.name.lower() in twins for d in source(function).file)


def _named(name: str) -> int | None:
    """MAX or MIN, if the name has just one of them. Words such as "minimax" don't count."""
    name = re.sub("(mini?|nega|expecti)_?max|max_?min|mine|termin", "", name.lower())
    return None if ("max" in name) == ("min" in name) else MAX if "max" in name else MIN


def named_aim(call: Call) -> int | None:
    """The player that its names suggest. That may settle a tie, but it never blames."""
    for name, on in [*call.args.items(), (call.function.name, True)]:
        if isinstance(on, bool) and (aim := _named(name)):
            return aim if on else -aim
    return None
