import itertools
import random
import time
from dataclasses import replace
from functools import reduce
from operator import xor
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import minimax_viz as mv
from minimax_viz.games.match import Match, Worth
from tests.games.reference import Countdown, plain, random_maze, worth

STARTS = [mv.TicTacToe("X../.O./..X"), mv.Nim(1, 2, 2, player="min"), mv.Nim(0), Countdown(5)]
STARTS += [random_maze(random.Random(seed)) for seed in range(4)]


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", lambda: 0)


class Playing(RuleBasedStateMachine):
    """Beside the match, keep the positions so far, and which side you had at the last move."""

    @initialize(start=st.sampled_from(STARTS))
    def start(self, start):
        self.match, self.line = Match.starting(start), [start]
        self.you = "max" if start.outcome() is not None else start.player

    def answer(self, match):
        self.match = match.answered()
        for ply in self.match.history[len(self.line) :]:
            before = self.line[-1]
            assert before.player != self.you
            move = next(move for move in before.moves() if before.play(move) == ply.position)
            if not ply.guessed:
                assert worth(before, move) == plain(before)
            assert not ply.guessed or match.depth
            self.line.append(ply.position)
            self.you_were = self.you

    @precondition(lambda self: self.match.your_turn)
    @rule(index=st.integers(0, 8))
    def move(self, index):
        moves = list(self.line[-1].moves())
        move = moves[index % len(moves)]
        self.line.append(self.line[-1].play(move))
        self.you_were = self.you
        self.answer(self.match.moved(move))

    @rule()
    def change_sides(self):
        self.you = "min" if self.you == "max" else "max"
        self.answer(replace(self.match, you_are_max=self.you == "max"))

    @rule(depth=st.sampled_from([None, 1, 2]))
    def change_strength(self, depth):
        self.match = replace(self.match, depth=depth)

    @rule()
    def undo(self):
        if any(past.player == self.you for past in self.line[:-1]):
            self.line.pop()
            while self.line[-1].player != self.you:
                self.line.pop()
        self.answer(self.match.undone())

    @rule()
    def start_again(self):
        del self.line[1:]
        self.answer(self.match.restarted())

    @invariant()
    def tells_the_truth(self):
        position, news = self.line[-1], self.match.news()
        assert [ply.position for ply in self.match.history] == self.line
        outcome = position.outcome()
        assert self.match.your_turn == ("Your move" in news) == (outcome is None)
        assert ("a draw" in news) == (outcome == 0)
        if outcome and len(self.line) > 1:
            yours = (outcome > 0) == (self.you_were == "max")
            assert ("You win" in news, "solver wins" in news) == (yours, not yours)
        if outcome is None:
            sign = 1 if self.you == "max" else -1
            found = [(sign * each.value, each.plies) for each in self.match.worths()]
            assert found == [worth(position, move) for move in position.moves()]


TestPlaying = Playing.TestCase
TestPlaying.settings = settings(max_examples=40, stateful_step_count=20)


def test_the_solver_keeps_a_won_game_on_a_slow_machine():
    readings = itertools.count()  # A move costs 50 µs.
    match = replace(Match.starting(mv.Nim(5, 6, 7)), you_are_max=False)
    with mock.patch("time.perf_counter", lambda: next(readings) / 20_000):
        while (match := match.answered()).your_turn:
            assert reduce(xor, match.now.position.piles) == 0
            match = match.moved(match.now.moves[0])
    assert match.news().endswith("The solver wins.")
    assert not any(ply.guessed for ply in match.history)


def test_nobody_is_credited_with_a_game_that_was_over_at_the_start():
    assert Match.starting(mv.TicTacToe("XXX/OO./...")).news() == "X has won."


@pytest.mark.parametrize(("value", "text"), [(0, "≈0"), (-0.99999, "≈−0.999"), (-1e-9, "≈0")])
def test_an_estimate_never_looks_proved(value, text):
    assert str(Worth(value, exact=False, plies=None)) == text
