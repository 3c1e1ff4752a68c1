"""Moves that are kept in a record beside their scores, or kept part by part."""

import runpy

import pytest

import minimax_viz as mv
from minimax_viz.games.tic_tac_toe import LINES

RULES = """
from types import SimpleNamespace

def outcome(cells):
    for line in LINES:
        if (marks := {cells[i] for i in line}) in ({"X"}, {"O"}):
            return 1 if "X" in marks else -1
    return None if "." in cells else 0
"""
RECORDS = """
def search(cells, mark):
    if (score := outcome(cells)) is not None:
        return {leaf}
    tried = []
    for cell in range(9):
        if cells[cell] == ".":
            entry = {new}
            cells[cell] = mark
            reply = search(cells, "O" if mark == "X" else "X")
            {fill}
            cells[cell] = "."
            tried.append(entry)
    best = tried[0]
    for entry in tried:
        if entry{at} > best{at} if mark == "X" else entry{at} < best{at}:
            best = entry
    return best
"""
PARTS = """
def search(cells, mark):
    if (score := outcome(cells)) is not None:
        return score, None
    best = (-2 if mark == "X" else 2), None
    for spot in [(i % 3, i // 3) for i in range(9) if cells[i] == "."]:
        cells[3 * spot[1] + spot[0]] = mark
        score = search(cells, "O" if mark == "X" else "X")[0]
        cells[3 * spot[1] + spot[0]] = "."
        if score > best[0] if mark == "X" else score < best[0]:
            best = score, (spot[1], spot[0])
        # slip
    return best
"""


@pytest.fixture
def watch(tmp_path):
    def watch(source):
        (file := tmp_path / "mine.py").write_text(RULES + source, "utf-8")
        search = runpy.run_path(str(file), {"LINES": LINES})["search"]
        return mv.watch(search, list("O.X.X.O.."), "X")

    return watch


@pytest.mark.parametrize(
    ("leaf", "new", "fill", "at"),
    [
        ("[None, score]", "[cell]", "entry.append(reply[1])", "[1]"),
        ("{'worth': score}", "{'cell': cell}", "entry['worth'] = reply['worth']", "['worth']"),
        (
            "SimpleNamespace(worth=score)",
            "SimpleNamespace(cell=cell)",
            "entry.worth = reply.worth",
            ".worth",
        ),
    ],
)
def test_a_record_that_gets_its_score_after_the_call_is_no_bare_move(watch, leaf, new, fill, at):
    source = RECORDS.format(leaf=leaf, new=new, fill=fill, at=at)
    watch(source).require()
    assert watch(source.replace(" < ", " > ")).verdict == "failed"


def test_a_move_may_be_kept_with_its_parts_in_another_order(watch):
    watch(PARTS).require()
    keeps_the_last = PARTS.replace("# slip", "best = best[0], (spot[1], spot[0])")
    assert watch(keeps_the_last).mistake == "wrong-move"


VALUE = """
def value(cells, mark):
    if (score := outcome(cells)) is not None:
        return score
    other = "O" if mark == "X" else "X"
    scores = [value(after(cells, i, mark), other) for i in range(9) if cells[i] == "."]
    return max(scores) if mark == "X" else min(scores)

def after(cells, i, mark):
    return cells[:i] + [mark] + cells[i + 1:]
"""
BY_INDEX = """
def search(cells, mark):
    spots, scores = [divmod(i, 3) for i in range(9) if cells[i] == "."], []
    for n in range(len(spots)):
        scores.append(value(after(cells, 3 * spots[n][0] + spots[n][1], "X"), "O"))
    return spots[scores.index(max(scores))]
"""
SEARCHED_TWICE = """
def search(cells, mark):
    highest = -2
    for i in [i for i in range(9) if cells[i] == "."]:
        if value(after(cells, i, "X"), "O") > highest:
            highest = value(after(cells, i, "X"), "O")
            best = i
    return best
"""
VALUE_FIRST = """
def search(cells, mark):
    due = value(cells, "X")
    for i in [i for i in range(9) if cells[i] == "."]:
        if value(after(cells, i, "X"), "O") == due:
            return i
"""


@pytest.mark.parametrize(
    ("picker", "right", "wrong"),
    [
        (BY_INDEX, "index(max(", "index(min("),
        (SEARCHED_TWICE, "            best = i", "        best = i"),
        (VALUE_FIRST, "== due", "!= due"),
    ],
)
def test_other_ways_to_pick_a_move_pass_clean_only_when_it_is_a_best_one(
    watch, picker, right, wrong
):
    report = watch(VALUE + picker)
    assert report.claims["move"] and not report.unchecked
    slip = watch(VALUE + picker.replace(right, wrong))
    assert slip.returned not in (3, (1, 0)) and not slip.claims["move"]


IN_A_FIELD = """
def search(cells, mark):
    options, top = [SimpleNamespace(cell=i) for i in range(9) if cells[i] == "."], -2
    for option in options:
        if (worth := value(after(cells, option.cell, "X"), "O")) > top:
            top, best = worth, option
    return best.cell
"""
AN_OBJECT = """
def search(cells, mark):
    top = -2
    for i in [i for i in range(9) if cells[i] == "."]:
        option = SimpleNamespace(cell=i)
        worth = value(after(cells, i, "X"), "O")
        if worth > top:
            top, best = worth, option
    return best
"""


def test_a_move_may_be_a_field_of_what_the_loop_tries(watch):
    watch(VALUE + IN_A_FIELD).require()
    assert not watch(VALUE + IN_A_FIELD.replace("best.cell", "option.cell")).claims["move"]


def test_one_name_for_the_current_move_and_the_best_is_blamed(watch):
    watch(VALUE + AN_OBJECT).require()
    assert watch(VALUE + AN_OBJECT.replace("best", "option")).mistake == "wrong-move"


def test_an_answer_that_is_no_move_is_not_shown_to_be_best_when_all_moves_tie(watch):
    all_lose = VALUE.replace("return score\n", "return -1\n")
    picker = BY_INDEX.replace("spots[scores.index(max(scores))]", "'resigns'")
    assert watch(all_lose + picker).claims["move"] is None


def test_a_value_for_the_wrong_side_excuses_no_early_exit(watch):
    picker = VALUE_FIRST.replace('due = value(cells, "X")', 'due = value(cells, "O")')
    assert not watch(VALUE + picker.replace("== due", ">= due")).claims["move"]
