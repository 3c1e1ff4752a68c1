from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax_viz as mv
from tests import oracle
from tests.oracle import HUNT


def unread(lists, read):
    return set(range(len(oracle.flatten(lists)))) - set(read)


@settings(max_examples=400)
@given(oracle.nested(), st.sampled_from([None, True, False]), st.data())
def test_exactly_the_right_answers_are_accepted(lists, ties, data):
    leaves, true = oracle.flatten(lists), oracle.value(lists)
    rules = [True, False] if ties is None else [ties]
    right = [unread(lists, oracle.reads(lists, rule)) for rule in rules]
    likely = [unread(lists, oracle.reads(lists, **r)) for r in oracle.RULES]
    likely += [unread(lists, oracle.shallow_reads(lists)), unread(lists, [])]
    slips = st.sets(st.integers(0, len(leaves) - 1), max_size=1)
    pruned = data.draw(st.none() | st.builds(set.__xor__, st.sampled_from(likely), slips))
    move = data.draw(st.none() | st.integers(0, len(lists) - 1))
    values = st.sampled_from([true, *leaves, 0.5])
    value = data.draw(values if pruned is None and move is None else st.none() | values)

    feedback = mv.mark(lists, value=value, best_move=move, pruned_leaves=pruned, prune_ties=ties)
    good_move = move is None or oracle.value(lists[move], False) == true
    good_cuts = pruned is None or pruned in right
    assert feedback.correct == bool(feedback) == (value in (None, true) and good_move and good_cuts)
    assert ("not right" in feedback.message) != feedback.correct
    if not good_cuts:
        assert f"at leaf {max(min(pruned ^ answer) for answer in right)}," in feedback.message


TIED = [[3, 4], [3, 1]]
DEEP = [5, [[[3, 9], 8], 7]]


@pytest.mark.parametrize(
    ("tree", "answer", "correct", "message"),
    [
        (TIED, {"pruned_leaves": [3]}, True, "ties are cut"),
        (TIED, {"pruned_leaves": []}, True, "ties are not cut"),
        (TIED, {"pruned_leaves": [], "prune_ties": True}, False, "right if ties were not cut"),
        (TIED, {"pruned_leaves": [3], "prune_ties": False}, False, "right if ties were cut"),
        ([[9, 1], [5, 6]], {"pruned_leaves": [0]}, False, "from right to left"),
        (DEEP, {"pruned_leaves": []}, False, "misses only deep cutoffs"),
        ([[5, 6], [1, 2], [7, 8]], {"pruned_leaves": [4]}, False, "counted from 1"),
        (HUNT, {"pruned_leaves": [4, 7, 8]}, False, "counted from 1"),
        (mv.unfold(mv.ConnectFour("4453"), 1), {"best_move": 4}, False, 'write "4"'),
        (mv.unfold(mv.ConnectFour("4453"), 1), {"best_move": "4"}, True, "right"),
        (
            HUNT,
            {"pruned_leaves": [3]},
            False,
            "leaves 4 to 7 with what MAX already has at the root",
        ),
        (HUNT, {"pruned_leaves": [3, 5, 6, 7]}, False, "α = 90 and β = ∞"),
        (HUNT, {"value": 100}, False, "look again at the MIN node over leaves 0 to 3"),
        (HUNT, {"value": 91}, False, "No node is worth that"),
        (HUNT, {"value": 90, "best_move": 1}, False, "The value is right. The best move is not"),
        ([[2, 5], [2, 9]], {"best_move": 1}, True, "best move is right"),
        ([0, [0, -1]], {"best_move": 1}, False, "only a bound"),
        ({"A": ["B", "C"], "B": [1, 2], "C": [3, 4]}, {"best_move": "C"}, True, "right"),
        ([Fraction(1, 3), 0], {"value": 1 / 3}, True, "right"),
        ([2**60 + 1, 0], {"value": 2**60}, False, "not right"),
    ],
)
def test_messages(tree, answer, correct, message):
    feedback = mv.mark(tree, **answer)
    assert feedback.correct == correct and message in feedback.message


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({}, "nothing to mark"),
        ({"pruned_leaves": [50, 80, 70]}, "not by its value"),
        ({"pruned_leaves": "3 6 7"}, "list of leaf numbers"),
        ({"pruned_leaves": [8]}, "from 0 to 7"),
        ({"pruned_leaves": 3}, "list of leaf numbers"),
        ({"best_move": 2}, "from 0 to 1"),
        ({"value": "90"}, "without quotes"),
    ],
)
def test_bad_answers(answer, message):
    with pytest.raises(mv.InputError, match=message):
        mv.mark(HUNT, **answer)
