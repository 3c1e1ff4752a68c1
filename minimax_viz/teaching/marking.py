"""Mark a hand-worked answer, and point to where it goes wrong without giving the rest away."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from ..errors import InputError, quote, true_or_false, whole_number
from ..search.record import Cut, Read, Record, Rules
from ..search.sentences import capital, describe, name_move, who, window
from ..search.shallow import ShallowWalk
from ..search.walk import Walk, search
from ..trees.build import build
from ..trees.node import Node, NodeId
from ..trees.values import Value, clean_value, exact, pretty


@dataclass(frozen=True, repr=False)
class Feedback:
    """Whether an answer is `correct`, and a `message` that says why. True in an `if` when correct.

    >>> mark([3, 5, 2, 9], value=3)
    The value is right.
    """

    correct: bool
    message: str
    _place: NodeId | None = field(default=None, compare=False)  # where to look

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message


def mark(
    tree: object,
    *,
    value: Value | None = None,
    best_move: int | str | None = None,
    pruned_leaves: Iterable[int] | None = None,
    prune_ties: bool | None = None,
) -> Feedback:
    """Mark whichever parts are given, for an alpha-beta search from left to right.

    Any of several best moves is right. Unless `prune_ties` pins the tie rule, either is right.

    >>> mark([3, 5, 2, 9], value=3, best_move=0, pruned_leaves=[3]).correct
    True
    """
    root = build(tree)
    tie_rules = [True, False] if prune_ties is None else [true_or_false(prune_ties, "prune_ties")]
    solved = search(root, Rules())
    parts = []  # in the order in which a search settles them
    if pruned_leaves is not None:
        parts.append(_mark_pruning(root, _leaf_set(pruned_leaves, root, tie_rules), tie_rules))
    if value is not None:
        parts.append(_mark_value(solved, exact(clean_value(value, "The value"))))
    if best_move is not None:
        parts.append(_mark_move(solved, best_move))
    if not parts:
        raise InputError("There is nothing to mark. Give value, best_move or pruned_leaves.")
    right, wrong = [part for part in parts if part], [part for part in parts if not part]
    # One hint at a time: later mistakes often follow from the first.
    later = [part.message.partition(". ")[0] + ", either." for part in wrong[1:]]
    message = " ".join([*(part.message for part in right + wrong[:1]), *later])
    return Feedback(not wrong, message, wrong[0]._place if wrong else None)


def _leaf_set(given: object, root: Node, tie_rules: list[bool]) -> set[int]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InputError(
            f"pruned_leaves must be a list of leaf numbers, such as [3, 6, 7], not {quote(given)}."
        )
    what = "A pruned leaf is given by its place, counted from 0, and not by its value. It"
    listed, count = list(given), len(root.leaves)
    # One past the end is a wrong answer, and no bad input, if counting from 1 explains it.
    if all(isinstance(leaf, int) for leaf in listed) and count in listed:
        count += _counted_from_one(root, set(listed), tie_rules)
    return {whole_number(leaf, what, 0, count - 1) for leaf in listed}


def _counted_from_one(root: Node, answer: set[int], tie_rules: list[bool]) -> bool:
    keys = (search(root, Rules("alphabeta", ties)).pruned_leaves for ties in tie_rules)
    return bool(answer) and sorted(leaf - 1 for leaf in answer) in keys


def _child(root: Node, move: object) -> Node:
    if root.player not in ("max", "min"):
        raise InputError("Nobody chooses at the root of this tree. Leave best_move out.")
    named = [c for c in root.children if isinstance(move, str) and move in (c.name, c.move)]
    if len(named) == 1:
        return named[0]
    what = "best_move is the name of a move, in quotes, or else its place. Counted from 0, that"
    return root.children[whole_number(move, what, 0, len(root.children) - 1)]


def _mark_pruning(root: Node, answer: set[int], tie_rules: list[bool]) -> Feedback:
    results = {ties: search(root, Rules("alphabeta", ties)) for ties in (True, False)}
    errors = {ties: sorted(answer ^ set(result.pruned_leaves)) for ties, result in results.items()}
    if not errors[True] and not errors[False]:
        return Feedback(True, "The pruned leaves are right, whether or not ties are cut.")
    for ties in tie_rules:
        if not errors[ties]:
            rule = "ties are cut (α ≥ β)" if ties else "ties are not cut (only α > β)"
            return Feedback(True, f"The pruned leaves are right, by the rule that {rule}.")
    # Judge by the allowed rule that the answer follows furthest.
    ties = max(tie_rules, key=lambda rule: errors[rule][0])
    hint, place = _pruning_hint(results[ties], errors[ties][0])
    near_misses = list(_near_misses(root, answer, tie_rules))
    return Feedback(
        False, " ".join(["The pruned leaves are not right.", *near_misses, hint]), place
    )


def _near_misses(root: Node, answer: set[int], tie_rules: list[bool]) -> Iterator[str]:
    def pruned(ties: bool, backwards: bool = False, deep: bool = True) -> set[int]:
        walk = Walk if deep else ShallowWalk
        return set(walk(root, Rules("alphabeta", ties, backwards)).run().pruned_leaves)

    if len(tie_rules) == 1 and answer == pruned(not tie_rules[0]):
        yield f"That would be right if ties were {'not cut' if tie_rules[0] else 'cut'}."
    if any(answer == pruned(ties, backwards=True) for ties in tie_rules):
        yield "That would be right for a search from right to left, not left to right."
    if any(pruned(ties, deep=False) <= answer < pruned(ties) for ties in tie_rules):
        yield "It misses only deep cutoffs: α and β pass all the way down, not just to a child."
    if _counted_from_one(root, answer, tie_rules):
        yield "That would be right if leaves were counted from 1, but here they count from 0."


def _pruning_hint(result: Record, leaf: int) -> tuple[str, NodeId]:
    start = f"Your answer first departs from the search at leaf {leaf}"
    for before, event in zip(result.events, result.events[1:], strict=False):
        if isinstance(event, Cut) and leaf in event.skipped_leaves:
            source = event.bound.node
            rival = "anything that the other player could want"
            if source:
                rival = f"what {who(source)} already has at {describe(source)}"
            return (
                f"{start}, which is never read. Once {describe(event.after)} is known, "
                f"compare {describe(event.node)} with {rival}."
            ), event.node.id
        if isinstance(event, Read) and leaf in event.child.leaves:
            ask = f"The search gets there with {window(before)}: is that a reason to cut?"
            if event.node.player == "chance":
                ask = "Can a chance node take its average without it?"
            return f"{start}, which has to be read. {ask}", event.child.id
    return f"{start}, which is the whole tree, and has to be read.", ()


def _mark_value(solved: Record, answer: Value) -> Feedback:
    true = exact(solved.value)
    # A float is the nearest that someone can type to a fraction such as 1/3.
    close = isinstance(true, Fraction) and abs(true) < 1e300 and answer == exact(float(true))
    if answer == true or close:
        return Feedback(True, "The value is right.")
    nodes = {node.id: node for node in solved.tree.walk()}
    holders = [path for path in nodes if exact(solved.findings[path].value) == answer]
    if not holders:
        hint = "No node is worth that. Work up from the leaves, one layer at a time."
        return Feedback(False, f"The value is not right. {hint}")
    holder = nodes[min(holders, key=len)]
    parent = nodes[holder.id[:-1]]
    wants = {"max": "MAX takes the largest", "min": "MIN takes the smallest"}
    rule = wants.get(parent.player or "", "chance takes the average")
    hint = (
        f"{capital(describe(holder))} is worth {pretty(answer)}, but that goes no higher: "
        f"look again at {describe(parent)}, where {rule}."
    )
    return Feedback(False, f"The value is not right. {hint}", parent.id)


def _mark_move(solved: Record, move: object) -> Feedback:
    child = _child(solved.tree, move)
    if solved.findings[child.id].value == solved.value:
        return Feedback(True, "The best move is right.")
    if child.move != str(move) and any(other.move == str(move) for other in solved.tree.children):
        hint = f'{move} is a place, counted from 0. For the move marked {move}, write "{move}".'
        return Feedback(False, f"The best move is not right. Here {hint}", child.id)
    hint = (
        f"Work out exactly what {name_move(child)} is worth, against the best reply, "
        "and compare it with the other moves. A node that was cut holds only a bound."
    )
    return Feedback(False, f"The best move is not right. {hint}", child.id)
