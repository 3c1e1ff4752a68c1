"""The searches as users call them."""

from ..errors import true_or_false
from ..trees.build import build
from .record import Rules
from .result import Result
from .walk import search


def minimax(tree: object) -> Result:
    """Search every leaf of `tree`, which is anything that `build_tree` takes.

    >>> minimax([20, 90, 100, 50, 45, 56, 80, 70])
    <minimax: value 90, best move 0, read 8 of 8 leaves>
    """
    return Result(search(build(tree), Rules()))


def alphabeta(tree: object, *, prune_ties: bool = True, right_to_left: bool = False) -> Result:
    """Search `tree`, skipping the leaves that can't matter.

    `prune_ties` cuts when α ≥ β; without it, only when α > β.

    >>> alphabeta([20, 90, 100, 50, 45, 56, 80, 70]).pruned_leaves
    [3, 6, 7]
    """
    ties = true_or_false(prune_ties, "prune_ties")
    backwards = true_or_false(right_to_left, "right_to_left")
    return Result(search(build(tree), Rules("alphabeta", ties, backwards)))
