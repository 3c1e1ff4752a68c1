"""Right and wrong searches in the styles that learners write. They share no code with the checker.

Each is registered with the task to check it under, and the verdict that it should get.
"""

import copy
import functools
import math
import numbers
import random
import sys
from collections import namedtuple

import numpy as np

INF = math.inf
Sample = namedtuple("Sample", "name function task verdict")
RIGHT: list[Sample] = []  # verdict: words that the report must contain
WRONG: list[Sample] = []  # verdict: the mistake, or None where no name fits


def _register(samples, verdict, task):
    def add(function, name=None):
        samples.append(Sample(name or function.__name__, function, task, verdict))
        return function

    return add


def right(task="minimax", says="Passed"):
    return _register(RIGHT, says, task)


def wrong(mistake, task="minimax"):
    return _register(WRONG, mistake, task)


TIES, STRICT = "left to right, ties are cut", "left to right, ties are not cut"


# Right: minimax


@right()
def binary(curr_depth, idx, target_depth, bool_max, arr):
    if curr_depth == target_depth:
        return arr[idx]
    left = binary(curr_depth + 1, idx * 2, target_depth, not bool_max, arr)
    right = binary(curr_depth + 1, idx * 2 + 1, target_depth, not bool_max, arr)
    return max(left, right) if bool_max else min(left, right)


@right()
def n_choices(curr_depth, idx, target_depth, bool_max, arr, n):
    if curr_depth == target_depth:
        return arr[idx]
    values = [
        n_choices(curr_depth + 1, idx * n + i, target_depth, not bool_max, arr, n) for i in range(n)
    ]
    return max(values) if bool_max else min(values)


@right()
def nested(node, bool_max):
    if not isinstance(node, list):
        return node
    return (max if bool_max else min)(nested(child, not bool_max) for child in node)


@right()
def camel_case(curDepth, nodeIndex, maxTurn, scores, targetDepth):
    return binary(curDepth, nodeIndex, targetDepth, maxTurn, scores)


@right()
def keyword_only(*, leaves, height, is_max, branching=2, level=0, index=0, verbose=False):
    return n_choices(level, index, height, is_max, leaves, branching)


@right(says="count down to 0")
def counts_down(depth, node_index, maximizing_player, values):
    if depth == 0:
        return values[node_index]
    below = [
        counts_down(depth - 1, 2 * node_index + i, not maximizing_player, values) for i in (0, 1)
    ]
    return max(below) if maximizing_player else min(below)


@right(says="count up from 0")
def counts_up(depth, index, is_max, scores):
    return binary(depth, index, int(math.log2(len(scores))), is_max, scores)


@right(says="only full trees")
def nested_by_depth(node, depth, is_max):
    if depth == 0:
        return node
    return (max if is_max else min)([nested_by_depth(c, depth - 1, not is_max) for c in node])


@right()
def halves(arr, is_max):
    if len(arr) == 1:
        return arr[0]
    middle = len(arr) // 2
    return (max if is_max else min)(
        halves(arr[:middle], not is_max), halves(arr[middle:], not is_max)
    )


@right()
def eats_its_list(node, is_max):
    if type(node) is int:
        return node
    values = []
    while node:
        values.append(eats_its_list(node.pop(), not is_max))
    return max(values) if is_max else min(values)


@right(says="'max' for MAX")
def player_words(tree, player):
    if isinstance(tree, numbers.Number):
        return tree
    if player == "max":
        return max(player_words(child, "min") for child in tree)
    return min(player_words(child, "max") for child in tree)


@right(says="as in negamax")
def negamax(node, color):
    if type(node) != list:  # noqa: E721
        return color * node
    return max(-negamax(child, -color) for child in node)


@right()
def asks_forgiveness(node, is_max=True):
    try:
        values = [asks_forgiveness(child, not is_max) for child in node]
    except:  # noqa: E722
        return node
    return max(values) if is_max else min(values)


@right(says="a best move")
def last_best_move(node):
    return max((nested(child, False), move) for move, child in enumerate(node))


@right(says="a best move")
def with_numpy(node):
    values = np.array([nested(child, False) for child in node])
    return values.max(), values.argmax()


@right()
@functools.cache
def cached(depth, idx, max_depth, is_max, arr):
    return binary(depth, idx, max_depth, is_max, arr)


def counted(function):
    def wrapper(*args):
        wrapper.calls += 1
        return function(*args)

    wrapper.calls = 0
    return wrapper


class Player:
    def search(self, node, is_max):
        return nested(node, is_max)

    __call__ = search


right()(counted(nested), "bare_decorator")
right()(Player().search, "method")
right()(Player(), "callable_object")
right()(functools.partial(n_choices, 0, 0, n=3), "partial")
right()(lambda t: nested(t, True), "lambda")


# Right: alpha-beta


@right("alphabeta", says=f"{TIES} (α ≥ β), fail-soft")
@right(says="Pruning went unchecked")
def soft(node, bool_max, alpha=-INF, beta=INF):
    if isinstance(node, int):
        return node
    best = -INF if bool_max else INF
    for child in node:
        value = soft(child, not bool_max, alpha, beta)
        if bool_max:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break
    return best


@right("alphabeta", says=f"{TIES} (α ≥ β), fail-hard")
def hard(node, is_max, alpha, beta):
    if type(node) is int:
        return node
    for child in node[:]:
        value = hard(child, not is_max, alpha, beta)
        if is_max and value >= beta:
            return beta
        if not is_max and value <= alpha:
            return alpha
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
    return alpha if is_max else beta


@right("alphabeta", says=STRICT)
def hard_and_strict(node, is_max, alpha, beta):
    if type(node) == int:  # noqa: E721
        return node
    for child in list(node):
        value = hard_and_strict(child, not is_max, alpha, beta)
        if is_max and alpha < value:
            alpha = value
        if not is_max and beta > value:
            beta = value
        if alpha > beta:
            break
    return alpha if is_max else beta


@right("alphabeta", says="right to left, ties are not cut")
def backwards(node, is_max, alpha=-sys.maxsize, beta=sys.maxsize):
    if type(node) is not list:
        return node
    best = -sys.maxsize if is_max else sys.maxsize
    for child in reversed(node):
        value = backwards(child, not is_max, alpha, beta)
        best = max(best, value) if is_max else min(best, value)
        if (best > beta) if is_max else (best < alpha):
            break
        alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
    return best


@right("alphabeta", says=TIES)
def flat(curr_depth, idx, target_depth, bool_max, arr, alpha, beta):
    if curr_depth == target_depth:
        print("leaf", arr[idx], f"of {arr}: {arr[idx]:3d}")
        return arr[idx]
    best = -1000 if bool_max else 1000
    for i in range(2):
        value = flat(curr_depth + 1, idx * 2 + i, target_depth, not bool_max, arr[:], alpha, beta)
        best = max(best, value) if bool_max else min(best, value)
        alpha, beta = (max(alpha, best), beta) if bool_max else (alpha, min(beta, best))
        if beta <= alpha:
            break
    return best


@right("alphabeta", says=TIES)
def negamax_window(node, alpha, beta, color):
    if not isinstance(node, list):
        return color * node
    for child in node:
        alpha = max(alpha, -negamax_window(child, -beta, -alpha, -color))
        if alpha >= beta:
            break
    return alpha


@right("alphabeta", says="no one tie rule")
def a_rule_each(tree):
    def max_value(node, alpha, beta):
        if isinstance(node, int):
            return node
        v = -INF
        for child in node:
            v = max(v, min_value(child, alpha, beta))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(node, alpha, beta):
        if isinstance(node, int):
            return node
        v = INF
        for child in node:
            v = min(v, max_value(child, alpha, beta))
            if v < alpha:
                return v
            beta = min(beta, v)
        return v

    return max_value(copy.deepcopy(tree), -INF, INF)


@right("alphabeta", says=TIES)
def explicit_stack(tree, is_max):
    stack, value = [[iter(tree), is_max, -INF, INF]], None
    while stack:
        frame = stack[-1]
        children, turn, alpha, beta = frame
        if value is not None:
            alpha, beta = (max(alpha, value), beta) if turn else (alpha, min(beta, value))
            frame[2:], value = (alpha, beta), None
        child = next(children, None) if alpha < beta else None
        if child is None:
            value = alpha if turn else beta
            stack.pop()
        elif isinstance(child, list):
            stack.append([iter(child), not turn, alpha, beta])
        else:
            value = child
    return value


@right("alphabeta", says=TIES)
def best_move(node):
    best, move = -INF, None
    for i, child in enumerate(node):
        value = soft(child, False, best, INF)
        if value > best:
            best, move = value, i
    return best, move


@right("alphabeta", says="an order of its own")
def shuffles(node, is_max, alpha=-INF, beta=INF):
    if isinstance(node, int):
        return node
    for child in random.Random(str(node)).sample(node, len(node)):
        value = shuffles(child, not is_max, alpha, beta)
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if is_max else beta


@right("alphabeta", says="Going by its calls, it prunes")
def reads_a_copy_in_text(node, is_max):
    import json

    return soft(json.loads(str(node)), is_max)


TABLE = {}


@right("alphabeta", says="Going by its calls, it prunes")
def remembers_rightly(node, is_max):
    key = str(node), is_max
    if key not in TABLE:
        TABLE[key] = soft(node, is_max)
    return TABLE[key]


# Wrong


@wrong("both-maximize")
def min_calls_max(curr_depth, idx, target_depth, bool_max, arr):
    if curr_depth == target_depth:
        return arr[idx]
    left = min_calls_max(curr_depth + 1, idx * 2, target_depth, not bool_max, arr)
    right = min_calls_max(curr_depth + 1, idx * 2 + 1, target_depth, not bool_max, arr)
    return max(left, right)


@wrong("both-maximize")
def all_max(node):
    return max(map(all_max, node)) if isinstance(node, list) else node


@wrong("players-swapped")
def swapped(depth, index, is_max, scores):
    return counts_down(depth, index, not is_max, scores)


@wrong("players-swapped")
def swapped_words(tree, player):
    return player_words(tree, "min" if player == "max" else "max")


@wrong("turn-not-flipped")
def never_flips(node, is_max):
    if isinstance(node, int):
        return node
    return (max if is_max else min)(never_flips(child, is_max) for child in node)


@wrong("turn-not-flipped")
def min_keeps_the_turn(node, is_max):
    if isinstance(node, int):
        return node
    return (max if is_max else min)(min_keeps_the_turn(child, False) for child in node)


@wrong("child-index")
def still_binary(curr_depth, idx, target_depth, bool_max, arr, n):
    if curr_depth == target_depth:
        return arr[idx]
    return (max if bool_max else min)(
        still_binary(curr_depth + 1, idx * 2 + i, target_depth, not bool_max, arr, n)
        for i in range(n)
    )


@wrong("start-at-zero")
def max_starts_at_zero(node, is_max):
    if isinstance(node, int):
        return node
    values = [max_starts_at_zero(child, not is_max) for child in node]
    return max(0, *values) if is_max else min(values)


@wrong("skips-a-child")
def stops_short(node, is_max):
    if isinstance(node, int):
        return node
    best = -1000 if is_max else 1000
    for i in range(len(node) - 1):
        best = (max if is_max else min)(best, stops_short(node[i], not is_max))
    return best


wrong("no-pruning", "alphabeta")(nested)
wrong("no-pruning", "alphabeta")(n_choices)
wrong("no-pruning", "alphabeta")(eats_its_list)


@wrong("parent-only-pruning", "alphabeta")
def one_bound(node, is_max, bound=None):
    if isinstance(node, int):
        return node
    best = None
    for child in node:
        value = one_bound(child, not is_max, best)
        best = value if best is None else max(best, value) if is_max else min(best, value)
        if bound is not None and (best >= bound if is_max else best <= bound):
            break
    return best


@wrong("bounds-swapped", "alphabeta")
def crossed(node, is_max, alpha, beta):
    if isinstance(node, int):
        return node
    values = []
    for child in node:
        values.append(crossed(child, not is_max, beta, alpha))
        alpha, beta = (max(alpha, *values), beta) if is_max else (alpha, min(beta, *values))
        if alpha >= beta:
            break
    return max(values) if is_max else min(values)


@wrong("root-window-reset", "alphabeta")
def fresh_windows(node):
    return max((soft(child, False), move) for move, child in enumerate(node))


@wrong("tied-bound-move", "alphabeta")
@wrong("tied-bound-move")
def takes_ties(node):
    best, move = -INF, None
    for i, child in enumerate(node):
        value = hard(child, False, best, INF)
        if value >= best:
            best, move = value, i
    return best, move


@wrong("crash")
def one_too_far(node, is_max):
    if isinstance(node, int):
        return node
    values = [one_too_far(node[i], not is_max) for i in range(len(node) + 1)]
    return max(values) if is_max else min(values)


@wrong("never-returns")
def never_deeper(curr_depth, idx, target_depth, bool_max, arr):
    if curr_depth == target_depth:
        return arr[idx]
    return max(never_deeper(curr_depth, idx * 2 + i, target_depth, False, arr) for i in (0, 1))


@wrong(None)
def adds_up(node, is_max):
    return node if isinstance(node, int) else sum(adds_up(child, is_max) for child in node)


@wrong(None)
def zero_is_falsy(node, is_max):
    if isinstance(node, int):
        return node
    best = None
    for child in node:
        value = zero_is_falsy(child, not is_max)
        if not best or (value > best if is_max else value < best):
            best = value
    return best


@wrong(None)
def counts_moves_from_one(node):
    value, move = best_move(node)
    return value, move + 1
