"""Time mv.solve beside easyAI and OpenSpiel, and check it on Pascal Pons' Connect Four sets.

    pip install -r benchmarks/requirements.txt
    python benchmarks/games.py FOLDER

FOLDER holds Test_L3_R1, Test_L2_R1 and Test_L2_R2. Each line of those is the columns played, then
the score for the side to move. Times are CPU time, the contenders take turns, every search starts
with an empty table, and positions are set up before the clock starts. A wrong answer ends the run.
"""

import argparse
import statistics
import sys
import time
from functools import cache
from pathlib import Path

import pyspiel
from easyAI import Negamax, TranspositionTable
from easyAI.games import TicTacToe
from open_spiel.python.algorithms.minimax import alpha_beta_search
from tqdm import tqdm

import minimax_viz as mv


class KeyedTicTacToe(TicTacToe):
    """easyAI's own game, with the key that its table needs."""

    def ttentry(self):
        return tuple(self.board)


def timed(function, *args, **options):
    start = time.process_time()
    answer = function(*args, **options)
    return time.process_time() - start, answer


def require(name, found, expected):
    if found != expected:
        sys.exit(f"{name} gave {found}, not {expected}.")


def easy_ai():
    player = Negamax(9, tt=TranspositionTable())
    player(KeyedTicTacToe([None, None]))
    return player.alpha


def tic_tac_toe(rounds=21):
    game = pyspiel.load_game("tic_tac_toe")
    contenders = {
        "mv.solve": lambda: mv.solve(mv.TicTacToe()).value,
        "easyAI": easy_ai,
        "OpenSpiel": lambda: alpha_beta_search(game)[0],
        "mv.solve, no shortcuts": lambda: mv.solve(ReadersTicTacToe()).value,
    }
    race("Tic-tac-toe", contenders, 0, rounds)


def nim(piles, rounds):
    """Nim has no shortcuts in the solver: it is searched like a reader's own class."""
    start = mv.Nim(*piles)
    contenders = {
        "mv.solve": lambda: mv.solve(start).value,
        "@cache minimax": lambda: cached_minimax(start),
    }
    race(repr(start), contenders, 1, rounds)


def cached_minimax(start):
    """The search of notebook 06."""

    @cache
    def remembered(position):
        if position.outcome() is not None:
            return position.outcome()
        values = [remembered(position.play(move)) for move in position.moves()]
        return max(values) if position.player == "max" else min(values)

    return remembered(start)


def race(title, contenders, expected, rounds):
    times = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, search in contenders.items():
            seconds, value = timed(search)
            require(name, value, expected)
            times[name].append(seconds)
    print(f"{title}, median of {rounds} rounds")
    ours = statistics.median(times["mv.solve"])
    for name in contenders:
        median = statistics.median(times[name])
        print(f"  {name:24}{median * 1000:9.2f} ms{median / ours:8.1f}x")


class ReadersTicTacToe(mv.TicTacToe):
    """A subclass is searched like any reader's class, through the four public methods."""


def pons_score(moves, solution):
    """0 for a draw, else 22 minus the winner's stones, negative if the side to move loses."""
    if solution.value == 0:
        return 0
    stones = (len(moves) + solution.plies + 1) // 2
    return (22 - stones) * solution.value * (-1) ** len(moves)


def connect_four(path, count=None, *, with_peer=False):
    game = pyspiel.load_game("connect_four")
    cases = [line.split() for line in path.read_text().splitlines()][:count]
    ours, theirs, nodes = [], [], []
    for moves, score in tqdm(cases, desc=path.name, leave=False, disable=None):
        seconds, solution = timed(mv.solve, mv.ConnectFour(moves))
        require(f"mv.solve on {moves}", pons_score(moves, solution), int(score))
        ours.append(seconds)
        nodes.append(solution.nodes)
        if with_peer:
            state = game.new_initial_state()
            for column in moves:
                state.apply_action(int(column) - 1)
            seconds, (value, _) = timed(alpha_beta_search, game, state, maximizing_player_id=0)
            require(f"OpenSpiel on {moves}", value, solution.value)
            theirs.append(seconds)
    print(f"{path.name}: {len(cases):,} exact scores, {statistics.mean(nodes):,.0f} nodes each")
    for name, times in {"mv.solve": ours, "OpenSpiel": theirs}.items():
        if times:
            print(
                f"  {name:24}{statistics.mean(times) * 1000:9.2f} ms{sum(times) / sum(ours):8.1f}x"
                f"   median {statistics.median(times) * 1000:.2f}, slowest {max(times) * 1000:.0f}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="the folder of Connect Four test sets")
    parser.add_argument("--sample", type=int, default=100, help="positions of Test_L2_R2 to solve")
    arguments = parser.parse_args()
    for name in ("Test_L3_R1", "Test_L2_R1", "Test_L2_R2"):
        if not (arguments.folder / name).is_file():
            parser.error(f"{arguments.folder} has no file named {name}")
    tic_tac_toe()
    nim((10, 11, 12), rounds=7)
    nim((20, 21, 22), rounds=3)
    connect_four(arguments.folder / "Test_L3_R1", with_peer=True)
    connect_four(arguments.folder / "Test_L2_R1")
    connect_four(arguments.folder / "Test_L2_R2", max(1, arguments.sample))


if __name__ == "__main__":
    main()
