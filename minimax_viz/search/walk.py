"""The recording search: fail-soft alpha-beta, which is minimax when cuts are off."""

import math

from ..errors import true_or_false
from ..trees.build import build
from ..trees.chance import average
from ..trees.node import Node
from ..trees.values import Value
from .record import Bound, Event, Finding, Kind, Rules, Sign
from .result import Result
from .sentences import describe

_NO_ALPHA, _NO_BETA, _NOTHING_KNOWN = Bound(-math.inf), Bound(math.inf), Finding()


def minimax(tree: object) -> Result:
    """Search every leaf of `tree`, which is anything that `build_tree` takes.

    >>> minimax([20, 90, 100, 50, 45, 56, 80, 70])
    <minimax: value 90, best move 0, read 8 of 8 leaves>
    """
    return search(build(tree), Rules())


def alphabeta(tree: object, *, prune_ties: bool = True, right_to_left: bool = False) -> Result:
    """Search `tree`, skipping the leaves that can't matter.

    `prune_ties` cuts when α ≥ β; without it, only when α > β.

    >>> alphabeta([20, 90, 100, 50, 45, 56, 80, 70]).pruned_leaves
    [3, 6, 7]
    """
    ties = true_or_false(prune_ties, "prune_ties")
    backwards = true_or_false(right_to_left, "right_to_left")
    return search(build(tree), Rules("alphabeta", ties, backwards))


def search(root: Node, rules: Rules, *, deep_cuts: bool = True) -> Result:
    """Run one search and record it.

    Without `deep_cuts` a node hears its parent's bound only, which is how marking recognises an
    answer that misses the deep cutoffs.
    """
    events: list[Event] = []

    def visit(node: Node, alpha: Bound, beta: Bound) -> Finding:
        if not node.children:
            return Finding(node.value, node.value, "", leaf=node.leaves.start)
        if node.player == "chance":
            alpha, beta = _NO_ALPHA, _NO_BETA  # Any outcome can move an average.
        events.append(Event("enter", node, _NOTHING_KNOWN, alpha, beta))
        children = node.children[::-1] if rules.right_to_left else node.children
        tally = _Average(node) if node.player == "chance" else _Best(node)
        for count, child in enumerate(children, 1):
            got = visit(
                child,
                alpha if deep_cuts or node.player == "max" else _NO_ALPHA,
                beta if deep_cuts or node.player == "min" else _NO_BETA,
            )
            finding = tally.add(child, got, last=count == len(children))
            narrowed = False
            if rules.prunes and node.player == "max" and got.value > alpha.value:
                alpha, narrowed = Bound(got.value, node, got.leaf), True
            if rules.prunes and node.player == "min" and got.value < beta.value:
                beta, narrowed = Bound(got.value, node, got.leaf), True
            kind: Kind = "back" if child.children else "read"
            events.append(Event(kind, node, finding, alpha, beta, child, got, narrowed))
            if count < len(children) and rules.closed(alpha.value, beta.value):
                skipped = children[count:]
                events.append(Event("cut", node, finding, alpha, beta, child, skipped=skipped))
                break
        return finding

    finding = visit(root, _NO_ALPHA, _NO_BETA)
    alpha, beta = (events[-1].alpha, events[-1].beta) if events else (_NO_ALPHA, _NO_BETA)
    events.append(Event("finish", root, finding, alpha, beta))
    return Result(root, rules, tuple(events))


class _Best:
    """What a MAX or MIN node knows, as its children report one by one."""

    def __init__(self, node: Node) -> None:
        self.is_max = node.player == "max"
        self.low: Value = -math.inf if self.is_max else math.inf
        self.high: Value = self.low
        self.best = _NOTHING_KNOWN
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


class _Average:
    """What a chance node knows: nothing, until its last outcome is in."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.outcomes: list[tuple[Node, Value]] = []

    def add(self, child: Node, got: Finding, last: bool) -> Finding:
        self.outcomes.append((child, got.value))
        if not last:
            return _NOTHING_KNOWN
        weighted = [(c.probability, value) for c, value in self.outcomes if c.probability]
        value = average(weighted, describe(self.node))
        return Finding(value, value, "")
