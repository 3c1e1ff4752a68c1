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


def after(cells, at, mark):
    return [*cells[:at], mark, *cells[at + 1 :]]


def children(cells, is_max):
    return {at: after(cells, at, "X" if is_max else "O") for at in samples.free(cells)}


def positions(count=25):
    """Unfinished boards with X to move."""
    dice = random.Random(0)
    boards = (dice.sample("XXOO     ", 9) for _ in range(count))
    return [[board] for board in boards if samples.outcome(board) is None]


def test_a_helper_may_turn_each_score_to_the_pickers_side():
    def for_o(cells):
        return -value(cells, True)

    def picker(cells):
        top = -inf
        for at, child in children(cells, False).items():
            if (worth := for_o(child)) > top:
                top, choice = worth, at
        return choice

    assert not failures(picker, positions())


def test_a_search_may_return_a_winning_move_or_zero():
    def winning(pile):
        for take in range(1, min(3, pile) + 1):
            if not winning(pile - take):
                return take
        return 0

    assert not any(mv.watch(winning, pile).verdict == "failed" for pile in range(3, 12))


def test_a_search_may_return_the_winners_number():
    def winner(cells, me):
        if (result := samples.outcome(cells)) is not None:
            return result % 3
        found = [winner(child, 3 - me) for child in children(cells, me == 1).values()]
        return me if me in found else 0 if 0 in found else 3 - me

    assert not failures(lambda cells: winner(cells, 1), positions(40))


def test_the_first_call_may_look_its_move_up():
    def search(cells, is_max, depth=0):
        if (result := samples.outcome(cells)) is not None:
            return result
        worth = [search(child, not is_max, depth + 1) for child in children(cells, is_max).values()]
        if depth == 0:
            return samples.free(cells)[worth.index(max(worth))]
        return max(worth) if is_max else min(worth)

    assert not failures(lambda cells: search(cells, True), positions(80))


def test_a_move_may_be_converted_after_the_loop():
    def picker(cells):
        moves, top = samples.free(cells), -inf
        for i in range(len(moves)):
            if (worth := value(after(cells, moves[i], "X"), False)) > top:
                top, move = worth, i
        move = moves[move]
        return move

    assert not failures(picker, positions())


def test_the_first_call_may_stop_at_a_win_and_then_play_its_move():
    def search(board, sign, depth=0):
        if (result := samples.outcome(board)) is not None:
            return sign * result
        best = -2
        for at in samples.free(board):
            board[at] = "X" if sign == 1 else "O"
            worth = -search(board, -sign, depth + 1)
            board[at] = " "
            if worth > best:
                best, move = worth, at
            if best == 1:
                break
        if depth == 0:
            board[move] = "X"
        return best

    assert not failures(search, [[cells, 1] for (cells,) in positions()])


def test_the_first_call_may_keep_its_window_wide():
    def search(cells, sign, alpha, beta, depth=0):
        if (result := samples.outcome(cells)) is not None:
            return sign * result
        best = -inf
        for child in children(cells, sign == 1).values():
            best = max(best, -search(child, -sign, -beta, -alpha, depth + 1))
            if depth > 0:
                alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best

    assert not failures(search, [[cells, 1, -inf, inf] for (cells,) in positions()])


def test_a_table_may_keep_a_win_for_any_depth():
    def search(cells, sign, depth, table):
        had, known = table.get(key := "".join(cells), (-1, 0))
        if had >= depth or known:
            return known
        if (result := samples.outcome(cells)) is not None or depth == 0:
            return sign * (result or 0)
        best = max(-search(c, -sign, depth - 1, table) for c in children(cells, sign == 1).values())
        table[key] = depth, best
        return best

    def deepen(cells):
        table = {}
        for depth in range(1, 6):
            worth = search(cells, 1, depth, table)
        return worth

    assert not failures(deepen, positions())


def test_a_parameter_may_say_who_max_is_while_the_game_keeps_the_turn():
    class Game:
        def __init__(self, cells, turn):
            self.cells, self.turn = cells, turn

        def search(self, max_player):
            if (result := samples.outcome(self.cells)) is not None:
                return result
            other, nexts = "XO".replace(self.turn, ""), children(self.cells, self.turn == "X")
            worth = [Game(cells, other).search(max_player) for cells in nexts.values()]
            return max(worth) if self.turn == max_player else min(worth)

    ties = [list("XOX O XO "), list("XOXXO OX "), list("OXO X OX ")]
    games = [Game(cells, "X") for cells in [*ties, *(cells for (cells,) in positions(40))]]
    assert not failures(Game.search, [[game, "X"] for game in games])


def test_a_helper_that_finds_the_height_is_not_the_search():
    def height(node, depth=0):
        if isinstance(node, int):
            return depth
        return max([height(child, depth + 1) for child in node])

    def search(node, is_max):
        if isinstance(node, int):
            return node
        return (max if is_max else min)([search(child, not is_max) for child in node])

    def both(tree):
        return search(tree, True), height(tree)

    assert not failures(both, [[[[3, [8, [1, 2]]], [[7, 1], 4], 2]], [[[1, [1, 1]], [1, 1], 2]]])


def estimate(position):
    return random.Random(str(position)).randint(-9, 9)


def test_a_table_may_join_mirror_images():
    def key_of(cells):
        rows = [tuple(cells[i : i + 3]) for i in (0, 3, 6)]
        turned = [grid[::way] for grid in (rows, [*zip(*rows, strict=True)]) for way in (1, -1)]
        return min(tuple(row[::way] for row in grid) for grid in turned for way in (1, -1))

    def search(cells, sign, alpha, beta, table):
        if (result := samples.outcome(cells)) is not None:
            return sign * result
        if (key := key_of(cells)) in table:
            low, high = table[key]
            if low == high or low >= beta or high <= alpha:
                return high if high <= alpha else low
        best = -inf
        for child in children(cells, sign == 1).values():
            best = max(best, -search(child, -sign, -beta, -max(alpha, best), table))
            if best >= beta:
                break
        table[key] = best if best > alpha else -inf, best if best < beta else inf
        return best

    starts = [after(after([" "] * 9, x, "X"), o, "O") for x, o in [(1, 0), (2, 6), (7, 0), (4, 0)]]
    assert not failures(search, [[cells, 1, -inf, inf, {}] for cells in starts])


def test_a_search_that_goes_on_after_ties_may_store_a_tie_as_exact():
    def search(place, depth, alpha, beta, table, seed):
        if depth == 0:
            return estimate((place, seed))
        if (place, depth) in table:
            return table[place, depth]
        best = -inf
        for step in (1, 2, 4):
            window = -beta, -max(alpha, best)
            best = max(best, -search(place + step, depth - 1, *window, table, seed))
            if best > beta:
                break
        if alpha <= best <= beta:
            table[place, depth] = best
        return best

    assert not failures(search, [[0, 5, -inf, inf, {}, seed] for seed in range(30)])


def test_when_every_move_loses_the_default_may_be_one_that_was_cut_off():
    def search(node, is_max, alpha, beta):
        if isinstance(node, int):
            return node, None
        best, choice = -inf if is_max else inf, None
        for move, child in enumerate(node):
            worth = search(child, not is_max, alpha, beta)[0]
            if worth >= best if is_max else worth <= best:
                best, choice = worth, move
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best, choice

    assert not failures(search, [[[[3, -1000, 2], [4, -1000, 5]], True, -inf, inf]])
    assert mv.watch(search, [[5, 3, 4], [4, 3, 1]], True, -inf, inf).mistake == "tied-bound-move"
