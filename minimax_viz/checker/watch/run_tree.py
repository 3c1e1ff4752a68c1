"""Pick the search out from everything that was called, and make a game tree of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from numbers import Real
from typing import Any

from . import source_facts
from .board_copies import changes
from .observe import Call, Observation, Routine
from .source_text import source

SAMPLE = 500  # This many calls show a program's habits, such as which argument counts the depth.
Slot = Any  # where the score is in what a call returns: an index, a key or an attribute


@dataclass(frozen=True)
class Run:
    roots: list[Call]  # There are several if it searches to one depth and then another.
    pickers: set[Call]  # the roots that only choose a move, and pass no score up
    calls: list[Call]  # in the order in which they were made
    inner: list[Call]  # those with children, but for the pickers
    caller: Call | None  # the call that was watched, or None for a search below another

    @cached_property
    def parents(self) -> list[Call]:
        return [call for call in self.calls if call.children]

    @cached_property
    def functions(self) -> list[Routine]:
        return list(dict.fromkeys(call.function for call in self.inner))

    @cached_property
    def counters(self) -> dict[str, int]:
        return counters(self.inner)

    @cached_property
    def has_a_choice(self) -> bool:
        return any(len(call.children) > 1 for call in self.parents)

    @cached_property
    def has_board(self) -> bool:
        """A board, unlike a table or a list of leaves, changes with most moves."""
        calls = self.parents[:SAMPLE]
        return 2 * sum(bool(move_to(call.children[0])) for call in calls) > len(calls)


def walk(root: Call) -> Iterator[Call]:
    stack = [root]
    while stack:
        call = stack.pop()
        yield call
        stack += reversed(call.children)


def move_to(call: Call) -> dict[int, Any]:
    """The cells in which its board differs from its parent's."""
    return changes(call.parent.before if call.parent else None, call.before)


def is_number(thing: object) -> bool:
    return type(thing) in (int, float) or isinstance(thing, Real)


def score(call: Call, slot: Slot) -> Any:
    """The number in what a call returned, or None."""
    found = call.out if call.parts is None or is_number(call.out) else call.parts.get(slot)
    return exact(found) if is_number(found) else None


def exact(number: Any) -> Any:
    """As a Python number. Sums of NumPy's integers can overflow, and then print a warning."""
    return number.item() if type(number).__module__ == "numpy" else number


def counters(calls: list[Call]) -> dict[str, int]:
    """The parameters that count moves, as a depth does, with their step of 1 or −1."""
    found, edges = {}, [(c.args, child.args) for c in calls[:SAMPLE] for child in c.children]
    for name in {name for call in calls[:SAMPLE] for name in call.function.names}:
        pairs = [
            (above[name], below[name]) for above, below in edges if name in above.keys() & below
        ]
        steps = {b - a if type(a) is type(b) is int else None for a, b in pairs} - {0}
        if steps in ({1}, {-1}):
            found[name] = 1 if steps == {1} else -1
    return found


def searches(observation: Observation) -> Iterator[tuple[Run, list[Run]]]:
    """Each outermost recursion, with the recursions that it starts at its leaves."""
    reach: dict[Routine, set[Routine]] = {}
    for function in observation.functions.values():
        reach[function], new = set(), function.callees
        while new:
            reach[function] |= new
            new = {callee for caller in new for callee in caller.callees} - reach[function]
    # A ring is a group of functions that all call each other, directly or not.
    rings = {frozenset(g for g in reach[f] if f in reach[g]): f for f in reach if f in reach[f]}
    for ring, function in rings.items():
        if not any(function in reach[f] for other, f in rings.items() if other != ring):
            lower = [r for r in rings if r != ring and r <= reach[function]]
            tops = [(_outermost(observation.top, r), r) for r in lower]
            main = _game_tree(_outermost(observation.top, ring), ring, observation.top.children[-1])
            yield main, [_game_tree(calls, r, None) for calls, r in tops if calls]


def _outermost(top: Call, ring: frozenset[Routine]) -> list[Call]:
    found, stack = [], [top]
    while stack:
        call = stack.pop()
        if call.function in ring:
            found.append(call)
        else:
            stack += reversed(call.children)
    return found


def _game_tree(tops: list[Call], ring: frozenset[Routine], caller: Call | None) -> Run:
    inner = _keep_only(tops, ring, set())
    if relays := _relays(inner, ring):
        tops = [_past(top, relays) for top in tops]
        inner = _keep_only(tops, ring, relays)
    roots = _with_pickers(tops, counters(inner)) if caller else tops
    pickers = {root for root in roots if root.function not in ring or _only_picks(root)}
    calls = [call for root in roots for call in walk(root)]
    for call in calls:
        for child in call.children:
            child.parent, child.level = call, call.level + 1
    return Run(roots, pickers, calls, [call for call in inner if call not in pickers], caller)


def _keep_only(tops: list[Call], ring: frozenset[Routine], relays: set[Routine]) -> list[Call]:
    """Drop the calls of helpers and relays. Returns the calls that still have children."""
    inner = []
    for call in (call for top in tops for call in walk(top) if call.children):
        call.children = [_past(c, relays) for c in call.children if c.function in ring]
        inner += [call] if call.children else []
    return inner


def _relays(calls: list[Call], ring: frozenset[Routine]) -> set[Routine]:
    """Functions that only hand a position on, as a cache or a dispatcher does."""
    sites = {(c.function, c.children[0].site): c for c in calls}
    choosers = {c.function for c in calls if len(c.children) > 1}
    choosers |= {c.function for c in sites.values() if source_facts.loops(c)}
    return set(ring - choosers) if choosers else set()


def _past(call: Call, relays: set[Routine]) -> Call:
    """The call to which relays hand the position, put in their place."""
    while call.function in relays and call.children:
        outer, call = call, call.children[0]
        call.site, call.context, call.parent = outer.site, outer.context, outer.parent
        call.args, call.turns = outer.args | call.args, outer.turns
        if call.out is None:  # It stores the score, which the relay then reads.
            call.out, call.parts = outer.out, outer.parts
        if outer.before:
            call.before, call.after = outer.before, outer.after
    return call


def _with_pickers(tops: list[Call], depths: dict[str, int]) -> list[Call]:
    """Put the outermost calls under the call that tries them as moves, if there is one."""
    roots = []
    for picker, group in groupby(tops, _chooser):
        tried = list(group)
        if picker is None or tried[0].end is None:
            roots += tried
            continue
        rounds = [list(g) for _, g in groupby(tried, lambda c: [c.args.get(n) for n in depths])]
        whole = [r for r in rounds if len(r) == len(rounds[0]) and r[-1].end is not None]
        if len(rounds) == 1 or len(whole) < len(rounds) - 1:
            roots.append(replace(picker, children=tried))
        elif len(rounds[0]) == 1:  # It asks for one depth after another, and tries no moves itself.
            roots += tried
        else:  # It tries every move at each depth. Its answer belongs to the last whole round.
            ends = [picker.end if [r] == whole[-1:] else None for r in rounds]
            pairs = zip(rounds, ends, strict=True)
            roots += [replace(picker, children=r, end=end, highest_line=0) for r, end in pairs]
    return roots


def _chooser(top: Call) -> Call | None:
    """The nearest caller that searches several times or in a loop. Helpers between are skipped."""
    below = top
    while (above := top.parent) and above.parent:
        others = [c for c in above.children if c.function is below.function and c is not below]
        # Before it tries the moves, a picker may search its own position, which is no move.
        is_its_own = top.before == above.before and all(
            c.before != top.before and c.site != top.site for c in others
        )
        if (others and not is_its_own) or source(above.function).loops(top.site):
            return above
        top.site, top.parent, below = above.site, above.parent, above
        # A helper that changes the score may add a bonus. Then the move is not ours to judge.
        scores = [abs(x) for x in (top.out, *(top.parts or {}).values()) if is_number(x)]
        is_changed = is_number(above.out) and abs(above.out) not in scores
        top.context = {} if is_changed else (above.context or {}) | above.args
    return None


def _only_picks(root: Call) -> bool:
    """Many a search returns a move from its first call, and scores from the rest."""
    if not root.children or root.end is None:
        return False
    if is_number(root.out):
        return source_facts.returns_a_move(root)
    below = [call.out for call in walk(root) if call.children and call is not root]
    return is_number(root.children[0].out) and type(root.out) not in map(type, below)
