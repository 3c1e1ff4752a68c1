"""Window: does each child get the α and β that its parent's window and its elder brothers give?"""

import ast
import math
from typing import Any

from .. import source_facts
from ..observe import Call
from ..run_reading import HUGE, RunReading, Window
from ..source_text import names_in
from ..table_use import has_table
from ..turn_sources import CHANCE, MAX
from .answers import Answer, Broken, CantTell, Shown, at_child, at_start, say, worst

NARROWED = CantTell("α and β, since some windows are narrower than usual, as null windows are")
RAISED = CantTell("a bound that no child gave, as standing pat or a win scored with no call sets")
WIDE_AT_THE_ROOT = CantTell("the first call's wide window, which may be meant, so as to find ties")


def window(reading: RunReading) -> Answer | None:
    if reading.bounds is None:
        return None
    if reading.slack or CHANCE in reading.aims.values():
        return CantTell("α and β, since values are averaged or adjusted on their way up")
    calls = [call for call in reading.run.parents if reading.aim(call) and reading.own_window(call)]
    narrows = has_table(reading)  # The table claim answers for a window that a table narrows.
    found = [slip for call in calls if (slip := _first_slip(reading, call, narrows))]
    if slip := (NARROWED if NARROWED in found else worst(found)):
        return slip
    if not set(calls) >= set(filter(reading.aim, reading.run.parents)) or not calls:
        return CantTell("α and β, since not every call is given a window")
    return Shown("α and β go down as they should", calls)


def mirrored(window: Window, aim: int) -> Window:
    """A player's own bound, then the other's. MIN's are negated, so that more is always better."""
    return window if aim == MAX else (-window[1], -window[0])


def _first_slip(reading: RunReading, call: Call, narrows: bool) -> Broken | CantTell | None:
    aim = reading.aim(call) or MAX
    own, other = mirrored(reading.own_window(call) or (0, 0), aim)
    earlier: list[Any] = []
    doubt: Broken | CantTell | None = None
    for child, value in zip(call.children, reading.scores(call), strict=True):
        due = max([own, *earlier]), other
        if due[0] > other:
            break  # It should have cut off, which is the cutoffs claim's to say.
        if (passed := reading.window(child, call)) and (got := mirrored(passed, aim)) != due:
            if narrows and not earlier and own <= got[0] <= got[1] <= other:
                own, other = got
            else:
                slip = _slip(reading, call, child, got, due, earlier)
                if slip and slip is not RAISED:
                    return slip
                doubt, own = doubt or slip, max(own, got[0])
        if value is None:
            break
        earlier.append(aim * value)
    return doubt


def _slip(
    reading: RunReading, call: Call, child: Call, got: Window, due: Window, earlier: list[Any]
) -> Broken | CantTell | None:
    """Why a window differs from the one that is due. None if it is as good."""
    aim, (mine, theirs) = reading.aim(call) or MAX, got
    is_null = 0 < theirs - mine <= 1
    is_shuffled = mine > theirs and sorted(map(abs, got)) == sorted(map(abs, due))
    is_shut = mine == theirs and abs(mine) == math.inf  # One bound is passed twice.
    if is_shuffled or is_shut or (theirs != due[1] and theirs in earlier and not is_null):
        return _wrong(reading, call, child, due, "bounds-swapped")
    if reading.is_negamax and reading.window(child) == due and not is_null:
        return _wrong(reading, call, child, due, "bounds-swapped")  # They were not negated.
    if theirs < due[1]:
        return NARROWED
    # Beyond the leaves' scores, one bound is as good as another.
    ends = [aim * end for end in reading.ends]
    if mine > max(due[0], min(ends)):
        start = source_facts.start_of(call, reading.slot)
        if start and start[0] == aim * mine and -HUGE < mine <= 0:
            finding = f"passes down {say(start[0])} as a bound, the value that it started from"
            return at_start(call, start, finding)
        return RAISED
    is_as_good = max(mine, min(ends)) >= due[0] and min(theirs, max(ends)) <= due[1]
    if is_as_good or call in reading.run.pickers:  # A picker may give each move a fresh window.
        return None
    if not call.level and _loop_asks_the_depth(reading, call):
        return WIDE_AT_THE_ROOT
    if len({child.site for child in call.children}) > 1 and not reading.turn.flag:
        return NARROWED  # Some of these calls may only order the moves.
    if mine in earlier[-1:] and mine != max(earlier):
        return _wrong(reading, call, child, due, None)  # It passes the last value, not the best.
    stays = got == mirrored(reading.own_window(call) or got, aim)
    return _wrong(reading, call, child, due, "no-pruning" if stays else "parent-only-pruning")


def _loop_asks_the_depth(reading: RunReading, call: Call) -> bool:
    """Then its code may treat the first call's bound differently from the rest."""
    inside = (node for loop in source_facts.loops(call)[:1] for node in ast.walk(loop))
    tests = [node.test for node in inside if isinstance(node, ast.If | ast.IfExp)]
    return bool(names_in(*tests) & reading.run.counters.keys())


def _wrong(
    reading: RunReading, call: Call, child: Call, due: Window, mistake: str | None
) -> Broken:
    right = mirrored(due, reading.aim(call) or MAX)
    if reading.flips(call, child):
        right = (reading.total - right[1], reading.total - right[0])
    was, should = (f"α = {say(a)}, β = {say(b)}" for a, b in (reading.window(child) or due, right))
    return at_child(call, child, mistake, f"passes down {was}, but should pass {should}")
