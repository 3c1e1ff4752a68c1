"""Put each claim to a run. Where there is doubt, a claim says so, and blames nobody."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .best_reading import read
from .claims.answers import Answer, Broken, CantTell, Shown
from .claims.board_claim import board
from .claims.cutoffs_claim import cutoffs
from .claims.move_claim import move
from .claims.table_claim import TOO_NARROW, table
from .claims.turns_claim import turns
from .claims.values_claim import values
from .claims.window_claim import NARROWED, window
from .run_reading import RunReading
from .run_tree import Run
from .source_facts import leaves_early
from .source_text import source

CLAIMS: tuple[Callable[[RunReading], Answer | None], ...] = (
    values, turns, window, cutoffs, board, move, table
)  # fmt: skip


@dataclass(frozen=True)
class Judgement:
    reading: RunReading
    answers: dict[str, Answer]  # by claim, for those that apply

    @property
    def fault(self) -> Broken | None:
        """The first thing to go wrong."""
        found = [answer for answer in self.answers.values() if isinstance(answer, Broken)]
        return min(found, key=Broken.when, default=None)

    @property
    def has_two_sides(self) -> bool:
        """Unlike a helper that finds a tree's height, it takes both ends, or its code can."""
        reading = self.reading
        ends = {end for function in reading.run.functions for end in source(function).ends}
        is_seen = not reading.shared_aim and (reading.is_negamax or len(reading.evident) > 1)
        return is_seen or len(ends) == 2

    @property
    def doubt(self) -> str | None:
        """Why the run can't be read."""
        answer = self.answers["values"]
        return answer.gap if isinstance(answer, CantTell) and answer.is_unreadable else None


def judge(run: Run, lower: Sequence[Run] = ()) -> Judgement | None:
    """None if no score can be found. `lower` holds the recursions that its leaves start."""
    if not (reading := read(run)):
        return None
    answers = {claim.__name__: answer for claim in CLAIMS if (answer := claim(reading))}
    for name in _undermined(reading, answers) & answers.keys():
        answers[name] = CantTell(f"the {name}, which can't be judged without that")
    judgement = Judgement(reading, answers)
    for second in filter(None, map(judge, lower)):
        if _is_a_search(second, reading):
            judgement = _with_second_search(judgement, second)
    return judgement


def _undermined(reading: RunReading, answers: dict[str, Answer]) -> set[str]:
    """The claims whose answers can't be trusted, given what another claim has found."""
    resting = {"window", "cutoffs", "move", "table"}  # These need each call's player and value.
    backed_up = answers["values"]
    if isinstance(answers.get("turns"), Broken):
        return resting | {"values"}
    if isinstance(backed_up, CantTell) and backed_up.is_unreadable:
        return resting | {"turns"}
    if isinstance(backed_up, Broken):
        is_explained = backed_up.mistake or reading.shared_aim
        return {name for name in resting if is_explained or isinstance(answers.get(name), Shown)}
    # A move is shown to be best only if the values hold, on the right boards, for every move.
    is_in_doubt = isinstance(backed_up, CantTell) or isinstance(
        answers.get("board"), Broken | CantTell
    )
    if isinstance(cuts := answers.get("cutoffs"), Broken | CantTell):
        skips = isinstance(cuts, Broken) and cuts.mistake == "skips-a-child"
        is_in_doubt |= skips or any(map(leaves_early, reading.run.roots))
    found = {"move"} if is_in_doubt and isinstance(answers.get("move"), Shown) else set()
    # Cutoffs are judged by the windows that the calls were given, so a wrong one hides some.
    hides = isinstance(answers.get("window"), Broken) and isinstance(answers.get("cutoffs"), Shown)
    if hides or answers.get("window") is NARROWED:
        return found | {"cutoffs"}
    return found | {"window"} if answers.get("table") is TOO_NARROW else found


def _is_a_search(judgement: Judgement, first: RunReading) -> bool:
    """Its values become the first search's leaves, and it chooses them from its own children."""
    second = judgement.reading
    tops = [root for root in second.run.roots if root.parent and root.end is not None]
    fed = [(first.value(root.parent), second.value(root)) for root in tops if root.parent]
    feeds = all(a is not None and b is not None and abs(a) == abs(b) for a, b in fed)
    chooses = any(source(f).ends for f in second.run.functions)
    is_readable = not judgement.doubt and second.run.has_a_choice
    return bool(fed and feeds and (second.bounds or chooses or is_readable))


def _with_second_search(first: Judgement, second: Judgement) -> Judgement:
    """One answer to each claim: the worse of the two."""
    answers, name = dict(first.answers), second.reading.run.functions[0].name
    for claim, answer in second.answers.items():
        if isinstance(answer, Broken) and second.reading.shared_aim and not second.reading.bounds:
            answer = CantTell("whether it is meant for one player alone")
        if isinstance(answer, CantTell):
            answer = CantTell(f"in the second search, {name}, {answer.gap}")
        both = [answers.get(claim, answer), answer]
        answers[claim] = max(both, key=lambda a: (isinstance(a, Broken), isinstance(a, CantTell)))
    both_judged = Judgement(first.reading, answers)
    is_at_fault = both_judged.fault is not first.fault  # Then that is the search to draw.
    return Judgement(second.reading, answers) if is_at_fault else both_judged
