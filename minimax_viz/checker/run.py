"""The check itself: values and moves first, and then the leaves read."""

from collections.abc import Sequence

from ..errors import InputError, one_of, true_or_false
from . import explain
from .cases import Case, shrink, suite
from .forms import Form, Function, name_of, readings
from .guard import LOOP, quiet
from .learner import NO_MOVE, Answer, Learner, OutOfPatience
from .mistakes import diagnose
from .pruning import Standard, fail_style, goes_right_to_left, has_own_order
from .report import Report


def check(
    function: Function,
    task: str = "minimax",
    *,
    prune_ties: bool | None = None,
    right_to_left: bool | None = None,
) -> Report:
    """Try `function` on many trees. If it is wrong, find a small one that shows it, and say why.

    It may take nested lists or a flat list of leaves, and return a value or `(value, move)`.
    The task "alphabeta" also checks which leaves it reads. Any convention passes, unless
    `prune_ties` or `right_to_left` pins one.

    >>> def minimax(node, is_max):
    ...     if not isinstance(node, list):
    ...         return node
    ...     values = [minimax(child, not is_max) for child in node]
    ...     return max(values) if is_max else min(values)
    >>> check(minimax).passed, check(minimax, "alphabeta").mistake
    (True, 'no-pruning')
    """
    prunes = one_of(task, "task", ("minimax", "alphabeta")) == "alphabeta"
    ties = None if prune_ties is None else true_or_false(prune_ties, "prune_ties")
    backwards = None if right_to_left is None else true_or_false(right_to_left, "right_to_left")
    forms = readings(function)
    pinned = (ties, backwards) != (None, None)
    if pinned and not prunes and not forms[0].has_window:
        raise InputError(
            'prune_ties and right_to_left are rules of alpha-beta. Add task="alphabeta", '
            "or leave them out."
        )
    learner = Learner(function)
    try:
        with quiet():
            # Code that is stopped inside an `except` leaves its exception marked as being handled,
            # and every later traceback would show it. A generator's mark ends with the generator.
            return next(_check(learner, forms, prunes or pinned, ties, backwards) for _ in [0])
    except OutOfPatience:
        first = min(learner.endless, key=lambda answer: answer.endless != LOOP)
        return explain.wrong_answer(name_of(function), first, [], None)


def _check(
    learner: Learner, forms: list[Form], prunes: bool, ties: bool | None, backwards: bool | None
) -> Report:
    failures = []
    for form in forms:
        answers = []
        for case in suite(form.family):
            answers.append(learner.ask(form, case))
            if answers[-1].fault:
                failures.append(answers[-1])
                break
        else:
            if prunes:
                return _check_pruning(learner, answers, ties, backwards)
            advice = 'Pruning went unchecked. To check it too, add task="alphabeta".'
            return _passed(learner, answers, advice if form.has_window else "")
    return _blame(learner, failures)


def _passed(learner: Learner, answers: Sequence[Answer], pruning: str) -> Report:
    what = "value" if answers[0].move is NO_MOVE else "value and a best move"
    summary = f"Passed: {name_of(learner.function)} finds the right {what} on {len(answers)} trees."
    return Report("passed", f"{summary}\n{pruning}".strip(), answers[0].form.assumptions())


def _check_pruning(
    learner: Learner, answers: Sequence[Answer], ties: bool | None, backwards: bool | None
) -> Report:
    form = answers[0].form
    reads: dict[Case, list[int]] = {}
    for answer in answers:
        if (read := learner.reads(form, answer.case)) is None:
            why = "I couldn't see which leaves it reads"
            return _passed(learner, answers, f"Pruning went unchecked: {why}.")
        reads[answer.case] = read
    own = Standard(goes_right_to_left(reads), None)
    standard = Standard(own.right_to_left if backwards is None else backwards, ties)
    failing = next((case for case in reads if standard.faults(case, reads[case])), None)
    if failing is None:
        style = ", ".join(filter(None, [own.convention(reads), fail_style(learner, form)]))
        return _passed(learner, answers, f"It prunes as it should: {style}.")
    fits, hint = [], None
    if any(own.faults(case, read) for case, read in reads.items()):
        fits = diagnose(answers, list(reads.values()))
        if not fits and backwards is None and has_own_order(reads, own.right_to_left):
            why = "it skips leaves, but takes the moves in an order of its own"
            return _passed(learner, answers, f"Pruning went unchecked: {why}.")
    else:
        hint = (
            f"It is right under other rules than those asked for. Its own: {own.convention(reads)}."
        )
    case = shrink(failing, form.family, lambda c: bool(standard.faults(c, learner.reads(form, c))))
    read = reads.get(case) or learner.reads(form, case) or []
    if not standard.faults(case, read):  # It doesn't do the same thing twice.
        case, read = failing, reads[failing]
    name = name_of(learner.function)
    return explain.wrong_reads(name, Answer(form, case), read, standard, fits, hint)


def _blame(learner: Learner, failures: Sequence[Answer]) -> Report:
    """Explain a function that failed under every reading. `failures` has the first for each."""
    name = name_of(learner.function)
    if any(failure.endless == LOOP for failure in failures):
        raise OutOfPatience  # An endless loop takes too long to try again.
    learner.hopeful = False
    samples = [_sample(learner, failure) for failure in failures]
    if all(_is_blank(answer) for answer in samples[0]):
        return explain.unwritten(name)
    for failure, sample in zip(failures, samples, strict=True):
        if depth := _only_depth(sample):
            return explain.one_depth_only(name, failure, depth)
    sample = max((s for s in samples if _negates(s) or not s[0].form.for_mover), key=_sense)
    failure = sample[0]
    form, smallest = failure.form, [failure]
    if not _is_steady(learner, sample):  # Its answers say more about the past than about the tree.
        return explain.wrong_answer(name, failure, [], explain.UNSTEADY)

    def fails_alike(case: Case) -> bool:
        answer = learner.ask(form, case)
        if answer.fault == failure.fault:
            smallest.append(answer)
        return answer.fault == failure.fault

    shrink(failure.case, form.family, fails_alike)
    return explain.wrong_answer(name, smallest[-1], diagnose(sample), explain.pattern_hint(sample))


def _sample(learner: Learner, failure: Answer) -> list[Answer]:
    """Its answers on trees of every size. A few endless recursions say all there is to say."""
    answers, enough = [failure], len(learner.endless) + 10
    for case in suite(failure.form.family):
        answers.append(learner.ask(failure.form, case))
        if len(learner.endless) == enough:
            return [failure]
    return answers


def _negates(sample: Sequence[Answer]) -> bool:
    """Under a negamax reading, is there a sign that the function really turns signs round?"""
    for_min = (a for a in sample if a.value is not None and not a.case.max_first)
    turned = {
        a.value for a in for_min if a.value in a.case.leaves and -a.value not in a.case.leaves
    }
    return len(turned) > 1  # One could be a constant, such as -1.


def _is_steady(learner: Learner, sample: Sequence[Answer]) -> bool:
    """Does it still give the values that it gave at first?"""
    first = [answer for answer in sample[:20] if answer.value in answer.case.leaves]
    return all(learner.ask(a.form, a.case).value == a.value for a in first)


def _is_blank(answer: Answer) -> bool:
    parts = answer.returned if isinstance(answer.returned, tuple) else (answer.returned,)
    blank = all(part is None or part is ... or part is NotImplemented for part in parts)
    return blank and answer.fault == "no-number"


def _only_depth(sample: Sequence[Answer]) -> int | None:
    """The one depth of full tree on which it is always right, if that is more than one turn."""
    full = [answer for answer in sample if answer.case.branching]
    # The deepest trees are all binary, so only binary ones can be compared across depths.
    wrong = {a.case.depth for a in full if a.fault and a.case.branching == 2}
    right = {a.case.depth for a in full} - wrong
    if len(right) != 1 or any(a.fault and a.case.depth in right for a in full):
        return None
    return max(right) if 1 in wrong else None


def _sense(sample: Sequence[Answer]) -> tuple[bool, bool, bool, float]:
    """How well a reading suits a wrong function. Under a bad one it hardly searches at all."""
    numbers = [answer for answer in sample if answer.value is not None]
    by_tree = {(a.case.tree, abs(a.value)) for a in numbers}
    return (
        2 * len(numbers) > len(sample),
        any(abs(a.value) != abs(a.case.leaves[0]) for a in numbers),
        len(by_tree) > len({tree for tree, _ in by_tree}),  # Whose turn it is matters.
        sum((a.value in a.case.leaves) + (a.fault is None) for a in numbers) / len(sample),
    )
