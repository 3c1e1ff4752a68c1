"""minimax-viz watch, on scripts that are run as their authors would run them."""

import io
import os
import signal
import subprocess
import sys

import pytest

from minimax_viz.checker.whole_script import summary
from minimax_viz.cli import main

SEARCH = """
def minimax(pile, is_max):
    if pile == 0:
        return -1 if is_max else 1
    scores = [minimax(pile - take, not is_max) for take in (1, 2) if take <= pile]
    return max(scores) if is_max else min(scores)
"""
PICKER = """
def best_move(pile):
    best, move = -9, None
    for take in (1, 2):
        score = minimax(pile - take, False)
        if score > best:
            best, move = score, take
    return move
"""
GAME = """
def height(n):
    return 1 + max(height(n - 1), height(n - 2)) if n > 0 else 0

def ask():
    try:
        return int(input("Pile? "))
    except ValueError:
        return ask()

print("height", height(4))
while pile := ask():
    print("I take", best_move(pile))
"""
STUBBORN = """
print("I take", best_move(7))
while True:
    try:
        int(READ)
    except:
        print("Try again.")
"""
ONE_FOR_EACH_SIDE = """
def mine(pile):
    return max(yours(pile - take) for take in (1, 2) if take <= pile) if pile else -1

def yours(pile):
    return min(mine(pile - take) for take in (1, 2) if take <= pile) if pile else 1

print(mine(7))
"""
TURNS_CALL_EACH_OTHER = """
def computer(pile):
    best, move = -9, None
    for take in (1, 2):
        if (score := minimax(pile - take, False)) > best:
            best, move = score, take
    human(pile - move)

def human(pile):
    computer(pile - int(input()))

computer(10)
"""
LEVELS = """
def max_depth(tree):
    return 1 + max(max_depth(branch) for branch in tree) if tree else 0

def min_depth(tree):
    return 1 + min(min_depth(branch) for branch in tree) if tree else 0

tree = [[[], [[]]], [[], []], []]
print(max_depth(tree), min_depth(tree))
"""
BOTH_MAXIMIZE = SEARCH.replace("else min", "else max")


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def play(source, typed="", *arguments):
        (tmp_path / "game.py").write_text(source)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        before = sys.argv, [*sys.path], [*sys.meta_path], sys.modules["__main__"], input
        status = main(["watch", "game.py", *arguments])
        assert (sys.argv, sys.path, sys.meta_path, sys.modules["__main__"], input) == before
        return status, *capsys.readouterr()

    return play


def test_a_right_game_is_played_as_usual_and_its_helpers_are_not_reported(play):
    status, out, err = play(SEARCH + PICKER + GAME, "7\noops\n8\n0\n")
    assert out.startswith("height 4\nPile? I take 1\nPile? Pile? I take 2\nPile? \n---")
    assert (status, err) == (0, "") and "2 searches: 2 passed" in out and "best_move" in out


def test_a_function_for_each_side_is_found_in_any_language(play):
    assert "1 search: 1 passed" in play(ONE_FOR_EACH_SIDE)[1]
    twins = ONE_FOR_EACH_SIDE.replace("max(yours", "max(mine").replace("print(mine", "print(yours")
    twins = twins.replace("mine", "wert_max").replace("yours", "wert_min")
    assert "I watched 1 search" in play(twins)[1]
    assert "no search to judge" in play(LEVELS)[1]


def test_turns_that_call_each_other_are_not_one_long_search(play):
    assert "4 searches: 4 passed" in play(SEARCH + TURNS_CALL_EACH_OTHER, "1\n")[1]


def test_the_first_failure_is_told_and_drawn(play, tmp_path):
    status, out, _ = play(BOTH_MAXIMIZE + PICKER + GAME, "7\n8\n", "--out", "run.html")
    assert status == 1 and "The input ran out." in out and "first to fail is search 1" in out
    assert out.count("Failed:") == 1 and "<svg" in (tmp_path / "run.html").read_text("utf-8")


def test_the_picker_is_judged_too_even_when_the_search_is_in_another_file(play, tmp_path):
    (tmp_path / "nim_search.py").write_text(SEARCH)
    status, out, _ = play("from nim_search import minimax\n" + PICKER + GAME, "7\n")
    del sys.modules["nim_search"]
    assert status == 0 and "1 search: 1 passed" in out and "best_move returned 1" in out


def test_a_method_with_a_plain_name_is_found_and_arguments_are_passed_on(play):
    source = """import sys
class Bot:
    def think(self, pile, mine):
        if pile == 0:
            return -1 if mine else 1
        scores = [self.think(pile - take, not mine) for take in (1, 2) if take <= pile]
        return max(scores) if mine else min(scores)
if __name__ == "__main__":
    for pile in range(6, 8):
        print(sys.argv[1:], Bot().think(pile, True))
"""
    status, out, _ = play(source, "", "--", "--out", "-x")
    assert status == 0 and "['--out', '-x'] -1\n" in out and "2 searches: 2 passed" in out


@pytest.mark.parametrize("read", ["input()", "__import__('sys').stdin.readline()"])
def test_a_script_that_never_takes_no_for_an_answer_ends_with_its_input(play, read):
    status, out, err = play(SEARCH + PICKER + STUBBORN.replace("READ", read), "1\n")
    assert (status, err, out.count("Try again")) == (0, "", 1) and "The input ran out." in out


def test_a_crash_is_a_failure_only_inside_a_search(play):
    status, out, err = play(SEARCH + PICKER + "best_move(7)\n[][0]")
    assert status == 2 and "1 passed" in out and "[][0]" in err and "minimax_viz" not in err
    status, out, err = play(SEARCH.replace("-1 if", "[][0] if") + PICKER + "best_move(7)")
    assert (status, err) == (1, "") and "IndexError" in out


def test_a_search_that_is_interrupted_is_untested(play):
    source = SEARCH.replace("return -1 if is_max else 1", "raise KeyboardInterrupt") + PICKER
    status, out, _ = play(source + "best_move(7)")
    assert status == 0 and "Stopped by Ctrl+C. I watched 1 search: 1 untested." in out


def test_no_search_is_no_pass(play, tmp_path):
    status, out, _ = play("print('hello')", "", "--out", "run.html")
    assert status == 0 and "no search to judge" in out and "was not written" in out
    assert not (tmp_path / "run.html").exists()


def test_a_script_that_plays_itself_is_watched_only_so_far(play, monkeypatch):
    monkeypatch.setattr(summary, "MAX_SEARCHES", 2)
    out = play(SEARCH + PICKER + "for game in range(5):\n    print(best_move(7))")[1]
    assert out.startswith("1\n" * 5) and "the first 2 searches" in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["gone.py"], "Can't read gone.py"),
        (["old.py"], "line 1"),
        (["mine.ipynb"], "Use mv.watch"),
        (["old.py", "--out", "old.py"], "in .html"),
        (["old.py", "--out", "gone/run.html"], "no folder gone"),
    ],
)
def test_bad_input(arguments, words, tmp_path, monkeypatch, capsys):
    (tmp_path / "old.py").write_text("print 'hello'")
    monkeypatch.chdir(tmp_path)
    assert main(["watch", *arguments]) == 2 and words in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="It sends a signal.")
def test_ctrl_c_gives_the_summary_even_if_the_script_swallows_it(tmp_path):
    script = tmp_path / "game.py"
    script.write_text(BOTH_MAXIMIZE + PICKER + STUBBORN.replace("READ", "input('?')"))
    command = [sys.executable, "-u", "-m", "minimax_viz", "watch", script]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        assert game.stdout.readline().startswith(b"I take") and game.stdout.read(1) == b"?"
        game.send_signal(signal.SIGINT)
        assert b"Stopped by Ctrl+C. I watched 1 search: 1 failed." in game.stdout.read()
    assert game.returncode == 1


def test_exit_after_the_search_is_no_crash_but_exit_inside_it_is(play):
    status, out, _ = play(SEARCH + PICKER.replace("return move", "exit()") + "best_move(7)")
    assert status == 0 and "1 passed" in out and "Unchecked: the move, since it ends" in out
    status, out, _ = play(SEARCH.replace("return -1 if is_max else 1", "exit()") + "minimax(7, 1)")
    assert status == 1 and "stops with SystemExit" in out


def test_a_clean_search_does_not_hide_what_another_left_unchecked(play):
    source = SEARCH.replace("not is_max)", "is_max if pile == 6 else not is_max)")
    status, out, _ = play(source + "minimax(7, True)\nminimax(5, True)")
    assert status == 0 and "The one that shows most is search 2" in out
    assert "Unchecked in another search: whether the rules allow the extra turns" in out


def test_a_clean_search_does_not_hide_why_another_was_untested(play):
    source = SEARCH.replace("return max(scores)", "return max(scores) - 50 * (pile == 8)")
    status, out, _ = play(source + "minimax(5, True)\nminimax(10, True)")
    assert status == 0 and "1 passed, 1 untested" in out
    assert "Untested, in another search: minimax returned" in out


def test_it_says_when_no_choice_of_move_was_judged(play):
    inline = "print(min((1, 2), key=lambda take: minimax(7 - take, False)))"
    assert "Only values were judged" in play(SEARCH + inline)[1]
    assert "Only values were judged" not in play(SEARCH + PICKER + "best_move(7)")[1]


def test_a_minimizer_and_a_maximizer_are_a_search(play):
    source = ONE_FOR_EACH_SIDE.replace("mine", "maximizer").replace("yours", "minimizer")
    assert "1 passed" in play(source.replace("return max(", "top = max\n    return top("))[1]
