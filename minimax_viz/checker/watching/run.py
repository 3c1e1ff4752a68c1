"""`watch`: make the learner's own call, and put what was seen into words."""

import inspect
import reprlib
import traceback
from collections.abc import Callable
from functools import partial

from ...errors import InputError, quote
from ..report import Report
from . import source
from .boards import Cells
from .faults import Fault
from .judge import Judgement, judge
from .observe import MAX_CALLS, Call, Observer
from .run_tree import Run, game_tree, searches

CAUSES = {
    "both-maximize": (
        "both players take the largest value",
        "What does MIN want? In negamax, is each child's score negated?",
    ),
    "both-minimize": (
        "both players take the smallest value",
        "What does MAX want from its children?",
    ),
    "turn-not-flipped": (
        "a player moves twice in a row",
        "Whose turn is it one level down? Look at what each call is told.",
    ),
    "start-at-zero": (
        "the best value so far starts at 0",
        "What if every child is worse than the value that you start from?",
    ),
    "start-value": (
        "the best value so far never leaves its start",
        "Can a child beat that start? Is the better value then stored?",
    ),
    "skips-a-child": (
        "some moves are never tried",
        "Is a return or a break indented too far, or its test the wrong way round?",
    ),
    "no-pruning": (
        "a cutoff is missed",
        "Does each player's bound move? A break leaves only the innermost loop.",
    ),
    "parent-only-pruning": (
        "a bound from higher up is lost",
        "A bound from far above still holds down here. What does each call pass on?",
    ),
    "bounds-swapped": (
        "alpha and beta have changed places",
        "MAX raises α, and MIN lowers β. Check where they move and are passed on.",
    ),
    "move-not-undone": (
        "a move is not undone",
        "Does every way out of the loop put the cell back? A shallow copy shares its rows.",
    ),
    "move-for-score": (
        "a move is returned in place of a score",
        "Return the score, or a pair of both, from every branch.",
    ),
    "wrong-move": (
        "the move kept is not the one with the best score",
        "Do the best score and move change together? Is the search told that the opponent is next?",
    ),
    "tied-bound-move": (
        "a move that was cut off wins a tie",
        "After a cutoff, what comes back is only a bound. Should a tie replace the best move?",
    ),
    "never-returns": (
        "the recursion never ends",
        "What should stop it, and does each call bring that closer?",
    ),
}
UNSEEN = (
    "One run can't show that your rules are right: who has won, which moves are legal, and what "
    "a position scores."
)
_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxdict = 10
_SHORT.maxlevel, _SHORT.maxother = 3, 40


def watch(function: Callable[..., object], /, *args: object, **kwargs: object) -> Report:
    """Call `function(*args, **kwargs)` once, and judge the game tree that its calls form.

    >>> def minimax(node, is_max):
    ...     if isinstance(node, int):
    ...         return node
    ...     return max(minimax(child, not is_max) for child in node)
    >>> report = watch(minimax, [[3, 5], [2, 9]], True)
    >>> report.verdict, report.mistake, report.returned
    ('failed', 'both-maximize', 9)
    """
    if not callable(function):
        raise InputError(
            f"watch needs a function, not {quote(function)}. Give its name and then its arguments: "
            "mv.watch(minimax, board, True), not mv.watch(minimax(board, True))."
        )
    name = getattr(function, "__name__", "your function").replace("<lambda>", "your function")
    observer = Observer(function)
    observer.run(partial(function, *args, **kwargs))
    error = observer.error
    if isinstance(error, TypeError) and not observer.top.children:
        raise InputError(f"{name} can't be called with those arguments: {error}.") from None
    report = partial(Report, returned=observer.returned)
    if observer.disturbed and not error:
        return report(
            "untested",
            f"Untested: a debugger took over while {name} ran. Watch it without breakpoints.",
        )
    runs = [game_tree(observer.top, group) for group in searches(observer)]
    judged = [j for run in runs if run.root.children and (j := judge(run))]
    judged.sort(key=lambda j: (bool(j.doubt and not j.faults), bool(j.faults), -j.run.root.start))
    best = judged[0] if judged else None
    if best and best.faults and len(judged) == 1:
        return _failed(best, best.faults[0], observer)
    if error:
        return _crashed(name, error, observer, runs)
    if best is None or best.doubt or any(j.faults for j in judged):
        why = "no function called itself. Try a position with more moves left, and empty any cache"
        if inspect.isgenerator(observer.returned) or inspect.iscoroutine(observer.returned):
            why = "it is a generator or a coroutine, which watch can't follow"
        elif len(judged) > 1:
            why = "more than one function recurses. Watch the search by itself"
        elif runs:
            why = best.doubt if best else "its calls return no score that I can find"
        return report(
            "untested", f"Untested: {name} returned {_short(observer.returned)}, but {why}."
        )
    gaps = best.gaps + [f"every call after the first {MAX_CALLS:,}"] * (
        observer.searched > MAX_CALLS
    )
    checked = ["each call backs up the right child", "the players take turns"]
    checked += ["α and β go down as they should", "no cutoff is missed"] * (
        bool(best.reading.bounds) and not best.odd and not best.reading.slack
    )
    checked += ["the board is put back"] * best.has_board
    finding = (
        f"Passed: {name} returned {_short(observer.returned)}, after {len(best.run.calls):,} calls."
    )
    notes = [f"In this run {', '.join(checked[:-1])} and {checked[-1]}.", UNSEEN]
    return report("passed", finding, notes, unchecked=gaps)


def _short(thing: object) -> str:
    return _SHORT.repr(thing)


def _cells(cells: Cells, width: int | None) -> str:
    rows = [list(cells[i : i + width]) for i in range(0, len(cells), width)] if width else cells
    return _short(list(rows))


def _story(call: Call, until: Call | None = None) -> list[str]:
    """A call's arguments, and what its children had returned."""
    function, shown = call.function, {}
    for name in (n for n in function.names if n != "self"):
        shown[name] = _short(call.args[name]) if name in call.args else "…"
    if (board := function.board) and call.before:  # By now the object itself may have changed.
        shown[".".join(filter(None, (board.name, board.attribute)))] = _cells(
            call.before, board.width
        )
    listed = ", ".join(f"{name}={text}" for name, text in shown.items())
    notes = [f"The call: {function.code.co_name}({listed})"]
    done = [c for c in call.children if c.end is not None and (not until or c.start < until.start)]
    if done:
        outs = ", ".join(_short(child.out) for child in done[:12]) + ", …" * (len(done) > 12)
        notes.append(f"Its children returned: {outs}")
    return notes


def _failed(judgement: Judgement, fault: Fault, observer: Observer) -> Report:
    call = fault.call
    finding = (
        f"Failed: a call of {call.function.code.co_name} at depth {call.level} {fault.finding}."
    )
    notes = [*_story(call, fault.child), f"See {source.line(call.function, fault.line)}"]
    if observer.error:
        notes.append(f"Later the run stops with {type(observer.error).__name__}.")
    return Report(
        "failed",
        finding,
        notes,
        *_diagnosis(fault.mistake),
        fault.mistake,
        returned=observer.returned,
    )


def _crashed(name: str, error: BaseException, observer: Observer, runs: list[Run]) -> Report:
    finding = f"Failed: {name} stops with {traceback.format_exception_only(error)[-1].strip()}"
    notes = []
    if running := [call for run in runs for call in run.calls if call.end is None]:
        notes = _story(running[-1])
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if (function := observer.functions.get(id(frame.f_code))) and function.globals:
            notes.append(f"See {source.line(function, number)}")
            break
    mistake = "never-returns" if isinstance(error, RecursionError) else "crash"
    return Report("failed", finding, notes, *_diagnosis(mistake), mistake)


def _diagnosis(mistake: str | None) -> tuple[str, list[str]]:
    if mistake not in CAUSES:
        return "", ["Hint: Follow that call by hand, line by line."]
    looks, hint = CAUSES[mistake]
    return f"It looks as if {looks} ({mistake}).", [f"Hint: {hint}"]
