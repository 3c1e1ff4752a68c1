"""Work out how a run is meant to be read. The claims are then judged under that one reading."""

import ast
import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from . import source_facts
from .board_copies import fields
from .observe import Call
from .run_reading import RunReading
from .run_tree import SAMPLE, Run, Slot, is_number, score
from .source_text import names_in, source
from .turn_sources import (
    CHANCE,
    DEPTH,
    MAX,
    MIN,
    Turn,
    is_changed,
    named_aim,
    turn_sources,
    variable,
)

SLACKS = (0.3, 0.5)  # how far a discount or noise may move a value, as a share of the largest
PER_LINE = 25  # Readings are tried on about twice this many calls from each line that recurses.
PRUNING_WORDS = re.compile("prun|alpha_?beta|use_?ab", re.I)


class Misfit(NamedTuple):
    """How badly some calls fit. A right program can have soft misfits, but no hard ones."""

    hard: int
    soft: int


def read(run: Run) -> RunReading | None:
    """None if no score can be found in what the calls return."""
    by_line = defaultdict[Hashable, list[Call]](list)
    for call in run.inner:
        if call.end is not None and call.children[-1].end is not None:
            by_line[call.function, call.children[0].site].append(call)
    sample = list[Call]()
    for calls in by_line.values():
        sample += calls[:PER_LINE] + calls[PER_LINE :: len(calls) // PER_LINE + 1]
    if not sample or not (bases := [_base(run, slot) for slot in _score_slots(run, sample)]):
        return None
    turns = turn_sources(run, bases[0].bounds or ())
    best = _best(bases, turns, sample)
    odd = [c for fit in ("foreign", "worse", "better") for c in best.fits[fit][:PER_LINE]]
    if not set(odd) <= set(sample):
        sample = list(dict.fromkeys(sample + odd))
        best = _best(bases, turns, sample)
    moved = len(best.fits["better"]) + len(best.fits["foreign"])
    exact = sum(bool(best.value(call)) for call in best.fits["right"])
    for share in SLACKS if moved > exact and max(-best.low, best.high) < math.inf else ():
        loose = [replace(base, slack=share * max(-base.low, base.high)) for base in bases]
        if len((found := _best(loose, turns, sample)).fits["right"]) == len(run.inner):
            return found
    return best


def _score_slots(run: Run, sample: list[Call]) -> list[Slot]:
    """The score is the part that calls take from their children. It is never their move."""
    early = [call for call in run.calls[: 4 * SAMPLE] if call not in run.pickers] + sample
    slots = {s: None for c in early for s, x in (c.parts or {}).items() if is_number(x)}

    def merit(slot: Slot) -> tuple[bool, bool, float]:
        taken = 0
        for call in sample:
            value, below = score(call, slot), [score(child, slot) for child in call.children]
            if value is not None and None not in below:
                taken += any(min(below) <= x <= max(below) for x in (value, -value))
        varies = len({score(call, slot) for call in early} - {None}) > 1
        return 2 * taken >= len(sample), varies, taken

    usable = [slot for slot in slots or [None] if _leaf_scores(run, slot)]
    usable.sort(key=lambda slot: _is_named_bound(str(slot)))  # A node may hold its own α and β.
    merits = {s: merit(s) for s in [s for s in usable if not _is_a_move(run, s)] or usable}
    return [slot for slot in merits if merits[slot] == max(merits.values())][:4]


def _is_a_move(run: Run, slot: Slot) -> bool:
    for text in map(source, run.functions):
        found = [o for r in text.of(ast.Return) if r.value for o in text.origins(r.value, slot)]
        if any(map(text.is_move, found)) and not set(found) & set(text.sites):
            return True
    return False


def _leaf_scores(run: Run, slot: Slot) -> set[Any]:
    found = {score(call, slot) for call in run.calls if not call.children} - {None}
    return found if all(x == x for x in found) else set()  # NaN can't be compared.


def _base(run: Run, slot: Slot) -> RunReading:
    leaves = _leaf_scores(run, slot)
    bounds = None if _pruning_is_off(run) else _window_names(run, leaves)
    base = RunReading(run, slot, min(leaves), max(leaves), bounds)
    windows = [(c.level % 2, w) for c in run.calls[:SAMPLE] if (w := base.window(c))]
    orders = {(level, w[0] < w[1]) for level, w in windows if w[0] != w[1]}
    alternate = orders in ({(0, True), (1, False)}, {(0, False), (1, True)})
    return replace(base, swaps=alternate and not any(map(_is_named_bound, bounds or ())))


def _is_named_bound(name: str) -> bool:
    return bool(re.search("alpha|alfa|beta|α|β", name, re.I))


def _window_names(run: Run, scores: set[Any]) -> tuple[str, str] | None:
    """The parameters that hold α and β, known by their names or by how they behave."""
    widest = max((abs(x) for x in scores if abs(x) < math.inf), default=0)
    early = run.inner[:SAMPLE]

    def takes_scores(name: str, given: dict[str, Any]) -> bool:
        passed: list[Any] = [[c.args.get(name) for c in call.children] for call in early]
        if abs(given[name]) < widest or not all(is_number(x) for row in passed for x in row):
            return False
        allowed = {abs(x) for x in (*scores, *given.values())}
        moves = any(len(set(row)) > 1 for row in passed)
        return moves and all(abs(x) in allowed for row in passed for x in row)

    for call in (run.inner[0], run.inner[0].children[0]):  # The first may be given dummies.
        given = {name: x for name, x in call.args.items() if name in call.function.names}
        given = {name: x for name, x in given.items() if is_number(x) and type(x) is not bool}
        names = [name for name in given if _is_named_bound(name)]
        if len(names) != 2:  # With both named, a third infinity is something else, such as a depth.
            names += [name for name in given if name not in names and abs(given[name]) == math.inf]
        if len(names) < 2:
            names += [name for name in given if name not in names and takes_scores(name, given)]
        if len(names) == 1:  # The other may never move, which is a mistake worth finding.
            names += [n for n in given if given[n] == -given[names[0]] and n not in names]
        if len(names) == 2:
            low, high = sorted(names, key=lambda name: (given[name], name))
            return low, high
    return None


def _pruning_is_off(run: Run) -> bool:
    """Nothing is cut, and the way out of the loop depends on a switch such as `use_pruning`."""
    early = run.inner[:SAMPLE]
    off = {name for name in early[0].args if all(call.args.get(name) is False for call in early)}
    for text in map(source, run.functions):
        for choice in (n for n in text.of(ast.If) if text.loops(n.lineno)):
            names = names_in(choice.test)
            named = {name for name in names if PRUNING_WORDS.search(name)}
            is_switch = names & off or (named and not _is_switched_on(early[0], choice, named))
            if is_switch and any(isinstance(n, ast.Break | ast.Return) for n in ast.walk(choice)):
                return not any(map(source_facts.leaves_early, run.inner))
    return False


def _is_switched_on(call: Call, choice: ast.If, names: set[str]) -> bool:
    """The way out of the loop needs these variables to be true, and they are."""
    if choice.orelse:
        return False
    test = choice.test
    needed = test.values if isinstance(test, ast.BoolOp) and type(test.op) is ast.And else [test]
    held = call.function.globals | dict(fields(call.args.get("self"))) | call.args
    plain = [part for part in needed if isinstance(part, ast.Name | ast.Attribute)]
    return names <= names_in(*plain) and all(held.get(name) is True for name in names)


def _best(bases: list[RunReading], turns: list[Turn], sample: list[Call]) -> RunReading:
    """The closest fit. Of equals, the one that the code's own flag and minus sign point to."""
    texts = [source(function) for function in bases[0].run.functions]
    negates = any(text.negates for text in texts)

    def rank(tried: tuple[RunReading, Misfit]) -> tuple[object, ...]:
        reading, misfit = tried
        against_the_text = reading.is_negamax != negates
        is_unlikely = bool(misfit.hard or (against_the_text and misfit.soft))
        cost = 2 * misfit.hard + misfit.soft
        return is_unlikely, cost, bool(reading.shared_aim), against_the_text

    tried = [pair for base in bases for pair in _negamaxes(base, turns, sample)]
    if not all(text.negates and len(text.sites) == 1 for text in texts):
        plain = [_minimax(replace(base, turn=turn), sample) for base in bases for turn in turns]
        tried.append(min(plain, key=lambda pair: (*rank(pair)[:2], _trusts_a_stale_flag(pair[0]))))
    return min(tried, key=rank)[0]


def _trusts_a_stale_flag(reading: RunReading) -> bool:
    """It would blame both players, going by what a flag was before the call changed it."""
    flag = reading.turn.flag
    return bool(reading.shared_aim and flag and is_changed(flag, reading.run))


def _misfit(reading: RunReading, calls: list[Call], aim: int) -> Misfit:
    fits = [reading.fit(call, aim) for call in calls]
    hard = fits.count("worse") + fits.count("foreign")
    return Misfit(hard, len(fits) - hard - fits.count("right"))


def _negamaxes(
    base: RunReading, turns: list[Turn], sample: list[Call]
) -> Iterator[tuple[RunReading, Misfit]]:
    flags = [t for t in turns if all(t.flag in call.args for call in sample)]
    early = base.run.calls[1:SAMPLE]
    flags = [t for t in flags if len({variable(call, t.flag or "") for call in early}) == 2]
    totals = [0, *(total for total in (1, 100) if 0 <= base.low <= base.high <= total)][:2]
    for turn, total in [(turn, total) for turn in (*flags, DEPTH) for total in totals]:
        reading = replace(base, turn=turn, total=total, swaps=False)
        players = frozenset(map(turn.player, base.run.inner[:SAMPLE] + sample))
        # With MIN, each value is for the player who has just moved.
        misfits = {aim: _misfit(reading, sample, aim) for aim in (MAX, MIN)}
        aim = min(misfits, key=misfits.__getitem__)
        evident = players if misfits[MAX] != misfits[MIN] else frozenset()
        reading = replace(reading, aims=dict.fromkeys(players, aim), evident=evident)
        yield (reading if aim == MAX else replace(reading, bounds=None)), misfits[aim]


def _minimax(base: RunReading, sample: list[Call]) -> tuple[RunReading, Misfit]:
    """Give each player the aim that its calls show."""
    first = {base.turn.player(call): call for call in reversed(base.run.inner[:SAMPLE] + sample)}
    first = dict(sorted(first.items(), key=lambda item: item[1].start))
    aims, hard, soft = dict[Hashable, int](), 0, 0
    for player in first:
        calls = [call for call in sample if base.turn.player(call) == player]
        options = (MAX, MIN, CHANCE) if calls and _can_average(calls[0]) else (MAX, MIN)
        misfits = {aim: _misfit(base, calls, aim) for aim in options}
        least = min(misfits.values())
        hard, soft = hard + least.hard, soft + least.soft
        closest = [aim for aim in options if misfits[aim] == least]
        if len(closest) == 1:
            aims[player] = closest[0]
        elif calls and (aim := start_aim(base, calls[0])) in closest:
            aims[player] = aim or MAX
    evident = frozenset(aims)
    shared = next(iter(aims.values())) if len(aims) > 1 == len(set(aims.values())) else None
    if shared := shared if shared and _are_rivals(base, first) else None:
        # Someone takes the wrong end. Their starting values, names or order say who.
        aims = {p: aim for p, call in first.items() if (aim := start_aim(base, call))}
        aims = aims if len(set(aims.values())) > 1 else {}
    reading = replace(base, aims=_completed(aims, first), evident=evident, shared_aim=shared)
    return reading, Misfit(hard, soft)


def _completed(aims: dict[Hashable, int], first: dict[Hashable, Call]) -> dict[Hashable, int]:
    """A player whose aim was not seen is taken to oppose one whose aim was."""
    for player, call in first.items():
        known = set(aims.values()) - {CHANCE}
        guess = -min(known) if len(known) == 1 else named_aim(call) or (MIN if known else MAX)
        aims.setdefault(player, guess)
    return aims


def _are_rivals(base: RunReading, first: dict[Hashable, Call]) -> bool:
    """Two ghosts in a row are on one side. Players who hand the turn to each other are not."""
    is_known = base.turn.flag or base.turn is DEPTH
    below = [child for call in base.run.inner[:SAMPLE] for child in call.children]
    follow = {base.turn.player(child) for child in below if is_known or child.children}
    return follow >= set(first) or {MAX, MIN} <= set(map(named_aim, first.values()))


def _can_average(call: Call) -> bool:
    text = source(call.function)
    sums = text.words & {"sum", "fsum", "mean", "fmean", "average", "dot"}
    return bool(sums) or not text.nodes or source_facts.adds_to_scores(call)


def changes_signs(call: Call) -> bool:
    return source(call.function).negates or source_facts.adds_to_scores(call, ast.Mult)


def start_aim(reading: RunReading, call: Call) -> int | None:
    """A best score that starts below every leaf is MAX's, and one that starts above is MIN's."""
    picks = call in reading.run.pickers
    if picks and not reading.is_negamax and changes_signs(call):
        return None  # It may look for the largest of the negated scores.
    start = source_facts.start_of(call, reading.slot, picks)
    if start and start[0] < 0 and start[0] <= reading.low:
        return MAX
    return MIN if start and start[0] > 0 and start[0] >= reading.high else None
