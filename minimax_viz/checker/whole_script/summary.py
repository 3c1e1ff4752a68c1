"""Keep count of the searches of one script, and sum them up."""

from collections import Counter

from ..guard import Stopped
from ..report import Report
from ..watch.observe import Observation
from ..watch.one_call import report_on

MAX_SEARCHES = 200  # Watching is slow, and a script that plays itself may search for ever.
NO_MOVES = (
    "Only values were judged. If your script picks a move, do that in a function of its own, "
    "outside the game's loop, and I can judge the move too."
)


class Summary:
    def __init__(self) -> None:
        self.verdicts = Counter[str]()
        self.shown: Report | None = None  # the first failure, or else the most telling report
        self.number = 0  # of that search
        self.unchecked: dict[str, None] = {}  # what any search left open, in order
        self.untested: Report | None = None  # the first search that could not be read
        self.has_moves = False  # whether any search's choice of move was put to the claims
        self.latest = "Untested: I saw no function call itself and compare the results."
        self.crash: BaseException | None = None  # the latest that a report has told of

    def judge(self, seen: Observation) -> bool:
        """Count this search, and say whether there is room for more."""
        error = seen.error
        is_own = type(error).__module__ != "builtins" or isinstance(error, TimeoutError)
        if isinstance(error, EOFError):  # It has played, and the human has no more to say.
            seen.error = None
        if isinstance(error, KeyboardInterrupt | Stopped):
            finding = f"Untested: {seen.name} was stopped before it had finished."
            report = Report("untested", finding, claims={"values": None})
        else:
            report = report_on(seen)
        self.latest = report.finding
        # With no claims, it was a helper or had nothing left to search. And an exception of the
        # script's own is how a search says that its time is up.
        if (report.verdict == "untested" and not report.claims) or (
            is_own and report.mistake == "crash"
        ):
            return True
        self.verdicts[report.verdict] += 1
        self.unchecked |= dict.fromkeys(report.unchecked)
        if report.verdict == "untested" and self.untested is None:
            self.untested = report
        self.has_moves |= "move" in report.claims
        self.crash = seen.error if report.mistake in ("crash", "never-returns") else None
        if self.shown is None or _weight(report) > _weight(self.shown):
            self.shown, self.number = report, self.verdicts.total()
        return self.verdicts.total() < MAX_SEARCHES

    def text(self) -> str:
        if self.shown is None:
            advice = "Play until the computer has searched a position with a few moves left."
            return f"I found no search to judge. {advice}\n{self.latest}"
        total, verdicts = self.verdicts.total(), ("failed", "passed", "untested")
        counts = ", ".join(f"{self.verdicts[v]} {v}" for v in verdicts if self.verdicts[v])
        first = "the first " * (total == MAX_SEARCHES)
        lead = f"I watched {first}{total} search{'es' * (total > 1)}: {counts}."
        which = "The first to fail" if self.verdicts["failed"] else "The one that shows most"
        lead += f" {which} is search {self.number}." * (total > 1)
        gaps = [gap for gap in self.unchecked if gap not in self.shown.unchecked]
        others = [f"Unchecked in another search: {gap}." for gap in gaps if self.shown.passed]
        if self.shown.passed and self.untested is not None:
            others.append(
                self.untested.finding.replace("Untested:", "Untested, in another search:")
            )
        if self.shown.passed and not self.has_moves:
            others.append(NO_MOVES)
        return "\n".join([lead, str(self.shown), *others])


def _weight(report: Report) -> tuple[int, ...]:
    if report.verdict == "failed":
        return (2,)
    return report.passed, -len(report.unchecked), sum(map(bool, report.claims.values()))
