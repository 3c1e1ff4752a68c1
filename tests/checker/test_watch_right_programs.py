"""Right programs that look like a known mistake. None of them may be failed."""

import random
from copy import deepcopy
from math import inf

import pytest

import minimax_viz as mv
from tests.checker import watch_samples as samples
from tests.checker.test_watch_other_games import legal, othello, played

BOARDS = ["XO  X   O", "O X X O  ", "X O O X  ", "  X O OX ", "X O   X O", "  O  XO X"]
ENDINGS = [othello(plies, seed) for plies in (28, 29) for seed in range(30)]


def failures(function, cases):
    reports = [mv.watch(function, *arguments) for arguments in cases]
    assert any(report.passed for report in reports)
    return [str(report) for report in reports if report.verdict == "failed"]


def value(cells, is_max, alpha=-inf, beta=inf):
    if (result := samples.outcome(cells)) is not None:
        return result
    for at in samples.free(cells):
        after = [*cells[:at], "X" if is_max else "O", *cells[at + 1 :]]
        worth = value(after, not is_max, alpha, beta)
        alpha, beta = (max(alpha, worth), beta) if is_max else (alpha, min(beta, worth))
        if alpha >= beta:
            break
    return alpha if is_max else beta


def test_a_picker_may_return_its_score_beside_a_number_for_its_move():
    def picker(cells):
        top, choice = -inf, None
        for at in samples.free(cells):
            worth = value([*cells[:at], "X", *cells[at + 1 :]], False, -inf, inf)
            if worth > top:
                top, choice = worth, at
        return choice, top

    assert not failures(picker, [[list(board)] for board in BOARDS])


def test_two_loops_may_be_left_by_way_of_else():
    def search(path, alpha, beta, sign):
        if len(path) == 3:
            return sign * random.Random(str(path)).randint(0, 99)
        for row in range(2):
            for column in range(2):
                alpha = max(alpha, -search((*path, (row, column)), -beta, -alpha, -sign))
                if alpha >= beta:
                    break
            else:
                continue
            return alpha
        return alpha

    mv.watch(search, (), -inf, inf, 1).require()


def test_a_picker_for_min_may_look_at_the_largest_score_and_count_moves_from_one():
    def search(pile, is_max):
        if pile == 0:
            return -1 if is_max else 1
        worth = [search(pile - take, not is_max) for take in (1, 2, 3) if take <= pile]
        return max(worth) if is_max else min(worth)

    def picker(pile):
        scores = []
        for i in range(3):
            scores.append(search(pile - i - 1, True))
        assert max(scores) <= 1
        return scores.index(sorted(scores)[0]) + 1

    assert not failures(picker, [[pile] for pile in range(4, 12)])


def test_a_player_with_no_move_may_hand_over_the_turn_inside_the_call():
    def search(board, player):
        if not legal(board, player):
            player = -player
        if not (moves := legal(board, player)):
            return sum(map(sum, board))
        worth = [search(played(board, move, player), -player) for move in moves]
        return max(worth) if player == 1 else min(worth)

    assert not failures(search, ENDINGS)


def test_a_search_may_reset_its_copy_before_each_move_and_never_after():
    def search(board, side):
        if not (moves := legal(board, side)):
            return search(board, -side) if legal(board, -side) else sum(map(sum, board))
        saved, worth = deepcopy(board), []
        for move in moves:
            board[:] = played(saved, move, side)
            worth.append(search(board, -side))
        return max(worth) if side == 1 else min(worth)

    assert not failures(lambda board, side: search(deepcopy(board), side), ENDINGS)


@pytest.mark.parametrize("row", ["|" * 9, "RB" * 5])
def test_a_move_may_take_several_pieces_off_a_row(row):
    def search(board, is_max):
        if not (left := sum(cell != "." for cell in board)):
            return -1 if is_max else 1
        rests = [board[: left - take] for take in (1, 2, 3) if take <= left]
        worth = [search(rest + ["."] * (len(row) - len(rest)), not is_max) for rest in rests]
        return max(worth) if is_max else min(worth)

    assert not failures(search, [[list(row), True]])


def test_a_loop_over_depths_is_no_loop_over_moves():
    class Engine:
        def __init__(self, cells):
            self.board = list(cells)

        def search(self, ply, is_max):
            if (result := samples.outcome(self.board)) is not None or ply == self.limit:
                return result or 0
            worth = []
            for at in samples.free(self.board):
                self.board[at] = "X" if is_max else "O"
                worth.append(self.search(ply + 1, not is_max))
                self.board[at] = " "
            return max(worth) if is_max else min(worth)

        def deepest(self):
            for depth in range(1, 5):
                self.limit = depth
                self.worth = self.search(0, True)
                reached = depth
            return reached

    assert not failures(Engine.deepest, [[Engine(board)] for board in BOARDS])
