"""Values: does each call return the best of its children's values, for its own player?"""

import ast
import math
from statistics import fmean
from typing import Any

from .. import source_facts as facts
from ..best_reading import start_aim
from ..observe import Call
from ..run_reading import HUGE, RunReading
from ..run_tree import SAMPLE, is_number
from ..source_text import names_in, source
from ..turn_sources import DEPTH, MAX, MIN, named_aim
from .answers import Answer, Broken, CantTell, Shown, at_return, at_start, say

COMPARISONS = {ast.Gt: "max", ast.GtE: "max", ast.Lt: "min", ast.LtE: "min"}


def values(reading: RunReading) -> Answer:
    fits = reading.fits
    if fault := _move_for_score(reading):
        return fault
    for call in sorted(fits["better"] + fits["worse"] + fits["foreign"], key=_when)[:SAMPLE]:
        if fault := _starting_value(reading, call) or _other_players_bound(reading, call):
            return fault
    worse = sorted((c for c in fits["worse"][:SAMPLE] if not _drops_a_child(reading, c)), key=_when)
    if worse and (reading.shared_aim or not fits["foreign"]) and not _has_a_reason(reading, worse):
        return _wrong_child(reading, worse[0])
    if strange := fits["foreign"] + worse:
        where = f"line {strange[0].line} of {strange[0].function.name} returns"
        return CantTell(f"I can't tell how the value that {where} comes from the calls below", True)
    if gap := _gap(reading):
        return CantTell(gap, is_unreadable=len(fits["better"]) > 4 * (len(fits["right"]) + 1))
    words = "each call backs up the right value from its children"
    return Shown(words, fits["right"] + fits["weighted"])


def _when(call: Call) -> tuple[int, int]:
    return call.end or 0, -call.level


def _move_for_score(reading: RunReading) -> Broken | None:
    """A call below the first returns a variable of its loop over moves, and no right value."""
    if _never_ranks(reading):
        return None
    keys = () if reading.slot is None else (reading.slot,)
    # With room left for noise, a small move may pass for a right value.
    right = set() if reading.slack else {*reading.fits["right"], *reading.fits["weighted"]}
    below = [call for call in reading.run.inner[:SAMPLE] if call.level and call.end is not None]
    below = [call for call in below if call not in right]
    for call in {(call.function, call.line): call for call in reversed(below)}.values():
        if (kept := [facts.kept_moves(call, expr, *keys) for expr in facts.returned(call)]) and all(
            kept
        ):
            finding = "returns a move, where its caller needs a score"
            return at_return(call, "move-for-score", finding)
    return None


def _starting_value(reading: RunReading, call: Call) -> Broken | None:
    """It returns the constant that it started from, which no child gave."""
    value, scores, aim = reading.value(call), reading.scores(call), reading.aim(call)
    start = facts.start_of(call, reading.slot)
    if not start or not aim or value != start[0] or value in scores or None in scores:
        return None
    due = aim * max(aim * x for x in scores)
    may_be_a_win = 0 < aim * value < HUGE and aim * value <= max(-reading.low, reading.high)
    stands_for_infinity = aim * due < aim * value <= -HUGE
    if may_be_a_win or stands_for_infinity or facts.adds_to_scores(call):
        return None
    finding = f"returns {say(value)}, the value that it started from"
    # With a start other than 0, the run may not show which player this is.
    return at_start(call, start, finding if value else f"{finding}, but should return {say(due)}")


def _other_players_bound(reading: RunReading, call: Call) -> Broken | None:
    """After its loop MIN returns α, or MAX returns β, though no child reached that bound."""
    aim = reading.aim(call)
    if not aim or not reading.bounds or reading.swaps or None in reading.scores(call):
        return None
    is_the_bound = list(map(ast.unparse, facts.returned(call))) == [reading.bounds[aim == MAX]]
    is_after_the_loop = facts.loops(call) and not source(call.function).loops(call.line)
    return _wrong_child(reading, call) if is_the_bound and is_after_the_loop else None


def _drops_a_child(reading: RunReading, call: Call) -> bool:
    """It may leave out a child with no moves, which returns infinity, or one cut short by time."""
    aim, scores = reading.aim(call) or MAX, reading.scores(call)
    if facts.leaves_early(call) and not facts.exits_on_scores(call, reading.bounds or ()):
        scores = scores[:-1]
    finite = [aim * x for x in scores if abs(x) < math.inf]
    return bool(finite and aim * reading.value(call) == max(finite))


def _has_a_reason(reading: RunReading, worse: list[Call]) -> bool:
    """Might a right program pass over the best child in these calls?"""
    first, run, leaves = worse[0], reading.run, reading.leaf_sizes
    makes_values = any(abs(reading.value(call)) not in leaves for call in reading.fits["better"])
    if reading.slack or makes_values or facts.adds_to_scores(first) or _never_ranks(reading):
        return True
    if all(not call.level and _has_its_own_return(reading, call) for call in worse):
        return True
    # Some of its calls may only order the moves, or probe them with a null window.
    is_mixed = all(len({child.site for child in call.children}) > 1 for call in worse)
    if is_mixed and (facts.loops(first) or len(first.children) > 2):
        return True
    if all(map(_passes_up_payoffs, run.inner[:SAMPLE])):
        return True
    # Where nothing gives the turn, the position may, and these calls may be the other player's.
    # And a function that never chooses is a helper, and no search.
    is_one_sided = len(_ways_to_choose(reading)) == 1 == len(source(first.function).sites)
    return reading.turn is DEPTH and not is_one_sided


def _never_ranks(reading: RunReading) -> bool:
    """Its results are only tested, so they may be a winner's number, or a winning move or 0."""
    for text in map(source, reading.run.functions):
        given = {*text.function.names, *text.move_names, "len"} - {*(reading.bounds or ())}
        ordered = [test for test in text.of(ast.Compare) if type(test.ops[0]) in COMPARISONS]
        ordered = [test for test in ordered if names_in(test) - given]
        ranked = [
            c
            for c in text.of(ast.Call)
            if names_in(c.func) & {"max", "min"} and text.holds_a_score(c)
        ]
        if ordered or ranked or not text.nodes:
            return False
    return True


def _has_its_own_return(reading: RunReading, root: Call) -> bool:
    """The first call may return a move that it looks up, or return by a line of its own."""
    text = source(root.function)
    looks_up = any(names_in(x) & {"index", "argmax", "argmin", "get"} for x in facts.returned(root))
    tests = [choice.test for choice in text.of(ast.If | ast.IfExp, root.line)]
    asks_depth = bool(names_in(*tests) & reading.run.counters.keys())
    lines = {call.line for call in reading.run.inner[:SAMPLE] if call.level}
    return looks_up or (asks_depth and root.line not in lines)


def _ways_to_choose(reading: RunReading) -> set[object]:
    """Which ends the code can take: by name, by a comparison, or by multiplying by a sign."""
    found = set[object]()
    for call in {call.function: call for call in reading.run.inner[:SAMPLE]}.values():
        text, bounds = source(call.function), set(reading.bounds or ())
        found |= text.words & {"max", "min", "sum"}
        found |= {"max", "min"} if facts.adds_to_scores(call, ast.Mult) else set()
        for test in (t for t in text.of(ast.Compare) if not names_in(t) & bounds):
            if text.is_score(test.left) and type(test.ops[0]) in COMPARISONS:
                found.add(COMPARISONS[type(test.ops[0])])
    return found


def _passes_up_payoffs(call: Call) -> bool:
    """Each player may have a score of their own, in a tuple that goes up whole."""
    parts = call.parts or {}
    is_numbers = len(parts) > 1 and all(map(is_number, parts.values()))
    return is_numbers and any(parts == child.parts for child in call.children)


def _wrong_child(reading: RunReading, call: Call) -> Broken:
    scores = reading.scores(call)
    due = max(scores) if reading.aim(call) == MAX else min(scores)
    shared = reading.shared_aim or 0
    is_always = shared and all(reading.fit(c, shared) != "worse" for c in reading.fits["worse"])
    is_always = is_always and start_aim(reading, call) != reading.aim(call)
    mistake = {MAX: "both-maximize", MIN: "both-minimize"}[shared] if is_always else None
    return at_return(
        call, mistake, f"returns {say(reading.value(call))}, but should return {say(due)}"
    )


def _gap(reading: RunReading) -> str | None:
    """What is left open when no value is wrong."""
    fits, early = reading.fits, reading.run.inner[:SAMPLE]
    if not reading.run.has_a_choice:
        return "how it chooses, since no call searched more than one move"
    if reading.slack:
        return "the discount or noise that moves values a little on their way up"
    if fits["better"]:
        return "values that beat every child's, as standing pat or a win scored with no call can"
    if fits["worse"]:
        return "whether it should pass over a child that returns infinity, or that was cut short"
    if fits["weighted"] and not _weights_are_steady(reading):
        return "the weights in what look like averages"
    if reading.is_negamax:
        return None if reading.shows_negation else "whether it takes the best negated score"
    if reading.shared_aim:
        return "whether the two players want different things, since both seem to take one end"
    choosing = [call for call in early if len(set(reading.scores(call))) > 1]
    if choosing and all(named_aim(call) == -(reading.aim(call) or 0) for call in choosing):
        return "which side is which, since what you call max takes the smallest value"
    seen = {reading.aims[player] for player in reading.evident}
    is_told = all(map(named_aim, early)) or reading.evident == set(reading.aims)
    if choosing and len(seen) == 1 and not is_told and len(_ways_to_choose(reading)) < 2:
        return "whether the two players want different things, since only one had a choice"
    return None


def _weights_are_steady(reading: RunReading) -> bool:
    """Does one rule for the weights give every average?"""
    calls = [call for call in reading.fits["weighted"] if call.children[-1].context][:SAMPLE]
    contexts = {call: [child.context or {} for child in call.children] for call in calls}
    for name in contexts[calls[0]][0] if calls else ():  # It may hold each child's probability.
        if all(_is_average(reading, c, [held.get(name) for held in contexts[c]]) for c in calls):
            return True
    # Or every other child may have the same share, as the 2s and the 4s have in 2048.
    for call in calls[:1] if len(calls) > 1 else ():
        scores = reading.scores(call)
        even, odd = fmean(scores[::2]), fmean(scores[1::2])
        share = (reading.value(call) - odd) / (even - odd or 1)
        return all(_is_average(reading, c, [share, 1 - share] * len(c.children)) for c in calls)
    return False


def _is_average(reading: RunReading, call: Call, weights: list[Any]) -> bool:
    weights = weights[: len(call.children)]
    if not all(is_number(w) and 0 <= w < math.inf for w in weights) or not sum(weights):
        return False
    mean = fmean(reading.scores(call), weights)
    return math.isclose(mean, reading.value(call), rel_tol=1e-6, abs_tol=1e-9)
