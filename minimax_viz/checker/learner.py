"""Ask a learner's function about one tree, and judge its value and its move."""

import re
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Literal

from ..errors import quote
from .cases import Case
from .forms import Form, Function
from .guard import LOOP, RECURSION, Guard
from .spy import Spy, disguised_type

Fault = Literal["never-returns", "crash", "no-number", "value", "move"]
NO_MOVE = object()


@dataclass(frozen=True)
class Answer:
    """What came of one call."""

    form: Form
    case: Case
    returned: object = None
    value: Any = None  # for MAX, or None if no number came back
    move: object = NO_MOVE
    crash: str | None = None
    endless: str | None = None

    @property
    def fault(self) -> Fault | None:
        if self.endless or self.crash:
            return "never-returns" if self.endless else "crash"
        if self.value != self.case.solved().value:
            return "no-number" if self.value is None else "value"
        is_best = isinstance(self.move, Integral) and self.move in self.case.best_moves
        return None if is_best or self.move is NO_MOVE else "move"


class OutOfPatience(Exception):
    """Endless calls have used up their time, so the check must end with what it has."""


@dataclass
class Learner:
    """The function under test."""

    function: Function
    endless: list[Answer] = field(default_factory=list)
    hopeful: bool = True  # whether some reading of it may yet pass
    patience: float = 1.5  # seconds, for all the endless calls of one check together

    def ask(self, form: Form, case: Case, window: tuple[int, int] | None = None) -> Answer:
        """Call it on plain lists and ints."""
        return self._call(form, case, Guard(self.function, {}), case.leaves, window)

    def reads(self, form: Form, case: Case) -> list[int] | None:
        """The leaves that it reads, in order, or None if they can't be watched."""
        log: list[int] = []
        spies = [Spy(value, number, log) for number, value in enumerate(case.leaves)]
        answer = self._call(form, case, Guard(self.function, {"type": disguised_type}), spies)
        return list(dict.fromkeys(log)) if log and not answer.fault else None

    def _call(
        self,
        form: Form,
        case: Case,
        guard: Guard,
        leaves: Sequence[object],
        window: tuple[int, int] | None = None,
    ) -> Answer:
        started = time.monotonic()
        try:
            answer = _interpret(form, case, guard.call(*form.arguments(case, leaves, window)))
        except KeyboardInterrupt:
            raise
        except RecursionError:
            guard.verdict = RECURSION
        except NotImplementedError:  # how nbgrader marks a cell to be filled in
            answer = Answer(form, case, NotImplemented)
        except BaseException as error:
            answer = Answer(form, case, crash=guard.verdict or _describe(error, guard))
        if not guard.verdict:
            return answer
        self.endless.append(Answer(form, case, endless=guard.verdict))
        self.patience -= time.monotonic() - started
        if self.patience < 0 or (guard.verdict == LOOP and not self.hopeful):
            raise OutOfPatience
        return self.endless[-1]


def _interpret(form: Form, case: Case, returned: Any) -> Answer:
    is_pair = isinstance(returned, tuple | list) and len(returned) == 2
    # A list of two leaves is more likely a node handed back whole than a value and a move.
    if is_pair and isinstance(returned, list) and tuple(returned) == case.tree:
        is_pair = returned[0] == case.solved().value and returned[1] in case.best_moves
    value, move = returned if is_pair else (returned, NO_MOVE)
    if isinstance(move, tuple | list) and move:  # the whole line of play
        move = move[0]
    if not isinstance(value, Real) or isinstance(value, bool):
        return Answer(form, case, returned)
    sign = -1 if form.for_mover and not case.max_first else 1
    return Answer(form, case, returned, sign * value, move)


def _describe(error: BaseException, guard: Guard) -> str:
    """The error, and the last line of the learner's own that it passed through."""
    message = steady(str(error)).partition("\n")[0][:200]
    text = type(error).__name__ + (f": {message}" if message else "")
    own = [f for f in traceback.extract_tb(error.__traceback__) if guard.is_own(f.filename)]
    if not own:
        return text
    source = f": {own[-1].line}" if own[-1].line else ""
    return f"{text}\n    line {own[-1].lineno}, in {own[-1].name}{source}"


def steady(text: str) -> str:
    """Without memory addresses, which differ from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def show(thing: object) -> str:
    """Something that the learner returned, for a message."""
    if isinstance(thing, Real) and not isinstance(thing, int):
        return str(thing)
    plain = thing is None or isinstance(thing, int | str | tuple | list | dict)
    return steady(quote(thing)) if plain else f"a {type(thing).__name__}"
