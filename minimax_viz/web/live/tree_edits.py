"""The changes that a reader makes to a tree by tapping. Each gives a new tree."""

import random
import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import chain, repeat

from ...errors import InputError
from ...practice.fresh_leaves import with_fresh_leaves
from ...practice.typed_answers import read_value
from ...search.record import Rules
from ...search.walk import search
from ...trees.draft import Draft
from ...trees.growing import grow, redraft
from ...trees.node import Node, NodeId, Player
from ...trees.values import for_user
from .link import check_size

_DEALS = 30  # tries at a tree with a cut in it: in some shapes there can be none
_OTHER: dict[Player | None, Player] = {"max": "min", "min": "max", "chance": "chance"}


def _changed(tree: Node, change: Callable[[Node, Draft], Draft]) -> Node:
    def visit(node: Node) -> Draft:
        return change(node, redraft(node, node.children, [visit(c) for c in node.children]))

    return grow(visit(tree))


def _changed_at(tree: Node, place: NodeId, **changes: object) -> Node:
    return _changed(tree, lambda n, draft: replace(draft, **changes) if n.id == place else draft)  # type: ignore[arg-type]


def with_typed_leaf(tree: Node, leaf: NodeId, typed: str) -> Node:
    """`typed` is a number, or an unknown such as ?x."""
    if letter := re.fullmatch(r"\s*\?(\w*)\s*", typed):
        return _changed_at(tree, leaf, unknown=letter[1] or "x")
    value, old = for_user(read_value(typed)), tree.path_to(leaf)[-1]
    if old.unknown:
        return _changed_at(tree, leaf, value=value, unknown=None)
    return tree.with_leaf(old.number, value)  # which is quicker, for a slider


def with_child(tree: Node, parent: NodeId) -> Node:
    """A leaf hands its value down to its new child. A chance node's outcomes get equal odds."""
    layer = (n.player for n in tree.walk() if len(n.id) == len(parent) and n.children)

    def add(node: Node, draft: Draft) -> Draft:
        if node.id != parent:
            return draft
        if node.children:
            moves = [*(draft.moves or ()), None]
            return replace(
                draft, children=[*draft.children, Draft()], moves=moves, probabilities=()
            )
        below = Draft(value=0 if node.unknown else node.value, unknown=node.unknown)
        return Draft([below], name=node.name, player=next(layer, None))

    return _changed(tree, add)


def without(tree: Node, gone: NodeId) -> Node:
    """A node that loses its last child becomes a leaf. The outcomes left share out its odds."""

    def remove(node: Node, draft: Draft) -> Draft:
        if not gone or node.id != gone[:-1]:
            return draft
        kept = [child for child in node.children if child.id != gone]
        draft = redraft(node, kept, [draft.children[child.id[-1]] for child in kept])
        total = sum(draft.probabilities or (), Fraction(0))
        odds = [p / total for p in draft.probabilities or ()] if total else []
        return replace(draft, probabilities=odds) if kept else Draft(name=node.name)

    return _changed(tree, remove)


def with_layer(tree: Node, depth: int, player: Player) -> Node:
    def assign(node: Node, draft: Draft) -> Draft:
        is_changed = len(node.id) == depth and node.player != player
        return replace(draft, player=player, probabilities=()) if is_changed else draft

    return _changed(tree, assign)


def with_sides_swapped(tree: Node) -> Node:
    return _changed(tree, lambda node, draft: replace(draft, player=_OTHER.get(node.player)))


def reshaped(tree: Node, depth: int, branching: int) -> Node:
    """A full tree that keeps the layers' players and the leaves' values, as far as they go."""
    check_size(branching**depth, depth)
    players = {len(node.id): node.player for node in tree.walk() if node.children}
    old = (redraft(leaf, (), []) for leaf in tree.leaf_nodes())
    leaves = chain(old, repeat(Draft()))

    def full(layer: int) -> Draft:
        if layer == depth:
            return next(leaves)
        return Draft([full(layer + 1) for _ in range(branching)], player=players.get(layer))

    return grow(full(0))


def dealt(tree: Node, rules: Rules) -> Node:
    """New leaves, with something to cut under these rules if the shape allows it."""
    if not tree.children:
        raise InputError("A single leaf leaves nothing to deal. Add some children first.")
    tree = _changed(tree, lambda _, draft: replace(draft, unknown=None))
    for _ in range(_DEALS):
        tree = with_fresh_leaves(tree, random.Random())
        if search(tree, Rules("alphabeta", right_to_left=rules.right_to_left)).cuts:
            break
    return tree
