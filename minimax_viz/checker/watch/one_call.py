"""`watch`: make the learner's own call, and find the one search in it to report on."""

import inspect
from collections.abc import Callable
from dataclasses import replace

from ...errors import InputError, quote
from ..report import Report
from . import run_words
from .claims.answers import CantTell
from .judge import judge
from .observe import Observation, observe
from .run_tree import Run, searches


def watch(function: Callable[..., object], /, *args: object, **kwargs: object) -> Report:
    """Call `function(*args, **kwargs)` once, and judge the game tree that its calls form.

    >>> def minimax(node, is_max):
    ...     if isinstance(node, int):
    ...         return node
    ...     return max(minimax(child, not is_max) for child in node)
    >>> report = watch(minimax, [[3, 5], [2, 9]], True)
    >>> report.verdict, report.mistake, report.returned, report.claims
    ('failed', 'both-maximize', 9, {'values': False, 'turns': True})
    """
    if not callable(function):
        raise InputError(
            f"watch needs a function, not {quote(function)}. Give its name and then its arguments: "
            "mv.watch(minimax, board, True), not mv.watch(minimax(board, True))."
        )
    observation = observe(function, args, kwargs)
    error = observation.error
    if error and not isinstance(error, Exception | SystemExit):
        raise error
    if isinstance(error, TypeError) and not observation.top.children:
        raise InputError(f"{observation.name} can't be called with those arguments: {error}.")
    return report_on(observation)


def report_on(observation: Observation) -> Report:
    """Judge a call that has been observed. The learner's search is not run again."""
    try:
        report = _report(observation)
    except OverflowError:
        report = run_words.untested(observation, "it uses numbers too large for a float")
    return replace(report, returned=observation.returned)


def _report(observation: Observation) -> Report:
    if observation.disturbed and not isinstance(observation.error, RecursionError):
        return run_words.untested(observation, "a debugger took over from watch inside it")
    found = sorted(searches(observation), key=lambda pair: pair[0].roots[0].start)
    judged = [judgement for main, lower in found if (judgement := judge(main, lower))]
    # Of several recursions, the search is the last that can be read, with two sides if any has.
    best = max(reversed(judged), key=lambda j: (not j.doubt, j.has_two_sides), default=None)
    if best and best.fault:
        return run_words.failed(observation, best)
    runs = [run for run, _ in found]
    if observation.error and not _ends_the_game(observation, runs):
        return run_words.crashed(observation, observation.error, runs)
    if observation.error and best:
        gap = CantTell("the move, since it ends the program and returns none")
        best = replace(best, answers=best.answers | {"move": gap})
    if best and best.doubt:
        return run_words.untested(observation, best.doubt, best)
    if best:
        return run_words.passed(observation, best)
    if inspect.isgenerator(observation.returned) or inspect.iscoroutine(observation.returned):
        return run_words.untested(observation, "watch can't follow a generator or a coroutine")
    if found:
        return run_words.untested(observation, "I can find no score in what its calls return")
    return run_words.untested(observation, run_words.why_no_recursion(observation))


def _ends_the_game(observation: Observation, runs: list[Run]) -> bool:
    """A player may call exit() once it has won. Only a call from inside the search is a crash."""
    calls = (call for run in runs for call in run.calls if call not in run.pickers)
    return isinstance(observation.error, SystemExit) and all(c.end is not None for c in calls)
