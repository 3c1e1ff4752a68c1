"""Table: does each answer from a table follow from an earlier search of the same position?"""

import math
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import is_dataclass
from typing import Any

from ..board_copies import PLAIN
from ..observe import Call
from ..run_reading import HUGE, RunReading, Window
from ..run_tree import walk
from ..source_facts import leaves_early
from ..table_use import has_table, hits
from ..turn_sources import variable
from .answers import Answer, Broken, CantTell, Shown, say, worst

UNMATCHED = CantTell("answers from the table that I can't trace to an earlier call of this run")
TOO_NARROW = CantTell("a window that is narrower than the table's entry allows")
EVERYTHING = (-math.inf, math.inf)


def table(reading: RunReading) -> Answer | None:
    if not has_table(reading):
        return None
    answered = hits(reading)
    names = list((answered or reading.run.inner)[0].args)
    # At a line where searched calls return too, a leaf may be one that is met for the first time.
    shared = {(call.function, call.line) for call in reading.run.inner}
    unjudged, found = set(answered), dict[Call, Broken | CantTell | None]()
    earlier = defaultdict[Hashable, list[Call]](list)  # by position
    has_strangers = False  # hits on positions that no earlier call had
    for call in (call for call in reading.run.calls if call not in reading.run.pickers):
        position = _position(reading, call, names)
        stored = [c for c in earlier[position] if c.end is not None and c.end < call.start]
        if call in unjudged and (stored or (call.function, call.line) not in shared):
            found[call] = _judge_hit(reading, call, stored)
            has_strangers |= not stored
            continue
        if call.children and not _is_narrowed_rightly(reading, call, stored):
            found[call] = TOO_NARROW
        earlier[position].append(call)
    if not found:
        return None
    answers = sorted(found.values(), key=lambda answer: answer is not TOO_NARROW)
    if has_strangers:  # Its key may join positions, as mirror images, so any hit may be right.
        answers = [UNMATCHED if isinstance(answer, Broken) else answer for answer in answers]
    words = "each answer from the table is backed by an earlier search"
    return worst(answers) or Shown(words, [*found])


def _position(reading: RunReading, call: Call, names: list[str]) -> Hashable:
    """The board and the player, or else the arguments but for the window and the depth."""
    run, flag = reading.run, reading.turn.flag
    if run.has_board and len(call.before or ()) > 1:
        return call.before, flag and not reading.is_negamax and variable(call, flag)
    skipped = {*(reading.bounds or ()), *run.counters, flag if reading.is_negamax else None}
    # Late in a long run the big arguments are not kept. Such a call then matches no other.
    return tuple(_frozen(call.args.get(name, call)) for name in names if name not in skipped)


def _frozen(thing: Any) -> object:
    """A value that can't change counts by what it holds, and anything else by its identity."""
    if isinstance(thing, tuple):
        return tuple(map(_frozen, thing))
    if is_dataclass(thing) and getattr(thing, "__dataclass_params__").frozen:  # noqa: B009 (mypy lacks it)
        return tuple(_frozen(getattr(thing, name)) for name in thing.__dataclass_fields__)
    return thing if isinstance(thing, (*PLAIN, frozenset)) else id(thing)


def _judge_hit(reading: RunReading, hit: Call, stored: list[Call]) -> Broken | CantTell | None:
    value, (alpha, beta) = reading.value(hit), reading.window(hit) or EVERYTHING
    # If a brother seems to be at the same position, the real one is hidden in some object.
    is_hidden = any(c.parent is hit.parent and c.site == hit.site and c.level for c in stored)
    if value is None or not stored or is_hidden:
        return UNMATCHED
    deep = [call for call in stored if _is_deep_enough(reading, call, hit)]
    low, high = _known(reading, deep)
    # A value above α says "at least this much", and one below β says "at most this much".
    if (value <= alpha or low >= value) and (value >= beta or high <= value):
        return None
    same = [call for call in stored if reading.value(call) == value]
    if not same or (reading.bounds and not reading.window(hit)):
        return UNMATCHED
    is_shallow = not set(same) & set(deep)
    is_extreme = value and {value, -value} == {reading.low, reading.high}
    if _is_a_win(reading, value) or (is_extreme and not is_shallow):
        return CantTell("whether a stored win may be taken as exact, at any depth and window")
    finding, does = f"returns {say(value)} from its table, but ", "returns the stored value"
    if is_shallow:
        finding += "that came from a search with less depth left"
        return Broken(hit, "shallow-table-hit", finding, hit.line, does)
    if any(value in (reading.window(call) or ()) for call in same) and reading.searches_ties:
        return CantTell("whether a stored value that only ties with its bound is exact")
    if any(_skipped_nothing(reading, call) for call in same):
        return CantTell("whether it stores a value outside the window only if nothing was cut")
    side = "at least" if low >= value else "at most"
    finding += f"the earlier search showed only that the value is {side} {say(value)}"
    return Broken(hit, "bound-stored-as-exact", finding, hit.line, does)


def _is_a_win(reading: RunReading, value: Any) -> bool:
    """It is the largest score of all, and is either huge or the only one but for a draw's."""
    sizes = reading.leaf_sizes
    return 0 < abs(value) == max(sizes) and (abs(value) >= HUGE or len(sizes - {0}) == 1)


def _skipped_nothing(reading: RunReading, stored: Call) -> bool:
    """With no cutoff, and no bound returned in place of a score, any window gives one value."""
    inner = (call for call in walk(stored) if call.children)
    return all(not leaves_early(c) and reading.value(c) in reading.scores(c) for c in inner)


def _is_deep_enough(reading: RunReading, stored: Call, hit: Call) -> bool:
    """A search with less depth left will still do if it never ran out of depth."""
    for name in (name for name, step in reading.run.counters.items() if step < 0):
        had, needs = stored.args.get(name), hit.args.get(name)
        if type(had) is int and type(needs) is int and had < needs and stored.children:
            return all(call.args.get(name) != 0 for call in walk(stored))
    return True


def _known(reading: RunReading, stored: list[Call]) -> Window:
    """The range in which earlier searches put the value. One outside its window is only a bound."""
    low, high = EVERYTHING
    for call in stored:
        value, (alpha, beta) = reading.value(call), reading.window(call) or EVERYTHING
        if value is None:
            continue
        low = max(low, value) if not call.children or value > alpha else low
        high = min(high, value) if not call.children or value < beta else high
    return low, high


def _is_narrowed_rightly(reading: RunReading, call: Call, stored: list[Call]) -> bool:
    given, passed = reading.own_window(call), reading.window(call.children[0], call)
    if not given or not passed or given == passed:
        return True
    low, high = _known(reading, [c for c in stored if _is_deep_enough(reading, c, call)])
    return bool(passed[0] <= max(given[0], low) and passed[1] >= min(given[1], high))
