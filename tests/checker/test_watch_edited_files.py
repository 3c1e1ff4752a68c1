"""A learner edits a file between runs, and may or may not run it again."""

import runpy

import pytest

import minimax_viz as mv

ARGUMENTS = [[[3, 8], [7, 1]], [[9, 4], [2, 6]], [[5, 0], [4, 11]]], True, -99, 99
SOURCE = """
def search(node, is_max, alpha, beta):
    if isinstance(node, int):
        return node
    if is_max:
        best = -99
        for child in node:
            best = max(best, search(child, False, alpha, beta))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best
    best = 99
    for child in node:
        best = min(best, search(child, True, alpha, beta))
        beta = min(beta, best)
        if alpha >= beta:
            break
    return best
"""


def run(file, source):
    file.write_text(source, "utf-8")
    return runpy.run_path(str(file))["search"]


def longer(lines):
    return SOURCE.replace("    if is_max:", "    # A note.\n" * lines + "    if is_max:")


def test_a_file_that_is_run_again_is_read_again(tmp_path):
    mv.watch(run(tmp_path / "mine.py", SOURCE), *ARGUMENTS).require()
    slip = longer(5).replace("best = -99", "best = 0")
    report = mv.watch(run(tmp_path / "mine.py", slip), [[-3, -8], [-7, -1]], True, -99, 99)
    assert "Line 11, in search, sets the starting value: best = 0" in report.notes


@pytest.mark.parametrize("lines", range(1, 8))
def test_lines_that_have_moved_since_the_file_was_run_are_not_blamed(tmp_path, lines):
    search = run(tmp_path / "mine.py", SOURCE)
    (tmp_path / "mine.py").write_text(longer(lines), "utf-8")
    report = mv.watch(search, *ARGUMENTS)
    assert report.passed and "I need the source" in str(report)
