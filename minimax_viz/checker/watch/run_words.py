"""Put what was seen in a run into words: the checklist of claims, or the first call to go wrong."""

import inspect
import linecache
import reprlib
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...errors import InputError
from ...figures.film import Film, film_of
from ..causes import CAUSES, diagnosed
from ..report import Report
from . import observe
from .board_copies import Cells
from .claims.answers import Broken, CantTell, Shown
from .judge import Judgement
from .observe import Call, Observation, Routine
from .run_reading import RunReading
from .run_tree import SAMPLE, Run, walk
from .run_views import drawing_of
from .source_text import source
from .turn_sources import CHANCE, MAX, variable

UNSEEN = "One run can't show that your rules are right: who has won, the legal moves, the scores."
NEGAMAX = (
    "In negamax each leaf must be scored for the player {}. No run can show that, so check it."
)
BY_HAND = "Follow that call by hand, line by line."
_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxdict = 10
_SHORT.maxlevel, _SHORT.maxother = 4, 40


@dataclass(frozen=True, eq=False, repr=False)
class Watched(Report):
    film: Callable[[], Film] | None = None


@film_of.register
def _film(report: Watched) -> Film:
    if report.film is None:
        raise InputError(f"There is no game tree to draw. {report.finding}")
    return report.film()


def passed(observation: Observation, judgement: Judgement) -> Watched:
    reading, answers = judgement.reading, judgement.answers
    gaps = [answer.gap for answer in answers.values() if isinstance(answer, CantTell)]
    calls = f"{len(reading.run.calls):,} calls"
    if observation.searched > (limit := observe.MAX_CALLS):
        calls, gaps = f"over {limit:,} calls", [*gaps, f"all but the first {limit:,} calls"]
    finding = f"Passed: {observation.name} returned {_short(observation.returned)}, after {calls}."
    notes = [_how_it_was_read(reading)]
    notes += [f"Shown: {a.words}." for a in answers.values() if isinstance(a, Shown)]
    if reading.is_negamax:
        whose = "who moves next there" if MAX in reading.aims.values() else "who has just moved"
        notes.append(NEGAMAX.format(whose))
    report = Watched("passed", finding, [*notes, UNSEEN], unchecked=gaps, claims=_claims(judgement))
    return _drawn(report, reading, None, f"Your run: no mistake seen in {calls}")


def failed(observation: Observation, judgement: Judgement) -> Watched:
    fault, claims = judgement.fault, _claims(judgement)
    assert fault
    call, reading = fault.call, judgement.reading
    finding = f"Failed: in layer {call.level}, {call.function.name} {fault.finding}."
    notes = _story(call, reading.run, fault.child)
    if fault.mistake == "move-not-undone" and call.function.board:
        left = fault.child.before if fault.child else call.after
        notes.append(f"It leaves: {_cells(left or (), call.function.board.width)}")
    notes.append(_line(call.function, fault.line, fault.line_does))
    if observation.error:
        notes.append(f"Later the run stops with {type(observation.error).__name__}.")
    kinds = (("Broken", False), ("Shown", True), ("Can't tell", None))
    lists = {word: [name for name in claims if claims[name] is kind] for word, kind in kinds}
    notes += [_how_it_was_read(reading)]
    notes += [" ".join(f"{word}: {', '.join(names)}." for word, names in lists.items() if names)]
    report = Watched("failed", finding, notes, claims=claims)
    report = diagnosed(report, [CAUSES[fault.mistake]] if fault.mistake else [], BY_HAND)
    return _drawn(report, reading, fault, "Where your run goes wrong")


def crashed(observation: Observation, error: BaseException, runs: list[Run]) -> Watched:
    what = traceback.format_exception_only(error)[-1].strip()
    running = [(call, run) for run in runs for call in run.calls if call.end is None]
    notes = _story(*running[-1]) if running else []
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        function = observation.functions.get(id(frame.f_code))
        if function and function.globals and (number > frame.f_code.co_firstlineno or not running):
            notes.append(_line(function, number, "was running then"))
            break
    report = Watched("failed", f"Failed: {observation.name} stops with {what}", notes)
    if isinstance(error, RecursionError):
        return diagnosed(report, [CAUSES["never-returns"]], BY_HAND)
    return replace(diagnosed(report, [], BY_HAND), mistake="crash")


def untested(observation: Observation, why: str, judgement: Judgement | None = None) -> Watched:
    finding = f"Untested: {observation.name} returned {_short(observation.returned)}, but {why}."
    return Watched("untested", finding, claims=_claims(judgement) if judgement else {})


def why_no_recursion(observation: Observation) -> str:
    """Either a function that can recurse returned at once, or there is none."""
    for call in list(walk(observation.top))[:0:-1]:
        text = source(call.function)
        chooses = text.all_loops or text.ends  # unlike a copy() that calls copy()
        if text.sites and chooses and call.end is not None:
            line = _line(call.function, call.line, "returned at once")
            advice = "If the game isn't over there, check the test before that line"
            return (
                f"no function called itself.\n{line}\n{advice}. If it is, try an earlier position"
            )
    return "no function in it calls itself, and watch can follow only a recursive search"


def _claims(judgement: Judgement) -> dict[str, bool | None]:
    states = {Shown: True, CantTell: None, Broken: False}
    return {name: states[type(answer)] for name, answer in judgement.answers.items()}


def _how_it_was_read(reading: RunReading) -> str:
    slot, flag = reading.slot, reading.turn.flag or ""
    part = "" if slot is None else f"item {slot} of " if isinstance(slot, int) else f"{slot!r} in "
    found = [f"the score is {part}what each call returns"]
    found += ["its sign flips when the turn changes"] if reading.is_negamax else []
    found += [f"the turn is given by {reading.turn.words}"]
    flags = {variable(c, flag) for c in reading.run.inner[:SAMPLE] if reading.aim(c) == MAX}
    if flag and not reading.is_negamax and len(flags) == 1 and None not in flags:
        found[-1] += f", and {flags.pop()!r} is MAX"
    found += ["some calls take an average"] if CHANCE in reading.aims.values() else []
    if reading.bounds and reading.bounds != ("alpha", "beta"):
        found.append(f"{' and '.join(reading.bounds)} are α and β")
    return f"How I read it: {'; '.join(found)}."


def _drawn(report: Watched, reading: RunReading, fault: Broken | None, title: str) -> Watched:
    drawing = drawing_of(reading, fault, title)
    return replace(report, root=drawing.tree, view=drawing.still, film=drawing.film)


def _line(function: Routine, number: int, does: str) -> str:
    linecache.checkcache(function.code.co_filename)
    text = linecache.getline(function.code.co_filename, number, function.globals).strip()
    return f"Line {number}, in {function.name}, {does}" + (f": {text}" if text else ".")


def _short(thing: object) -> str:
    if type(thing).__repr__ is object.__repr__ or inspect.isroutine(thing):
        return f"<{getattr(thing, '__name__', type(thing).__name__)}>"  # An address says nothing.
    return _SHORT.repr(thing)


def _cells(cells: Cells, width: int | None) -> str:
    if len(cells) == 1:
        return f"<{cells[0]} long>"
    rows = [list(cells[i : i + width]) for i in range(0, len(cells), width)] if width else cells
    return _short(list(rows))


def _story(call: Call, run: Run, until: Call | None = None) -> list[str]:
    """A call's arguments, and what its children had returned."""
    function, board = call.function, call.function.board
    # A dict or a set has probably grown since the call, and no copy of it was kept.
    known = {name: x for name, x in call.args.items() if not isinstance(x, dict | set)}
    shown = {n: _short(known[n]) if n in known else "…" for n in function.names if n != "self"}
    if (
        board
        and call.before
        and run.has_board
        and (board.attribute or board.kind not in (str, tuple))
    ):
        name = ".".join(filter(None, (board.name, board.attribute)))
        shown[name] = _cells(call.before, board.width)  # The object itself has changed since.
    listed = ", ".join(f"{name}={text}" for name, text in shown.items())
    notes = [f"The call: {function.name}({listed})"]
    done = [c for c in call.children if c.end is not None and (not until or c.start < until.start)]
    outs = [_short(child.out) for child in done[:12]] + ["…"] * (len(done) > 12)
    return notes + ([f"Its children returned: {', '.join(outs)}"] if outs else [])
