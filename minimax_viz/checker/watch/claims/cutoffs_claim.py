"""Cutoffs: does each loop stop once a value passes the bound, and otherwise try every move?"""

import ast
import math
from typing import Any

from .. import source_facts
from ..observe import Call
from ..run_reading import RunReading
from ..run_tree import SAMPLE
from ..source_facts import always_exits, exits_on_scores, leaves_early, loops
from ..source_text import callee, holds, source
from ..turn_sources import CHANCE, MAX, MIN
from .answers import Answer, Broken, CantTell, Shown, at_child, say
from .window_claim import mirrored


def cutoffs(reading: RunReading) -> Answer | None:
    run = reading.run
    if fault := next(filter(None, map(_stops_after_one_row, run.inner[:SAMPLE])), None):
        return fault
    left = [c for c in run.parents if leaves_early(c) and not _meets_a_known_value(reading, c)]
    if not left and reading.bounds is None:
        return None
    is_plain = not reading.slack and CHANCE not in reading.aims.values()
    hasty = [call for call in left if not _is_cut(reading, call) and not _has_won(reading, call)]
    faults = [fault for call in run.inner if is_plain and (fault := _goes_on(reading, call))]
    faults += filter(None, (_skips_moves(reading, call, is_plain) for call in hasty[:20]))
    if faults:
        return min(faults, key=Broken.when)
    if hasty:
        line = loops(hasty[0])[-1].lineno
        return CantTell(f"why the loop over moves that starts at line {line} is left early")
    if reading.bounds is None:
        return Shown("a loop is left early only at a win", left)
    if not is_plain:
        return CantTell("the cutoffs, since values are averaged or adjusted on their way up")
    if not all(source(function).nodes for function in run.functions):
        return Shown("no cutoff is missed (to see one come too soon, I need the source)", run.inner)
    cut = [call for call in left if _is_cut(reading, call)]
    words = "no cutoff is missed, and none comes too soon" if cut else "no cutoff is due or made"
    return Shown(words, cut or run.inner)


def _goes_on(reading: RunReading, call: Call) -> Broken | None:
    """Going on after a tie with the bound is allowed, since textbooks differ on it."""
    aim, window = reading.aim(call), reading.own_window(call)
    if not aim or not window:
        return None
    bound = mirrored(window, aim)[1]
    for value, following in zip(reading.scores(call), call.children[1:], strict=False):
        if value is not None and aim * value > bound:
            passed = f"{say(value)} has passed {'β' if aim == MAX else 'α'} = {say(aim * bound)}"
            finding = f"goes on after {passed}, but should cut off"
            return at_child(call, following, "no-pruning", finding)
    return None


def _best(reading: RunReading, call: Call, aim: int) -> Any:
    return max((aim * x for x in reading.scores(call) if x is not None), default=-math.inf)


def _is_cut(reading: RunReading, call: Call) -> bool:
    aim, given = reading.aim(call), reading.own_window(call)
    if not aim or not given:
        return False
    # A table may have narrowed the window, which shows in what the first child is given.
    windows = [mirrored(w, aim) for w in (given, reading.window(call.children[0], call)) if w]
    return any(max(_best(reading, call, aim), own) >= other for own, other in windows)


def _meets_a_known_value(reading: RunReading, call: Call) -> bool:
    """A picker may search its own position first, and then stop at a move that has that value."""
    run = reading.run
    if call not in run.pickers or call.before is None or reading.is_negamax:
        return False
    whole = [root for root in run.roots[: run.roots.index(call)] if root.before == call.before]
    known = [(reading.aim(root), reading.value(root)) for root in whole if root not in run.pickers]
    return (reading.aim(call), reading.scores(call)[-1]) in known


def _has_won(reading: RunReading, call: Call) -> bool:
    """It has the best score that any leaf gives it, and its code has a test for such a score."""
    if not (aim := reading.aim(call)):
        return False
    best = _best(reading, call, aim)
    beats_a_draw = best > 0 or (aim == MIN and best == 0 == reading.low)
    if not beats_a_draw or best < max(aim * end for end in reading.ends) or always_exits(call):
        return False
    return not (reading.bounds and exits_on_scores(call, reading.bounds))


def _stops_after_one_row(call: Call) -> Broken | None:
    """With a loop for rows and one for columns, its return is indented into the outer one."""
    for loop in loops(call)[:-1] if call.end is not None else ():
        last, text = loop.body[-1], source(call.function)
        skips = any(text.loops(n.lineno)[-1:] == [loop] for n in text.of(ast.Continue))
        skips |= bool(loops(call)[-1].orelse)  # A `continue` there goes round the outer loop.
        is_inside = isinstance(last, ast.Return) and holds(last, call.line)
        # A loop over anything else may have one round, as over the items of {name: children}.
        counts = isinstance(loop, ast.For) and callee(loop.iter) in ("range", "enumerate")
        if is_inside and counts and not skips:
            finding = "returns in the first round of its outer loop, but should try the other moves"
            return Broken(call, "skips-a-child", finding, last.lineno, "is inside that loop")
    return None


def _skips_moves(reading: RunReading, call: Call, is_plain: bool) -> Broken | None:
    """A limit on time or on the number of moves is a choice. Any other early exit is a fault."""
    run, site = reading.run, call.children[-1].site
    alike = [c for c in run.parents if c.function is call.function and c.children[-1].site == site]
    # A picker's loop may be over depths, and not over moves.
    tries_moves = call not in run.pickers or source_facts.returns_a_move(call)
    if tries_moves and always_exits(call) and all(len(c.children) == 1 for c in alike):
        finding = "leaves its loop after one move, whatever that returns"
    elif is_plain and reading.window(call) and exits_on_scores(call, reading.bounds or ()):
        finding = "leaves its loop with no cutoff and no win"
    else:
        return None
    does = "makes the last call before the loop is left"
    return Broken(call, "skips-a-child", f"{finding}, but should try the other moves", site, does)
