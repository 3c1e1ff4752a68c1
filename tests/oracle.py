"""Textbook searches over nested lists, which share no code with the package, and trees to try."""

import math
from fractions import Fraction
from itertools import count

from hypothesis import strategies as st

HUNT = [20, 90, 100, 50, 45, 56, 80, 70]
RULES = [{"prune_ties": t, "right_to_left": r} for t in (True, False) for r in (False, True)]

tied_values = st.one_of(
    st.integers(-3, 3), st.integers(0, 9), st.sampled_from([math.inf, -math.inf])
)
any_values = st.one_of(
    st.integers(-100, 100),
    st.floats(allow_nan=False),
    st.fractions(max_denominator=20),
    st.sampled_from([2**60, -1234.5, 1 / 3, Fraction(1, 3)]),
)
layerings = st.lists(st.sampled_from(["max", "min", "chance"]), min_size=1, max_size=4)


def nested(values=tied_values, max_leaves=25):
    """Uneven nested lists. The first child is a list, so that none is taken for a flat list."""
    subtrees = st.recursive(
        values, lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=max_leaves // 3
    )
    return st.builds(
        lambda first, rest: [first, *rest],
        st.lists(subtrees, min_size=1, max_size=3),
        st.lists(subtrees, max_size=3),
    )


def value(node, is_max=True):
    if not isinstance(node, list):
        return node
    return (max if is_max else min)(value(child, not is_max) for child in node)


def expectiminimax(node, layers, depth=0):
    if not isinstance(node, list):
        return node if abs(node) == math.inf else Fraction(node)
    below = [expectiminimax(child, layers, depth + 1) for child in node]
    rule = {"max": max, "min": min, "chance": lambda values: sum(values) / len(values)}
    return rule[layers[depth % len(layers)]](below)


def subtree(node, path):
    for move in path:
        node = node[move]
    return node


def flatten(node):
    return [x for child in node for x in flatten(child)] if isinstance(node, list) else [node]


def refill(node, values):
    """The same shape, with leaves drawn from an iterator."""
    return [refill(child, values) for child in node] if isinstance(node, list) else next(values)


def reads(tree, prune_ties=True, right_to_left=False, is_max=True):
    """The leaves that fail-soft alpha-beta reads, in order, written as negamax."""
    values, seen = flatten(tree), []

    def negamax(node, alpha, beta, sign):
        if not isinstance(node, list):
            seen.append(node)
            return sign * values[node]
        best = -math.inf
        for child in reversed(node) if right_to_left else node:
            best = max(best, -negamax(child, -beta, -max(alpha, best), -sign))
            if best > beta or (prune_ties and best == beta):
                break
        return best

    negamax(refill(tree, count()), -math.inf, math.inf, 1 if is_max else -1)
    return seen


def as_lists(graph, node=()):
    """A built graph as nested lists."""
    children = sorted(graph.successors(node))
    return [as_lists(graph, c) for c in children] if children else graph.nodes[node]["value"]


def shallow_reads(tree):
    """The leaves read when each node is held against its parent's best value alone."""
    values, seen = flatten(tree), []

    def negamax(node, limit, sign):
        if not isinstance(node, list):
            seen.append(node)
            return sign * values[node]
        best = -math.inf
        for child in node:
            best = max(best, -negamax(child, -best, -sign))
            if best >= limit:
                break
        return best

    negamax(refill(tree, count()), math.inf, 1)
    return seen


def random_tree(rng, depth, leaf, widest=3):
    """Uneven nested lists, whose leaves come from calling `leaf`. None is a flat list."""

    def grow(left):
        if left == 0 or rng.random() < 0.2:
            return leaf()
        return [grow(left - 1) for _ in range(rng.choice([1, 2, 2, widest]))]

    first = [grow(depth - 2) for _ in range(rng.randint(1, widest))]
    children = [first, *(grow(depth - 1) for _ in range(rng.randint(1, widest - 1)))]
    return rng.sample(children, len(children))


def random_layers(rng):
    return rng.choices(["max", "min", "chance"], k=4)
