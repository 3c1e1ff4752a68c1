"""Searches of nodes, positions and textbook games, and searches that want something else."""

import functools
import json

from tests.checker.checker_samples import INF, binary, nested, right, soft, wrong


@right("alphabeta", says="ties are cut")
def nodes(node, depth, alpha, beta, is_max):
    if depth == 0 or not node.children:
        return node.value
    for child in node.children:
        value = nodes(child, depth - 1, alpha, beta, not is_max)
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if is_max else beta


@right(says="the right value and a best move")
def best_child(node, is_max):
    if node.is_leaf():
        return node.value, None
    pairs = [(best_child(child, not is_max)[0], child) for child in node.children]
    return (max if is_max else min)(pairs, key=lambda pair: pair[0])


@right(says="2 choices a turn")
def left_and_right(node, is_max):
    if node.left is None:
        return node.value
    pick = max if is_max else min
    return pick(left_and_right(node.left, not is_max), left_and_right(node.right, not is_max))


@right()
@functools.cache
def positions(position):
    if position.outcome() is not None:
        return position.outcome()
    best = -1 if position.player == "max" else 1  # which is right, as no outcome is beyond these
    for move in position.moves():
        best = (max if position.player == "max" else min)(best, positions(position.play(move)))
    return best


@right(says="finds a best move")
def decision(state, game):
    player = game.to_move(state)

    def value(state, ours):
        if game.terminal_test(state):
            return game.utility(state, player)
        below = [value(game.result(state, a), not ours) for a in game.actions(state)]
        return max(below) if ours else min(below)

    return max(game.actions(state), key=lambda a: value(game.result(state, a), False))


@right(says="finds a best move")
def move_alone(tree):
    return max(range(len(tree)), key=lambda move: nested(tree[move], False))


@right(says="Unchecked: the rest of its answer")
def with_a_count(node, is_max):
    return nested(node, is_max), str(node).count(",") + 1


@right(says="written for trees of depth 3")
def three_deep(depth, node_index, is_max, values):
    return binary(depth, node_index, 3, is_max, values)


right(says="written for trees of depth 2")(lambda tree: max(map(min, tree)), "two_loops")


@right(says="3 choices a turn")
def always_three(depth, idx, height, is_max, arr):
    if depth == height:
        return arr[idx]
    below = [always_three(depth + 1, idx * 3 + i, height, not is_max, arr) for i in range(3)]
    return max(below) if is_max else min(below)


@right(says="written for trees of depth 3")
def guesses_below_three(node, depth, is_max):
    if isinstance(node, int) or depth == 3:
        return node if isinstance(node, int) else 0
    return (max if is_max else min)(guesses_below_three(c, depth + 1, not is_max) for c in node)


@right(says="the inner nodes first")
def as_a_heap(idx, is_max, tree):
    if 2 * idx + 1 >= len(tree):
        return tree[idx]
    return (max if is_max else min)(as_a_heap(2 * idx + k, not is_max, tree) for k in (1, 2))


@right()
def depth_for_show(node, depth, is_max):
    if isinstance(node, int):
        return node
    print(" " * depth, node)
    return (max if is_max else min)(depth_for_show(c, depth + 1, not is_max) for c in node)


@right(says="'O' for MAX")
def noughts_maximize(node, player):
    return nested(node, player == "O")


@wrong("no-pruning", "alphabeta")
@functools.cache
def cached_minimax(node, is_max):
    if isinstance(node, int):
        return node
    return (max if is_max else min)(cached_minimax(child, not is_max) for child in node)


@wrong("no-pruning", "alphabeta")
def logs_as_json(node, is_max):
    print(json.dumps(node))
    if isinstance(node, int):
        return node
    return (max if is_max else min)([logs_as_json(child, not is_max) for child in node])


@right("alphabeta", says="Going by its calls")
def copies_then_prunes(node, is_max):
    def copy(node):
        return [copy(child) for child in node] if isinstance(node, list) else node

    return soft(copy(json.loads(json.dumps(node))), is_max)


@wrong("bound-stored-as-exact", "alphabeta")
def table_of_bounds(node, is_max, alpha=-INF, beta=INF, table=None):
    table = {} if table is None else table
    if isinstance(node, int):
        return node
    if (key := (str(node), is_max)) not in table:
        values = []
        for child in node:
            values.append(table_of_bounds(child, not is_max, alpha, beta, table))
            alpha, beta = (max(alpha, *values), beta) if is_max else (alpha, min(beta, *values))
            if alpha >= beta:
                break
        table[key] = max(values) if is_max else min(values)
    return table[key]


@wrong("best-never-updated")
def drops_the_minimum(node, is_max):
    if isinstance(node, int):
        return node
    best = -INF if is_max else INF
    for child in node:
        if is_max:
            best = max(best, drops_the_minimum(child, False))
        else:
            min(best, drops_the_minimum(child, True))
    return best


@wrong("start-at-zero")
def three_deep_from_zero(depth, idx, is_max, values):
    if depth == 3:
        return values[idx]
    below = [three_deep_from_zero(depth + 1, idx * 2 + i, not is_max, values) for i in (0, 1)]
    return max(0, *below) if is_max else min(below)


# Right, but for input of their own

GRAPH = {"A": ["B", "C"], "B": [3, 5], "C": [2, 9]}
BOARD = [" "] * 9
NUMBERED = {0: [1, 2], 1: [3, 4], 2: [5, 6, 7]}


def global_dict(node, is_max):
    if isinstance(node, int):
        return node
    return (max if is_max else min)(global_dict(child, not is_max) for child in GRAPH[node])


def numbered_nodes(idx, is_max, values):
    if idx not in NUMBERED:
        return values[idx]
    return (max if is_max else min)(numbered_nodes(c, not is_max, values) for c in NUMBERED[idx])


def board_of_zeros(board, depth, is_max):
    free = [i for i, cell in enumerate(board) if cell == 0]
    if not free or depth == 0:
        return 0
    after = [[*board[:i], 1 if is_max else -1, *board[i + 1 :]] for i in free[:2]]
    return (max if is_max else min)(board_of_zeros(b, depth - 1, not is_max) for b in after)


def global_board(is_max):
    BOARD[0] = "X"  # A check must not start this, since it couldn't put the board back.


def game_object(state, depth, is_max):
    if state.is_game_over():
        return state.score()
    return max(game_object(after, depth - 1, not is_max) for after in state.successors())


def nested_dicts(node, is_max):
    if "value" in node:
        return node["value"]
    return (max if is_max else min)(nested_dicts(c, not is_max) for c in node["children"])


def value_and_children(node, is_max):
    value, children = node
    below = [value_and_children(child, not is_max) for child in children]
    return (max if is_max else min)(below) if below else value


def none_for_no_children(node, is_max):
    if node.children is None:
        return node.value
    below = [none_for_no_children(child, not is_max) for child in node.children]
    return max([-INF, *below]) if is_max else min([INF, *below])


def stones(state, is_max):
    if state == 0:
        return -1 if is_max else 1
    return (max if is_max else min)(stones(state - n, not is_max) for n in (1, 2) if n <= state)


def other_words(node, player):
    if isinstance(node, int):
        return node
    if player == "north":
        return max(other_words(child, "south") for child in node)
    return min(other_words(child, "north") for child in node)


def best_subtree(node, is_max):
    return (max if is_max else min)(node, key=lambda child: nested(child, not is_max))


def other_names(spiel, wer):
    return nested(spiel, wer)
