"""What a search writes down as it goes."""

import math
from dataclasses import dataclass
from typing import Literal

from ..trees.node import Node
from ..trees.values import Value

Kind = Literal["enter", "read", "back", "cut", "finish"]
Sign = Literal["", "≥", "≤"]


@dataclass(frozen=True)
class Rules:
    """The conventions of a search. Courses differ on them, and so do their answer keys."""

    algorithm: Literal["minimax", "alphabeta"] = "minimax"
    prune_ties: bool = True
    right_to_left: bool = False

    @property
    def prunes(self) -> bool:
        return self.algorithm == "alphabeta"

    def closed(self, alpha: Value, beta: Value) -> bool:
        """Does this window call for a cut?"""
        return self.prunes and (alpha >= beta if self.prune_ties else alpha > beta)

    def __str__(self) -> str:
        direction = "right to left" if self.right_to_left else "left to right"
        if not self.prunes:
            return f"{direction}, no cuts"
        ties = "ties are cut (α ≥ β)" if self.prune_ties else "ties are not cut (only α > β)"
        return f"{direction}, {ties}"


@dataclass(frozen=True, slots=True)
class Bound:
    """α or β, with the node that set it and the leaf that its value came from."""

    value: Value
    node: Node | None = None
    leaf: int | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """What the search knows of one node at one moment."""

    low: Value = -math.inf  # The leaves read so far prove that the true value
    high: Value = math.inf  # lies from `low` to `high`.
    sign: Sign | None = None  # which end to show: "" if they meet, None if neither says anything
    choice: int | None = None  # the first best child so far
    leaf: int | None = None  # where that child's value came from

    @property
    def value(self) -> Value:
        """The end to show. Once the node is finished, this is what the search returns."""
        return self.high if self.sign == "≤" else self.low


@dataclass(frozen=True, slots=True)
class Event:
    """One moment of a search, at `node`.

    enter: it arrives. read: it takes in a leaf. back: it takes in an inner child's value.
    cut: it skips the children after `child`. finish: the root has its answer.
    """

    kind: Kind
    node: Node
    finding: Finding
    alpha: Bound
    beta: Bound
    child: Node | None = None
    child_finding: Finding | None = None
    narrowed: bool = False  # whether the child moved α or β
    skipped: tuple[Node, ...] = ()

    @property
    def cutting_bound(self) -> Bound:
        """The bound from higher up that this node's value is held against."""
        return self.beta if self.node.player == "max" else self.alpha

    @property
    def skipped_leaves(self) -> list[int]:
        return sorted(leaf for child in self.skipped for leaf in child.leaves)
