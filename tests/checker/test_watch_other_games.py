"""`watch` on games whose moves slide pieces or turn them over, and on habits of real programs."""

import random
import warnings
from math import inf
from types import SimpleNamespace

import numpy as np
import pytest

import minimax_viz as mv
from minimax_viz.checker.watch import observe
from minimax_viz.games.tic_tac_toe import LINES

TREE = [[[3, 8], [7, 1]], [[9, 4], [2, 6]], [[5, 0], [4, 11]]]
SIZE = 6
WAYS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def flips(board, row, column, side):
    found = []
    for down, right in WAYS if board[row][column] == 0 else ():
        run, r, c = [], row + down, column + right
        while 0 <= r < SIZE and 0 <= c < SIZE and board[r][c] == -side:
            run, r, c = [*run, (r, c)], r + down, c + right
        found += run if 0 <= r < SIZE and 0 <= c < SIZE and board[r][c] == side else []
    return found


def legal(board, side):
    return [(r, c) for r in range(SIZE) for c in range(SIZE) if flips(board, r, c, side)]


def played(board, move, side):
    after = [row[:] for row in board]
    for r, c in [move, *flips(board, *move, side)]:
        after[r][c] = side
    return after


def next_side(board, side):
    return -side if legal(board, -side) else side


def othello(plies, seed=0):
    board, side, dice = [[0] * SIZE for _ in range(SIZE)], 1, random.Random(seed)
    board[2][2], board[3][3], board[2][3], board[3][2] = 1, 1, -1, -1
    for _ in range(plies):
        if moves := legal(board, side):
            board = played(board, dice.choice(moves), side)
            side = next_side(board, side)
    return board, side


def test_forced_passes_in_othello_are_never_blamed():
    def search(board, side, depth):
        if not depth or not (moves := legal(board, side)):
            return sum(map(sum, board))
        afters = [played(board, move, side) for move in moves]
        worth = [search(after, next_side(after, side), depth - 1) for after in afters]
        return max(worth) if side == 1 else min(worth)

    def picker(board, side):
        worth = {}
        for move in legal(board, side):
            after = played(board, move, side)
            worth[move] = search(after, next_side(after, side), 3)
        return max(worth, key=worth.get) if side == 1 else min(worth, key=worth.get)

    endings = [othello(plies, seed) for plies in (27, 28, 29, 30) for seed in range(25)]
    reports = [mv.watch(picker, *ending) for ending in endings if legal(*ending)]
    assert [str(report) for report in reports if report.verdict == "failed"] == []
    assert any("extra turns" in str(report) for report in reports)


@pytest.mark.parametrize(("mins_side", "mistake"), [(-1, None), (1, "same-mark")])
def test_both_players_laying_one_colour_in_othello_is_blamed(mins_side, mistake):
    def search(board, is_max, depth):
        side = 1 if is_max else mins_side
        if not depth or not (moves := legal(board, side)):
            return sum(map(sum, board))
        worth = [search(played(board, move, side), not is_max, depth - 1) for move in moves]
        return max(worth) if is_max else min(worth)

    report = mv.watch(search, othello(6)[0], True, 3)
    assert (report.passed, report.mistake) == (not mistake, mistake)


def test_both_players_may_lay_dominoes_of_one_kind():
    def search(board, is_max, depth):
        spots = [i for i in range(len(board) - 1) if board[i : i + 2] == [0, 0]]
        if not depth or not spots:
            return len(spots)
        afters = [[*board[:i], 1, 1, *board[i + 2 :]] for i in spots]
        return (max if is_max else min)([search(b, not is_max, depth - 1) for b in afters])

    mv.watch(search, [1, 1, 0, 0, 0, 0, 0, 9, 9, 0, 0, 0, 0], True, 3).require()


@pytest.mark.parametrize("copies", [True, False])
def test_pieces_that_slide_and_are_never_put_back_are_blamed(copies):
    def search(board, is_max, depth):
        if not depth:
            return sum(
                piece * (1 + c) * (1 + r) for r in range(4) for c, piece in enumerate(board[r])
            )
        worth = []
        for r in (0, 1) if is_max else (2, 3):
            after = [row[:] for row in board] if copies else board
            after[r].insert(0, after[r].pop())
            worth.append(search(after, not is_max, depth - 1))
        return max(worth) if is_max else min(worth)

    report = mv.watch(search, [[piece, 0, 0, 0, 0, 0, 0] for piece in (1, 2, -1, -2)], True, 3)
    assert report.mistake == (None if copies else "move-not-undone")


@pytest.mark.parametrize("hands_over", [True, False])
def test_a_picker_with_no_starting_value_must_hand_over_the_turn(hands_over):
    def search(node, is_max):
        if isinstance(node, int):
            return node
        return (max if is_max else min)([search(child, not is_max) for child in node])

    def picker(tree):
        worth = {}
        for name, child in zip("abc", tree, strict=True):
            worth[name] = search(child, not hands_over)
        return max(worth, key=worth.get)

    report = mv.watch(picker, TREE)
    assert report.claims["turns"] is hands_over and report.mistake is None


def test_a_helper_that_recurses_does_not_hide_a_turn_that_never_changes():
    def moves(node, at=0):
        return [node[at], *moves(node, at + 1)] if at < len(node) else []

    def search(node, is_max):
        if isinstance(node, int):
            return node
        if is_max:
            top = -inf
            for child in moves(node):
                top = max(top, search(child, False))
        else:
            top = inf
            for child in moves(node):
                top = min(top, search(child, False))
        return top

    assert mv.watch(search, TREE, True).mistake == "turn-not-flipped"


def test_a_turn_in_a_local_variable_is_followed_through_a_long_run(monkeypatch):
    def search(path, depth):
        if depth == 6:
            return random.Random(path).randint(0, 99)
        agent, worth = depth % 3, []
        for step in "LR":
            worth.append(search(path + step, depth + 1))
        return min(worth) if agent else max(worth)

    monkeypatch.setattr(observe, "CLOSE_CALLS", 20)
    report = mv.watch(search, "", 0)
    report.require()
    assert "the turn is given by agent, and 0 is MAX" in report.notes[0]


def test_a_break_that_leaves_only_the_inner_loop_is_found_behind_a_switch():
    def search(path, alpha, beta, sign, use_pruning):
        if len(path) == 3:
            return sign * random.Random(str(path)).randint(0, 99)
        best = -inf
        for row in range(2):
            for column in range(2):
                below = search((*path, (row, column)), -beta, -max(alpha, best), -sign, use_pruning)
                best = max(best, -below)
                if use_pruning and best >= beta:
                    break
        return best

    assert mv.watch(search, (), -inf, inf, 1, True).mistake == "no-pruning"
    mv.watch(search, (), -inf, inf, 1, False).require()


def test_a_board_that_is_a_dict_is_no_table():
    def is_over(board):
        return sum(cell == " " for cell in board.values()) < 6

    def search(board, is_max):
        if is_over(board):
            return sum(at for at in board if board[at] == "X")
        worth = []
        for at in [at for at in board if board[at] == " "]:
            board[at] = "X" if is_max else "O"
            worth.append(search(board, not is_max))
            board[at] = " "
        return max(worth) if is_max else min(worth)

    report = mv.watch(search, dict(enumerate("X        ", 1)), False)
    assert report.claims == {"values": True, "turns": True, "board": True}


def test_a_search_may_be_called_max():
    def max(node):
        best = -inf
        for at, child in enumerate(node):
            if (worth := chance(child)) > best:
                best, move = worth, at
        return best, move

    def chance(node):
        if isinstance(node, int):
            return node
        total = 0
        for child, odds in zip(node, (0.75, 0.25), strict=True):
            worth, _ = max(child)
            total = total + odds * worth
        return total

    mv.watch(max, TREE).require()


def test_a_return_that_is_indented_into_the_loop_over_rows_is_blamed():
    def search(path, sign):
        if len(path) == 2:
            return sign * random.Random(str(path)).randint(0, 99)
        best = -inf
        for row in range(2):
            for column in range(2):
                best = max(best, -search((*path, (row, column)), -sign))
            return best

    report = mv.watch(search, (), 1)
    assert report.mistake == "skips-a-child" and "inside that loop: return best" in str(report)


def test_a_loop_over_the_one_item_of_a_named_node_may_hold_the_return():
    def search(node, is_max):
        if isinstance(node, int):
            return node
        for children in node.values():
            worth = []
            for child in children:
                worth.append(search(child, not is_max))
            return max(worth) if is_max else min(worth)

    mv.watch(search, {"A": [{"B": [3, 8]}, {"C": [7, 1]}]}, True).require()


def test_a_switch_may_be_on_to_turn_pruning_off():
    def search(node, alpha, beta, sign, no_pruning):
        if isinstance(node, int):
            return sign * node
        best = -inf
        for child in node:
            best = max(best, -search(child, -beta, -max(alpha, best), -sign, no_pruning))
            if no_pruning:
                continue
            elif best >= beta:
                break
        return best

    mv.watch(search, TREE, -inf, inf, 1, True).require()


def test_a_second_list_of_marks_is_not_forgotten_in_a_long_run(monkeypatch):
    def search(board, theirs, is_max, alpha, beta):
        free = [at for at in range(9) if not board[at] and not theirs[at]]
        if len(free) < 5:
            return sum(at * (board[at] - theirs[at]) for at in range(9))
        for at in free:
            (board if is_max else theirs)[at] = 1
            if is_max:
                alpha = max(alpha, search(board, theirs, False, alpha, beta))
            else:
                beta = min(beta, search(board, theirs, True, alpha, beta))
            board[at] = theirs[at] = 0
            if alpha >= beta:
                break
        return alpha if is_max else beta

    monkeypatch.setattr(observe, "CLOSE_CALLS", 3)
    assert mv.watch(search, [1, *[0] * 8], [0] * 9, False, -inf, inf).passed


@pytest.mark.parametrize("plays", [True, False])
def test_a_picker_that_never_plays_its_move_on_a_shared_board_is_blamed(plays, monkeypatch):
    def search(board, is_max):
        if board.count(".") < 3:
            return sum(at for at, cell in enumerate(board) if cell == "X")
        worth = []
        for at in [at for at, cell in enumerate(board) if cell == "."]:
            board[at] = "X" if is_max else "O"
            worth.append(search(board, not is_max))
            board[at] = "."
        return max(worth) if is_max else min(worth)

    def picker(game):
        top = -inf
        for at in [at for at, cell in enumerate(game.board) if cell == "."]:
            game.board[at] = "X" if plays else "."
            if (worth := search(game.board, False)) > top:
                top, best = worth, at
            game.board[at] = "."
        return best

    monkeypatch.setattr(observe, "CLOSE_CALLS", 50)
    report = mv.watch(picker, SimpleNamespace(board=list("XOXO.....")))
    assert (report.passed, report.mistake) == (plays, None if plays else "move-not-played")


def test_a_table_of_lines_is_not_taken_for_the_board():
    def search(b, is_max):
        won = [b[i] for i, j, k in LINES if b[i] == b[j] == b[k] != "."]
        if won or "." not in b:
            return won.count("X") - won.count("O")
        worth = []
        for at in [at for at in range(9) if b[at] == "."]:
            b[at] = "X" if is_max else "O"
            worth.append(search(b, not is_max))
        return max(worth) if is_max else min(worth)

    assert mv.watch(search, list("XO..X...O"), True).mistake == "move-not-undone"


def test_cells_that_are_padded_words_are_not_rows():
    def search(board, is_max):
        if board.count("___") < 5:
            return sum(at for at, cell in enumerate(board) if cell == " X ")
        free = [at for at, cell in enumerate(board) if cell == "___"]
        worth = [search([*board[:at], " X ", *board[at + 1 :]], not is_max) for at in free]
        return max(worth) if is_max else min(worth)

    report = mv.watch(search, [" X ", " O ", *["___"] * 7], True)
    assert report.mistake == "same-mark" and "plays ' X '" in report.finding


def test_a_run_in_which_nothing_is_chosen_shows_no_values():
    def search(node, is_max):
        if isinstance(node, int):
            return node
        return (max if is_max else min)([search(child, not is_max) for child in node[:1]])

    assert mv.watch(search, TREE, True).claims["values"] is None


def test_two_bitboards_are_neither_a_colour_nor_marks():
    def search(state, turn, depth):
        if not depth:
            return random.Random(str(state)).randint(0, 99)
        if turn:
            return max(search((state[0] * 4 + i, state[1]), True, depth - 1) for i in [1])
        return min(search((state[0], state[1] * 4 + i), True, depth - 1) for i in [1])

    assert mv.watch(search, (300, 300), True, 3).claims["turns"] is not True


def test_small_numpy_scores_cause_no_warning():
    def search(node, is_max):
        if isinstance(node, int):
            return np.int8(23 * node - 128)
        return max([search(child, not is_max) for child in node])

    with warnings.catch_warnings(action="error"):
        assert mv.watch(search, TREE, True).mistake == "both-maximize"


def test_a_child_that_plays_on_its_parents_stone_and_wipes_it_is_not_passed_clean():
    def search(board, moves, is_max, depth):
        if not depth:
            return sum(at * cell for at, cell in enumerate(board))
        worth = []
        for at in moves:  # The list is never brought up to date.
            board[at] = 1 if is_max else -1
            worth.append(search(board, moves, not is_max, depth - 1))
            board[at] = 0
        return max(worth) if is_max else min(worth)

    assert not mv.watch(search, [0] * 9, (1, 2, 3), True, 2).claims["board"]


def test_a_count_of_turns_is_not_the_player():
    def search(node, turn_number, mine):
        if isinstance(node, int):
            return node
        worth = sorted(search(child, turn_number + 1, not mine) for child in node)
        return worth[-1] if mine else worth[0]

    mv.watch(search, [[TREE, 20], 1], 0, True).require()
