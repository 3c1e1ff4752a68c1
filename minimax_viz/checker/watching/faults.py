"""What can go wrong in one call: its window, its board, and the move that it picks."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from ...trees.values import pretty
from .boards import PLAIN, Cells, changes
from .observe import Call
from .reading import CHANCE, MAX, Reading
from .run_tree import Run

ODD_WINDOW = "odd-window"  # No mistake: null windows and tables narrow a window on purpose.


@dataclass(frozen=True)
class Fault:
    call: Call
    mistake: str | None
    finding: str  # follows "this call"
    line: int
    child: Call | None = None  # It shows as this child is called, or else as the call returns.

    @property
    def time(self) -> tuple[float, int]:
        return (
            self.child.start - 0.25 if self.child else self.call.end or math.inf
        ), -self.call.level


def say(number: Any) -> str:
    return pretty(number if isinstance(number, int) else float(number), 6)


def window_fault(reading: Reading, call: Call, aim: int, picks: bool = False) -> Fault | None:
    """Follow α and β through one call. MIN's are mirrored, so that `own` always rises."""
    if reading.bounds is None or aim == CHANCE or reading.slack:
        return None
    if not (given := reading.window(call.children[0], call) if picks else reading.window(call)):
        return None
    own, other = (aim * bound for bound in given[::aim])
    ends = [aim * reading.low, aim * reading.high]
    ends += [] if reading.total is None else [reading.total - end for end in ends]
    floor, ceiling = min(ends), max(ends)  # Beyond every leaf, one bound is as good as another.
    earlier: list[Any] = []
    for child, value in zip(call.children, reading.scores(call), strict=True):
        if earlier and max(earlier) > other and not picks:
            bound = f"{'β' if aim == MAX else 'α'} = {say(aim * other)}"
            finding = (
                f"goes on after a child returns {say(aim * max(earlier))}, which is past {bound}"
            )
            return Fault(call, "no-pruning", f"{finding}. It should cut off", child.site, child)
        should = max([own, *earlier])
        if (got := reading.window(child, call)) and (aim * got[::aim][0], aim * got[::aim][1]) != (
            should,
            other,
        ):
            a, b = (aim * bound for bound in got[::aim])
            mistake: str | None = ""
            if (a, b) == (other, should) or (b != other and b in earlier and not 0 < b - a <= 1):
                mistake = "bounds-swapped"
            elif b < other:
                mistake = ODD_WINDOW
            elif not picks and (max(a, floor) < should or other < min(b, ceiling)):
                mistake = "no-pruning" if a == own and b == other else "parent-only-pruning"
                mistake = None if a in earlier[-1:] and a != max(earlier) else mistake
            if mistake != "":
                right = [aim * should, aim * other][::aim]
                if reading.flips(call, child):
                    right = [reading.total - bound for bound in right[::-1]]
                passed, due = (
                    f"α = {say(x)}, β = {say(y)}" for x, y in (reading.window(child) or got, right)
                )
                return Fault(
                    call, mistake, f"passes down {passed}, but should pass {due}", child.site, child
                )
            own = max(own, a)
        if value is None:
            break
        earlier.append(aim * value)
    return None


def _keeps(old: Cells | None, new: Cells | None, cells: Iterable[int]) -> bool:
    """Are these cells all still changed?"""
    return changes(old, new).keys() >= set(cells)


def leaks(run: Run) -> Iterator[Fault]:
    """Calls that leave the board changed, where no caller puts it right."""
    first, second = [*run.root.children, run.root.children[0]][:2]
    move, next_move = changes(run.root.before, first.before), changes(first.before, second.before)
    same_side = move and set(move.values()) == set(next_move.values())
    if same_side and _keeps(run.root.before, second.before, move) and len(move) == len(next_move):
        finding = "tries its second move with the first still on the board"
        yield Fault(run.root, "move-not-undone", finding, first.site, second)
    for call in run.inner:
        if (
            call.after is call.before
            or not call.end
            or not (parent := call.parent)
            or call is run.root
        ):
            continue
        left = changes(call.before, call.after)
        later = [c.before for c in parent.children if c.start > call.start][:1]
        if not later and parent is not run.root and parent.parent:
            later = [parent.parent.after]
        if (
            left
            and later
            and all(
                _keeps(call.before, cells, left) for cells in [*later, parent.after or later[0]]
            )
        ):
            finding = "returns with the board changed. It should leave it as it found it"
            yield Fault(call, "move-not-undone", finding, call.children[-1].site)


def _flat(*things: object) -> tuple[object, ...]:
    items = [x for thing in things for x in (thing if isinstance(thing, tuple | list) else [thing])]
    return tuple(
        x if isinstance(x, PLAIN) else _flat(x) if type(x) is tuple else id(x) for x in items
    )


def chosen(root: Call, slot: object) -> tuple[set[int], bool]:
    """Which children the returned move may stand for, and whether that is sure.

    It is sure if some variable was seen to take each move from the loop, just after trying it.
    """
    if root.end is None or not root.locals or len(root.locals) != len(root.children) + 1:
        return set(), False
    names = root.locals[0] | root.locals[-1]
    single = [[_flat(seen.get(name)) for seen in root.locals] for name in names]
    single = [values for values in single if len(set(values)) > 1][:12]
    pairs = [[x + y for x, y in zip(*pair, strict=True)] for pair in permutations(single, 2)]
    whole = _flat(*[x for key, x in (root.parts or {}).items() if key != slot])
    answers = {_flat(root.out), *(whole[i : i + n] for i in range(len(whole)) for n in (1, 2, 4))}
    maybe, sure = set(), set()
    for labels in (values[:-1] for values in single + pairs):
        if len(set(labels)) < len(labels):
            continue
        maybe |= {i for i, label in enumerate(labels) if label in answers}
        for held in single + pairs:
            taken = [i for i in range(len(labels)) if held[i + 1] != held[i]]
            follows = taken and all(held[i + 1] == labels[i] for i in taken)
            if follows and (root.out is None or held[-1] in answers):
                sure.add(taken[-1])
    return sure or maybe, bool(sure)
