"""The trees that a function is tried on, smallest first, and how a failing one is made smaller."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product
from typing import TypeAlias

from ..search.record import Record, Rules
from ..search.walk import search
from ..trees.draft import Draft
from ..trees.growing import grow
from ..trees.node import Node

Tree: TypeAlias = "int | tuple[Tree, ...]"

_SMALL_SHAPES: list[Tree] = [(0, 0), ((0, 0),), (0, 0, 0), (0, (0, 0)), ((0, 0), 0)]
# Narrow ranges make ties. All are narrow enough for 99 to stand in for infinity.
_VALUE_RANGES = [(0, 3), (-9, 9), (1, 30), (-30, -1), (-2, 2), (-30, 30), (0, 9)]


@dataclass(frozen=True)
class Case:
    """A tree, who moves first in it, and the right answers."""

    tree: Tree
    max_first: bool = True
    _results: dict[Rules, Record] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def root(self) -> Node:
        return grow(_draft(self.tree), ("max", "min") if self.max_first else ("min", "max"))

    @cached_property
    def leaves(self) -> list[int]:
        return _flatten(self.tree)

    @cached_property
    def depth(self) -> int:
        return self.root.height()

    @cached_property
    def branching(self) -> int | None:
        """The choices a turn, if the tree is full: the same everywhere, down to one depth."""
        n = max(len(node.children) for node in self.root.walk())
        return n if n**self.depth == len(self.leaves) else None

    @cached_property
    def size(self) -> tuple[int, ...]:
        negatives = sum(leaf < 0 for leaf in self.leaves)
        return len(self.leaves), str(self.tree).count("("), sum(map(abs, self.leaves)), negatives

    def solved(self, rules: Rules = Rules()) -> Record:  # noqa: B008 (Rules is frozen)
        if rules not in self._results:
            self._results[rules] = search(self.root, rules)
        return self._results[rules]

    @cached_property
    def best_moves(self) -> list[int]:
        solved, moves = self.solved(), range(len(self.root.children))
        return [move for move in moves if solved.findings[(move,)].value == solved.value]


@dataclass(frozen=True)
class Family:
    """The trees that a function can be asked about."""

    branchings: tuple[int, ...] | None  # of full trees; None for any shape
    either_player: bool

    def allows(self, case: Case) -> bool:
        if len(case.leaves) < 2 or not (case.max_first or self.either_player):
            return False
        return self.branchings is None or case.branching in self.branchings


@cache
def suite(family: Family) -> list[Case]:
    """Every tiny tree of a few values, then seeded larger ones, in order of size."""
    shapes = [*((shape, (0, 1, -1)) for shape in _SMALL_SHAPES), (_full(2, 2), (0, 1))]
    tiny = [
        Case(refill(shape, iter(leaves).__next__), max_first)
        for shape, values in shapes
        for leaves in product(values, repeat=len(_flatten(shape)))
        for max_first in (True, False)
    ]
    dice = random.Random(0).random
    larger = [_random_case(family, dice, number) for number in range(160)]
    return sorted(filter(family.allows, dict.fromkeys(tiny + larger)), key=lambda case: case.size)


def _random_case(family: Family, dice: Callable[[], float], number: int) -> Case:
    def roll(low: int, high: int) -> int:
        return low + int(dice() * (high - low + 1))

    def uneven(depth: int) -> Tree:
        width = roll(1, 4 if depth < 3 else 3) if depth else 0
        return tuple(uneven(depth - 1) if dice() < 0.8 else 0 for _ in range(width)) or 0

    if family.branchings is None and number % 2:
        shape = uneven(roll(2, 5))
    else:
        choices = family.branchings or (2, 3, 4)
        n = choices[roll(0, len(choices) - 1)] if dice() < 0.7 else 2
        shape = _full(n, roll(2, {2: 5, 3: 4, 4: 2}[n]))
    low, high = _VALUE_RANGES[number % len(_VALUE_RANGES)]
    return Case(refill(shape, lambda: roll(low, high)), not family.either_player or dice() < 0.5)


def shrink(case: Case, family: Family, fails: Callable[[Case], bool]) -> Case:
    """Simplify `case` for as long as it still fails."""
    while True:
        simpler = (c for c in _neighbours(case) if c.size < case.size and family.allows(c))
        if (found := next(filter(fails, simpler), None)) is None:
            return case
        case = found


def _neighbours(case: Case) -> Iterator[Case]:
    tree, leaves = case.tree, case.leaves
    assert isinstance(tree, tuple)
    for child in tree:
        yield from (Case(child, not case.max_first), Case(child, case.max_first))
    trees = [_without_move(tree, move) for move in range(len(tree))]
    trees += _trimmed(tree)
    ranks = sorted(set(leaves))
    fillings = [[ranks.index(leaf) for leaf in leaves]]
    for index, leaf in enumerate(leaves):
        for value in dict.fromkeys([0, 1, -1, int(leaf / 2), leaf - 1, leaf + 1]):
            fillings.append([*leaves[:index], value, *leaves[index + 1 :]])
    yield from (Case(smaller, case.max_first) for smaller in trees)
    yield from (Case(refill(tree, iter(values).__next__), case.max_first) for values in fillings)


def _without_move(tree: Tree, move: int) -> Tree:
    """One choice fewer at every node, which keeps a full tree full."""
    if isinstance(tree, int):
        return tree
    return tuple(_without_move(child, move) for child in tree[:move] + tree[move + 1 :] or tree)


def _trimmed(tree: Tree) -> Iterator[Tree]:
    """Each way to drop one node, or to put one of its children or grandchildren in its place."""
    if isinstance(tree, int):
        return
    for index, child in enumerate(tree):
        before, after = tree[:index], tree[index + 1 :]
        if before or after:
            yield before + after
        below = [] if isinstance(child, int) else list(child)
        below += [low for node in below if isinstance(node, tuple) for low in node]
        yield from ((*before, other, *after) for other in [*below, *_trimmed(child)])


def refill(shape: Tree, next_leaf: Callable[[], int]) -> Tree:
    return next_leaf() if isinstance(shape, int) else tuple(refill(c, next_leaf) for c in shape)


def _full(branching: int, depth: int) -> Tree:
    return (_full(branching, depth - 1),) * branching if depth else 0


def _flatten(tree: Tree) -> list[int]:
    return [tree] if isinstance(tree, int) else [leaf for c in tree for leaf in _flatten(c)]


def _draft(tree: Tree) -> Draft:
    return Draft(value=tree) if isinstance(tree, int) else Draft([_draft(c) for c in tree])
