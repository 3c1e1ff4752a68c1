"""What the leaves read so far prove of a node: the search's own `best` may be only a bound."""

import math

from ..trees.chance import average
from ..trees.node import Node
from ..trees.values import Value
from .record import Finding, Sign
from .sentences import describe

NOTHING_KNOWN = Finding()


class Best:
    """What a MAX or MIN node knows, as its children report one by one."""

    def __init__(self, node: Node) -> None:
        self.is_max = node.player == "max"
        self.low: Value = -math.inf if self.is_max else math.inf
        self.high: Value = self.low
        self.best = NOTHING_KNOWN
        self.choice: int | None = None

    def add(self, child: Node, got: Finding, last: bool) -> Finding:
        pick = max if self.is_max else min
        self.low, self.high = pick(self.low, got.low), pick(self.high, got.high)
        # Only a strictly better child takes over: an equal one may be just a bound.
        if self.choice is None or pick(self.best.value, got.value) != self.best.value:
            self.best, self.choice = got, child.id[-1]
        low, high = self.low, self.high
        if not last:  # An unread child could be anything.
            low, high = pick(low, -math.inf), pick(high, math.inf)
        sign: Sign | None
        if low == high:
            sign = ""
        elif last:
            sign = "≥" if self.best.value == low else "≤"
        else:
            sign = "≥" if low > -math.inf else "≤" if high < math.inf else None
        return Finding(low, high, sign, self.choice, self.best.leaf)


class Average:
    """What a chance node knows: nothing, until its last outcome is in."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.outcomes: list[tuple[Node, Value]] = []

    def add(self, child: Node, got: Finding, last: bool) -> Finding:
        self.outcomes.append((child, got.value))
        if not last:
            return NOTHING_KNOWN
        weighted = [(c.probability, value) for c, value in self.outcomes if c.probability]
        value = average(weighted, describe(self.node))
        return Finding(value, value, "")
