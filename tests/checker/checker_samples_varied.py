"""More searches, in rougher styles, model-labelled with the mistakes that their behaviour shows."""

import functools
import logging
import math
import operator
from collections import deque
from dataclasses import dataclass

import numpy as np

from tests.checker.checker_samples import INF, right, wrong

MAX, MIN = 1000, -1000
visits = 0
seen = []


def ab(node, maximizing, a, b):
    """A right alpha-beta, for the root loops below to call."""
    if not isinstance(node, list):
        return node
    v = -INF if maximizing else INF
    for c in node:
        if maximizing:
            v = max(v, ab(c, False, a, b))
            a = max(a, v)
        else:
            v = min(v, ab(c, True, a, b))
            b = min(b, v)
        if b <= a:
            return v
    return v


@right()
def by_parity(depth, idx, max_depth, values):
    if depth >= max_depth:
        return values[idx]
    pick = min if depth % 2 else max
    return pick(by_parity(depth + 1, idx << 1 | k, max_depth, values) for k in (0, 1))


@right()
def bottom_up(leaves, branching_factor, height, is_maximizing):
    turn = is_maximizing if height % 2 else not is_maximizing
    while len(leaves) > 1:
        rows = np.reshape(leaves, (-1, branching_factor))
        leaves, turn = rows.max(axis=1) if turn else rows.min(axis=1), not turn
    return leaves[0]


@right()
def keeps_a_count(node, isMaximizingPlayer, indent=""):
    global visits
    visits += 1
    logging.warning("%svisiting %s", indent, node)
    match node:
        case int(value):
            return value
        case [*children]:
            below = sorted(keeps_a_count(c, not isMaximizingPlayer, indent + " ") for c in children)
            return below[-1] if isMaximizingPlayer else below[0]


@right()
def folds(game_tree, my_turn=True):
    if not hasattr(game_tree, "__len__"):
        return float(game_tree)
    return functools.reduce(max if my_turn else min, (folds(c, not my_turn) for c in game_tree))


@right()
def head_and_tail(node, is_max):
    if type(node) in (int, float):
        return node
    first, *rest = node
    value = head_and_tail(first, not is_max)
    return (max if is_max else min)(value, head_and_tail(rest, is_max)) if rest else value


@right()
def whole_line(node, is_max=True):
    if isinstance(node, int):
        return node, []
    lines = []
    for i, child in enumerate(node):
        value, line = whole_line(child, not is_max)
        lines.append((value, [i, *line]))
    return (max if is_max else min)(lines, key=operator.itemgetter(0))


@right()
def solves_in_place(tree, minimizing=False):
    for i, child in enumerate(tree):
        if isinstance(child, list):
            tree[i] = solves_in_place(child, not minimizing)[0]
    best = min(tree) if minimizing else max(tree)
    return [best, tree.index(best)]


@right()
def depth_limited(node, depth, maximizingPlayer):
    if depth == 0 or not isinstance(node, list):
        return node if isinstance(node, int) else 0
    values = [depth_limited(c, depth - 1, not maximizingPlayer) for c in node]
    return max(values) if maximizingPlayer else min(values)


@right()
def own_memo(node, turn, memo=None):
    memo = {} if memo is None else memo
    if isinstance(node, int):
        return node
    if (id(node), turn) not in memo:
        values = [own_memo(c, "MIN" if turn == "MAX" else "MAX", memo) for c in node]
        memo[id(node), turn] = max(values) if turn == "MAX" else min(values)
    return memo[id(node), turn]


@right()
def breadth_first(root):
    queue, order, value = deque([(root, ())]), [], {}
    while queue:
        node, path = queue.popleft()
        order.append((node, path))
        if isinstance(node, list):
            queue.extend((c, (*path, i)) for i, c in enumerate(node))
    for node, path in reversed(order):
        if isinstance(node, list):
            node = (min if len(path) % 2 else max)(value[(*path, i)] for i in range(len(node)))
        value[path] = node
    return value[()]


@right()
def terse(d, i, h, mx, xs):
    if d == h:
        return xs[i]
    return (max if mx else min)(terse(d + 1, 2 * i + k, h, not mx, xs) for k in range(2))


@right()
def long_names(current_depth, node_idx, is_maximizer_turn, leaf_nodes, tree_height, num_children):
    if current_depth == tree_height:
        return leaf_nodes[node_idx]
    first = node_idx * num_children
    return (max if is_maximizer_turn else min)(
        long_names(
            current_depth + 1, k, not is_maximizer_turn, leaf_nodes, tree_height, num_children
        )
        for k in range(first, first + num_children)
    )


@right("alphabeta")
def none_for_no_bound(node, is_max, alpha=None, beta=None):
    if isinstance(node, (int, float)):
        seen.append(node)
        return node
    best = None
    for child in node:
        v = none_for_no_bound(child, not is_max, alpha, beta)
        if best is None or (v > best if is_max else v < best):
            best = v
        if is_max:
            if beta is not None and best >= beta:
                break
            alpha = best if alpha is None else max(alpha, best)
        else:
            if alpha is not None and best <= alpha:
                break
            beta = best if beta is None else min(beta, best)
    return best


@right("alphabeta")
def pairs_all_the_way(position, alpha, beta, maximizing_player):
    if not isinstance(position, list):
        return position, None
    best, move = (-math.inf if maximizing_player else math.inf), -1
    for i in range(len(position) - 1, -1, -1):
        score = pairs_all_the_way(position[i], alpha, beta, not maximizing_player)[0]
        if maximizing_player and score > best:
            best, move, alpha = score, i, max(alpha, score)
        elif not maximizing_player and score < best:
            best, move, beta = score, i, min(beta, score)
        if alpha >= beta:
            break
    return best, move


@right("alphabeta")
def scout(node, color, alpha, beta):
    if isinstance(node, int):
        return color * node
    for i, child in enumerate(node):
        score = -scout(child, -color, -alpha - 1 if i else -beta, -alpha)
        if i and alpha < score < beta:
            score = -scout(child, -color, -beta, -score)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return alpha


@right("alphabeta")
def negamax_by_flag(node, is_max, α=-INF, β=INF):
    if isinstance(node, int):
        return node if is_max else -node
    best, i = -INF, 0
    while i < len(node) and best < β:
        best = max(-negamax_by_flag(node[i], not is_max, -β, -max(α, best)), best)
        i += 1
    return best


@right("alphabeta")
def unrolled(depth, index, height, is_max, scores, alpha, beta):
    if depth == height:
        return scores[index]
    left = unrolled(depth + 1, 2 * index, height, not is_max, scores, alpha, beta)
    if left >= beta if is_max else left <= alpha:
        return left
    window = (max(alpha, left), beta) if is_max else (alpha, min(beta, left))
    other = unrolled(depth + 1, 2 * index + 1, height, not is_max, scores, *window)
    return max(left, other) if is_max else min(left, other)


@right("alphabeta")
def ties_are_safe_when_strict(tree):
    def value(node, is_max, alpha, beta):
        if isinstance(node, int):
            return node
        found = []
        for child in node:
            found.append(value(child, not is_max, alpha, beta))
            alpha, beta = (max(alpha, *found), beta) if is_max else (alpha, min(beta, *found))
            if alpha > beta:
                break
        return max(found) if is_max else min(found)

    best = (-INF, None)
    for i, child in enumerate(tree):
        best = max(best, (value(child, False, best[0], INF), i))
    return best


@right("alphabeta")
def rejects_odd_leaves(node, is_max, alpha=-INF, beta=INF):
    if not isinstance(node, list):
        assert not math.isnan(node) and -100 <= node <= 100
        return int(node)
    return ab(node, is_max, alpha, beta)


@right("alphabeta", says="an order of its own")
def shallow_first(node, is_max, alpha=-INF, beta=INF):
    if isinstance(node, int):
        return node
    for child in sorted(node, key=lambda c: isinstance(c, list)):
        v = shallow_first(child, not is_max, alpha, beta)
        alpha, beta = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return alpha if is_max else beta


@right("alphabeta", says="an order of its own")
def good_leaves_first(node, is_max, alpha=-INF, beta=INF):
    if isinstance(node, int):
        return node
    for child in sorted(node, key=lambda c: c if isinstance(c, int) else 0, reverse=is_max):
        v = good_leaves_first(child, not is_max, alpha, beta)
        alpha, beta = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return alpha if is_max else beta


@dataclass
class Searcher:
    nodes: int = 0

    def run(self, state, max_player=True, alpha=MIN, beta=MAX):
        self.nodes += 1
        if state.__class__ is int:
            return state
        children = state.copy()
        while children and alpha < beta:
            v = self.run(children.pop(0), not max_player, alpha, beta)
            alpha, beta = (max(v, alpha), beta) if max_player else (alpha, min(v, beta))
        return alpha if max_player else beta


right("alphabeta")(Searcher().run)


def textbook(name, mistake, task="alphabeta", **edits):
    """Register the usual two-branch alpha-beta, with some of its parts replaced."""
    parts = {
        "max_start": MIN,
        "min_start": MAX,
        "max_children": lambda node: node,
        "min_children": lambda node: node,
        "max_call": lambda a, b: (False, a, b),
        "min_call": lambda a, b: (True, a, b),
        "max_pick": max,
        "min_pick": min,
        "max_window": lambda a, b, v: (max(a, v), b),
        "min_window": lambda a, b, v: (a, min(b, v)),
        "max_cut": lambda a, b: b <= a,
        "min_cut": lambda a, b: b <= a,
    } | edits

    def search(node, maximizingPlayer, alpha, beta):
        if type(node) is not list:
            return node
        side = "max_" if maximizingPlayer else "min_"
        best = parts[side + "start"]
        for child in parts[side + "children"](node):
            best = parts[side + "pick"](best, search(child, *parts[side + "call"](alpha, beta)))
            alpha, beta = parts[side + "window"](alpha, beta, best)
            if parts[side + "cut"](alpha, beta):
                break
        return best

    wrong(mistake, task)(search, name)


textbook("max_pasted_into_min", "both-maximize", min_pick=max)
textbook("max_and_start_pasted", "both-maximize", min_pick=max, min_start=MIN)
textbook("min_keeps_its_start", "best-never-updated", min_pick=lambda *two: (min(two), two[0])[1])
textbook("picks_exchanged", None, max_pick=min, min_pick=max)
textbook(
    "picks_and_starts_exchanged",
    "players-swapped",
    max_pick=min,
    min_pick=max,
    max_start=MAX,
    min_start=MIN,
)
textbook("max_calls_max", "turn-not-flipped", max_call=lambda a, b: (True, a, b))
textbook(
    "min_from_zero", "start-at-zero", min_start=0, min_children=reversed, max_children=reversed
)
textbook("min_skips_first", "skips-a-child", min_children=lambda node: node[1:])
textbook("every_other_child", "skips-a-child", max_children=lambda node: node[::2])
textbook("max_never_cuts", "no-pruning", max_cut=lambda a, b: False)
textbook("beta_goes_up", "no-pruning", min_window=lambda a, b, v: (a, max(b, v)))
# In these two β never moves, so all that shows is that nothing is cut.
textbook("min_moves_alpha", "no-pruning", min_window=lambda a, b, v: (min(a, v), b))
textbook("min_raises_alpha", "no-pruning", min_window=lambda a, b, v: (max(a, v), b))
textbook("min_crosses_them", "bounds-swapped", min_call=lambda a, b: (True, b, a))
textbook("max_forgets_beta", "parent-only-pruning", max_call=lambda a, b: (False, a, INF))
textbook("cuts_on_equal_only", None, max_cut=operator.eq, min_cut=operator.eq)
textbook("starts_exchanged", None, max_start=MAX, min_start=MIN)
textbook("max_starts_high", None, max_start=MAX)
textbook("min_starts_low", None, min_start=MIN)
textbook("min_pasted_into_max", None, max_pick=min)
textbook("starts_at_minus_one", None, max_start=-1)
textbook("cuts_one_early", None, min_cut=lambda a, b: b <= a + 1)
textbook("alpha_overwritten", "parent-only-pruning", max_window=lambda a, b, v: (v, b))


@wrong(None, "alphabeta")  # It behaves just like a loop that stops after one child.
def defaults_exchanged(node, is_max, alpha=INF, beta=-INF):
    return ab(node, is_max, alpha, beta)


@wrong("start-at-zero", "alphabeta")
def window_from_zero(node, is_max, alpha=0, beta=INF):
    return ab(node, is_max, alpha, beta)


@wrong("start-at-zero")
def root_from_zero(node):
    best, move = 0, 0
    for i, child in enumerate(node):
        if (v := ab(child, False, -INF, INF)) > best:
            best, move = v, i
    return best, move


@wrong("root-window-reset", "alphabeta")
def scores_each_move(tree, is_max):
    scores = [ab(child, not is_max, MIN, MAX) for child in tree]
    best = max(scores) if is_max else min(scores)
    return best, scores.index(best)


@wrong("tied-bound-move", "alphabeta")
def collects_the_best(tree):
    alpha, scores = -INF, {}
    for i, child in enumerate(tree):
        scores[i] = ab(child, False, alpha, INF)
        alpha = max(alpha, scores[i])
    return alpha, [i for i in scores if scores[i] == alpha][-1]


@wrong("turn-not-flipped")
def root_keeps_the_turn(node, is_max):
    return (max if is_max else min)(ab(child, is_max, -INF, INF) for child in node)


@wrong("child-index")
def adds_the_index(level, idx, height, is_max, arr):
    if level == height:
        return arr[idx]
    a = adds_the_index(level + 1, idx, height, not is_max, arr)
    b = adds_the_index(level + 1, idx + 1, height, not is_max, arr)
    return max(a, b) if is_max else min(a, b)


@wrong(None)  # a wrong child index that is not in the catalogue
def times_the_depth(curr_depth, idx, target_depth, bool_max, arr, n):
    if curr_depth == target_depth:
        return arr[idx]
    return (max if bool_max else min)(
        times_the_depth(curr_depth + 1, idx * curr_depth + i, target_depth, not bool_max, arr, n)
        for i in range(n)
    )


@wrong("skips-a-child")
def two_of_n(curr_depth, idx, target_depth, bool_max, arr, n):
    if curr_depth == target_depth:
        return arr[idx]
    return (max if bool_max else min)(
        two_of_n(curr_depth + 1, idx * n + i, target_depth, not bool_max, arr, n) for i in (0, 1)
    )


@wrong("skips-a-child")
def returns_in_the_loop(node, is_max):
    if isinstance(node, int):
        return node
    values = []
    for child in node:
        values.append(returns_in_the_loop(child, not is_max))
        return max(values) if is_max else min(values)


@wrong("players-swapped")
def odd_depths_maximize(depth, idx, max_depth, values):
    if depth == max_depth:
        return values[idx]
    pick = max if depth % 2 else min
    return pick(odd_depths_maximize(depth + 1, 2 * idx + k, max_depth, values) for k in (0, 1))


@wrong("no-pruning", "alphabeta")
def continues(depth, index, is_max, values, alpha, beta):
    if depth == 0:
        return values[index]
    found = []
    for i in (0, 1):
        found.append(continues(depth - 1, 2 * index + i, not is_max, values, alpha, beta))
        if alpha >= beta:
            continue
    return max(found) if is_max else min(found)


@wrong("no-pruning", "alphabeta")
def searches_before_it_cuts(node, is_max, alpha, beta):
    if isinstance(node, int):
        return node
    for v in [searches_before_it_cuts(child, not is_max, alpha, beta) for child in node]:
        alpha, beta = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return alpha if is_max else beta


@wrong("no-pruning", "alphabeta")
def negamax_keeps_the_order(node, color, alpha, beta):
    if isinstance(node, int):
        return color * node
    best = -INF
    for child in node:
        best = max(best, -negamax_keeps_the_order(child, -color, alpha, beta))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


@wrong(None)
def negamax_without_a_sign(node, color):
    if isinstance(node, int):
        return node
    return max(-negamax_without_a_sign(child, -color) for child in node)


@wrong(None)
def stale_memo(depth, idx, height, is_max, arr, memo={}):  # noqa: B006
    if (depth, idx) not in memo:
        below = (stale_memo(depth + 1, 2 * idx + k, height, not is_max, arr) for k in (0, 1))
        memo[depth, idx] = arr[idx] if depth == height else (max if is_max else min)(below)
    return memo[depth, idx]


@wrong(None)
def stops_a_level_early(depth, idx, target, is_max, arr):
    if depth == target - 1:
        return arr[idx]
    below = [stops_a_level_early(depth + 1, 2 * idx + k, target, not is_max, arr) for k in (0, 1)]
    return max(below) if is_max else min(below)


@right(says="the right value and a best move")
def move_then_value(node):
    values = [ab(child, False, -INF, INF) for child in node]
    return values.index(max(values)), max(values)


@wrong(None)
def last_move_always(node):
    return max(ab(child, False, -INF, INF) for child in node), len(node) - 1


@wrong("crash")
def heap_numbering(depth, idx, height, is_max, arr):
    if depth == height:
        return arr[idx]
    below = [heap_numbering(depth + 1, 2 * idx + k, height, not is_max, arr) for k in (1, 2)]
    return max(below) if is_max else min(below)


@wrong("never-returns")
def forgets_to_count(node, is_max):
    if isinstance(node, int):
        return node
    i, best = 0, -INF
    while i < len(node):
        best = max(best, forgets_to_count(node[i], not is_max))
    return best
