"""One way to read a run: where the score is, whose turn each call is, and whether signs flip."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from .observe import Call
from .run_tree import SAMPLE, Run, Slot, exact, is_number, score
from .source_text import source
from .turn_sources import CHANCE, DEPTH, MAX, MIN, Turn, variable

Window = tuple[Any, Any]
# How a call's value stands to its children's. "better" than all of them is no proof of a mistake,
# since a win may have needed no call. "worse" is another child's, and "foreign" is nobody's.
Fit = Literal["right", "weighted", "better", "worse", "foreign"]
MANY = 10  # This many calls don't fit a reading by luck.
HUGE = 99  # A starting value beyond this, such as −1000, stands for infinity.


@dataclass(frozen=True)
class RunReading:
    run: Run
    slot: Slot
    low: Any  # the range of the leaves' scores
    high: Any
    bounds: tuple[str, str] | None = None  # the names of α and β
    swaps: bool = False  # The two are the mover's bound and the opponent's, in that order.
    turn: Turn = DEPTH
    aims: Mapping[Hashable, int] = field(default_factory=dict)  # MAX, MIN or CHANCE, by player
    evident: frozenset[Hashable] = frozenset()  # the players whose aim was seen, and not assumed
    shared_aim: int | None = None  # what every player was seen to take, where they should differ
    total: int | None = None  # in negamax, what the two players' scores add up to
    slack: float = 0  # how far a discount or noise may move a score

    @property
    def is_negamax(self) -> bool:
        return self.total is not None

    @cached_property
    def shows_negation(self) -> bool:
        """The text has the minus, or too many values change sign for that to be luck."""
        flipped = sum(bool(self.value(call)) for call in self.fits["right"][:SAMPLE])
        is_usual = MAX in self.aims.values()  # A bug can look like the other way round.
        return flipped >= MANY or (is_usual and any(source(f).negates for f in self.run.functions))

    @cached_property
    def ends(self) -> list[Any]:
        """The best and worst scores of any leaf, for either player."""
        ends = [self.low, self.high]
        return ends if self.total is None else ends + [self.total - end for end in ends]

    @cached_property
    def leaf_sizes(self) -> set[Any]:
        """The leaves' scores, without their signs."""
        return {abs(self.value(call) or 0) for call in self.run.calls if not call.children}

    @cached_property
    def searches_ties(self) -> bool:
        """Does a call go on after a value that equals the other player's bound?"""
        calls = ((c, self.window(c)) for c in self.run.inner[:SAMPLE] if self.aim(c))
        return any(w and w[self.aim(c) == MAX] in self.scores(c)[:-1] for c, w in calls)

    @cached_property
    def players(self) -> Mapping[Call, Hashable]:
        return {call: self.turn.player(call) for call in self.run.inner}

    def aim(self, call: Call) -> int | None:
        """A picker wants the opposite of its children. None if they don't settle that."""
        if call not in self.run.pickers:
            return self.aims.get(self.players[call]) if call.children else None
        below = {self.aim(child) for child in call.children} - {None}
        if len(below) != 1 or not (aim := below.pop()):
            return MAX if CHANCE in self.aims.values() and MIN not in self.aims.values() else None
        return aim if self.is_negamax else -aim

    def flips(self, call: Call, child: Call) -> bool:
        if self.total is None:
            return False
        flag = self.turn.flag
        return not flag or call in self.run.pickers or variable(call, flag) != variable(child, flag)

    def value(self, call: Call) -> Any:
        return score(call, self.slot)

    def scores(self, call: Call) -> list[Any]:
        """What its children returned, as this call sees it."""
        values = [score(child, self.slot) for child in call.children]
        if self.total is None:
            return values
        pairs = zip(call.children, values, strict=True)
        return [self.total - v if v is not None and self.flips(call, c) else v for c, v in pairs]

    def window(self, call: Call, seen_by: Call | None = None) -> Window | None:
        """The α and β that it was given, with their signs as it or its parent sees them."""
        if self.bounds is None:
            return None
        alpha, beta = call.args.get(self.bounds[0]), call.args.get(self.bounds[1])
        if alpha is None or beta is None or not (is_number(alpha) and is_number(beta)):
            return None
        alpha, beta = exact(alpha), exact(beta)
        if self.swaps and alpha > beta:
            alpha, beta = beta, alpha
        if seen_by and self.total is not None and self.flips(seen_by, call):
            return self.total - beta, self.total - alpha
        return alpha, beta

    def own_window(self, call: Call) -> Window | None:
        """A root may replace what it is given, so its window is the first that it passes down."""
        given = self.window(call)
        if call.level or not call.children or not (passed := self.window(call.children[0], call)):
            return given
        held = tuple(map((call.children[0].context or {}).get, self.bounds or ()))
        is_replaced = not given or given[0] >= given[1] or held == passed
        return passed if is_replaced and passed[0] < passed[1] else given

    def fit(self, call: Call, aim: int) -> Fit:
        value, values = self.value(call), self.scores(call)
        if value is None or None in values:
            return "foreign"
        if aim == CHANCE:
            if math.isclose(value, sum(values) / len(values), abs_tol=1e-9):
                return "right"
            return "weighted" if min(values) < value < max(values) else "foreign"
        best = max(values) if aim == MAX else min(values)
        if value == best or abs(value - best) <= self.slack + 1e-12:
            return "right"
        alpha, beta = self.own_window(call) or (-math.inf, math.inf)
        if alpha <= beta and (max(value, best) <= alpha or min(value, best) >= beta):
            return "right"  # Outside the window, any bound on the same side will do.
        if aim * value > aim * best:
            return "right" if aim * value <= -HUGE and aim * best == -math.inf else "better"
        near = any(value == x or abs(value - x) <= self.slack for x in (*values, alpha, beta))
        return "worse" if near else "foreign"

    @cached_property
    def fits(self) -> Mapping[Fit, list[Call]]:
        """The calls that backed a value up, by how well it fits."""
        found = defaultdict[Fit, list[Call]](list)
        for call in self.run.inner:
            if call.end is not None and all(child.end is not None for child in call.children):
                aim = self.aim(call)
                found["foreign" if aim is None else self.fit(call, aim)].append(call)
        return found
