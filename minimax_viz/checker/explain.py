"""Put a failure into words, and choose what its picture marks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from numbers import Integral

from ..figures.view import View, finished
from ..search.record import Record
from ..search.result import Result
from ..search.sentences import leaf_list, who
from ..trees.node import NodeId
from .cases import Case
from .guard import RECURSION
from .learner import Answer, show
from .mistakes import Mistake
from .pruning import Standard
from .report import Report

_BY_HAND = "Work this tree out by hand, then follow your function through it line by line."
UNSTEADY = (
    "Asked twice about one tree, it gives two answers. Look for anything kept from an earlier "
    "call, such as a global, a cache, or a list as a default argument."
)


@dataclass(frozen=True)
class Sketch:
    """What to draw: a search, with a ring where things went wrong."""

    subject: Record
    title: str
    nodes: Collection[NodeId] = ()
    caption: str = ""

    def __call__(self) -> View:
        view = replace(finished(self.subject), title=self.title, subtitle="")
        return replace(view, flagged=self.nodes, flag_caption=self.caption)


def unwritten(name: str) -> Report:
    summary = f"{name} is not written yet: it gives no answer."
    advice = "Fill it in and check again. If you have, see that every branch ends in a return."
    return Report("untested", summary, [advice])


def wrong_answer(name: str, answer: Answer, fits: Sequence[Mistake], hint: str | None) -> Report:
    """The report on a call that hung, crashed, or returned the wrong thing."""
    case, fault = answer.case, answer.fault
    solved = case.solved()
    expected = -solved.value if answer.form.for_mover and not case.max_first else solved.value
    title = f"The answer is {expected}"
    if expected != solved.value:  # The picture shows MAX's values.
        title = f"{solved.value} for MAX is {expected} for MIN"
    sketch = Sketch(solved, title)
    if answer.endless:
        finding = f"never returns: it {answer.endless}"
        usual = "What should end your loop, and does each pass bring that closer?"
        if answer.endless == RECURSION:
            usual = "What should stop the recursion, and does each call bring that closer?"
    elif answer.crash:
        finding = f"crashes with {answer.crash}"
        usual = "Make the call yourself, and print what that line works with."
    elif fault == "no-number":
        finding = f"returns {show(answer.returned)}, but the answer is {expected}"
        usual = "Every branch should return a number, or every branch a pair (value, move)."
    elif fault == "move":
        finding, sketch = _wrong_move(answer)
        usual = "In a pair (value, move), the move is the number of a best child, counted from 0."
    else:
        got = answer.returned[0] if isinstance(answer.returned, tuple | list) else answer.returned
        finding = f"returns {show(got)}, but the answer is {expected}"
        sketch = _wrong_value(answer, f"{title}, not {show(got)}")
        usual = _BY_HAND
    report = _failure(name, answer, finding, fits, hint or usual, sketch)
    return replace(report, mistake=fault) if fault in ("crash", "never-returns") else report


def pattern_hint(answers: Sequence[Answer]) -> str | None:
    """A hint that no one tree gives, but many together do."""
    if all(a.value in a.case.best_moves for a in answers):
        return "That is the best move. Return the value first, as a pair: (value, move)."
    numbers = all(a.value is not None for a in answers)
    if numbers and any(a.value not in a.case.leaves for a in answers):
        return (
            "On some trees it returns a value that no leaf has. Look at starting values, at signs, "
            "and at anything kept from an earlier call, such as a global or a cache."
        )
    return None


def one_depth_only(name: str, answer: Answer, depth: int) -> Report:
    hint = f"Is the {depth} written into your code? Let the tree or a parameter decide."
    report = wrong_answer(name, answer, [], hint)
    summary = f"Failed: {name} works only on trees of depth {depth}, as if that were hard-coded."
    return replace(report, mistake=None, finding=summary, notes=[report.finding, *report.notes])


def wrong_reads(
    name: str,
    answer: Answer,
    read: list[int],
    standard: Standard,
    fits: Sequence[Mistake],
    hint: str | None,
) -> Report:
    """The report on a function that is right, but doesn't skip the leaves that it should."""
    case = answer.case
    leaves = standard.faults(case, read)
    result = case.solved(standard.rules(standard.prune_ties is not False))
    if standard.extra(case, read):
        finding = f"reads {leaf_list(leaves)}, which alpha-beta skips"
        title, caption = f"Alpha-beta skips {leaf_list(leaves)}", "read by your function"
    else:
        finding = f"skips {leaf_list(leaves)}, which these rules read"
        title, caption = f"These rules read {leaf_list(leaves)}", "skipped by your function"
    nodes = [leaf.id for leaf in case.root.leaf_nodes() if leaf.leaves.start in leaves]
    sketch = Sketch(result, title, nodes, caption)
    notes = [
        f"Expected: {leaf_list(result.visited_leaves)} read; {result.rules}.",
        f"Got: {leaf_list(read)} read, and the right value.",
        f"In the expected search, l{Result(result).why(min(leaves))[1:]}",
    ]
    return _failure(name, answer, finding, fits, hint or _BY_HAND, sketch, notes)


def _failure(
    name: str,
    answer: Answer,
    finding: str,
    fits: Sequence[Mistake],
    hint: str,
    sketch: Sketch,
    notes: Sequence[str] = (),
) -> Report:
    case, form = answer.case, answer.form
    tree = f"a tree of {len(case.leaves)} leaves with {who(case.root)} to move"
    summary = f"Failed: on {tree}, {name} {finding}" + ("" if answer.crash else ".")
    mistake = fits[0].name if len(fits) == 1 else None
    cause = ""
    if fits:
        label = f" ({mistake})" if mistake else ""
        cause = f"It looks as if {', or '.join(fit.looks for fit in fits)}{label}."
        hint = " ".join(fit.hint for fit in fits)
    notes = [f"Try it: {form.call_text(name, case)}", *notes, *form.assumptions()]
    notes += [] if fits else form.doubts()
    hints = [f"Hint: {hint}"]
    return Report("failed", summary, notes, cause, hints, mistake, root=case.root, view=sketch)


def _wrong_move(answer: Answer) -> tuple[str, Sketch]:
    case, move = answer.case, answer.move
    solved = case.solved()
    best = f"move {' or '.join(map(str, case.best_moves))}"
    title = f"The best is {best}"
    if not isinstance(move, Integral) or int(move) not in range(len(case.root.children)):
        finding = f"gives {show(move)} as its move, but the best is {best}"
        return finding, Sketch(solved, title, [()], "your function gives no valid move here")
    worth = solved.findings[(int(move),)].value
    finding = f"plays move {move}, worth {worth}, but {best} is worth {solved.value}"
    return finding, Sketch(solved, title, [(int(move),)], "your function's move")


def _wrong_value(answer: Answer, title: str) -> Sketch:
    case = answer.case
    sources = [leaf.id for leaf in case.root.leaf_nodes() if leaf.value == answer.value]
    if not sources:
        return Sketch(case.solved(), title, [()], "your function gets this node wrong")
    nodes = {_stopped_at(case, leaf) for leaf in sources}
    caption = f"a correct search rejects the {show(answer.value)} here"
    return Sketch(case.solved(), title, nodes, caption)


def _stopped_at(case: Case, leaf: NodeId) -> NodeId:
    """The lowest node above `leaf` that prefers another value."""
    bounds, node = Result(case.solved()).bounds, leaf
    while bounds(node) == bounds(leaf):
        node = node[:-1]
    return node
