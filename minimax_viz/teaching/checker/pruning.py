"""Judge the leaves that a function reads, once its values and moves are known to be right."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...search.record import Rules
from .cases import Case
from .forms import Form
from .learner import Learner
from .wrong_search import Variant

Reads = Mapping[Case, list[int]]


@dataclass(frozen=True)
class Standard:
    """The leaves that alpha-beta may and must read, in one direction."""

    right_to_left: bool
    prune_ties: bool | None  # None allows either rule, or one for each player

    def rules(self, prune_ties: bool) -> Rules:
        return Rules("alphabeta", prune_ties, self.right_to_left)

    def read_by(self, case: Case, prune_ties: bool) -> set[int]:
        return set(case.solved(self.rules(prune_ties)).visited_leaves)

    def extra(self, case: Case, read: list[int]) -> set[int]:
        extra = set(read) - self.read_by(case, True)
        if extra and not self.prune_ties:
            # Fail-hard turns some cutoffs into ties, so if ties aren't cut it reads the most.
            extra -= Variant(self.rules(False), "hard").run(case)[2]
        return extra

    def missing(self, case: Case, read: list[int]) -> set[int]:
        """With the right value, to skip more is no fault, unless ties were not to be cut."""
        return self.read_by(case, False) - set(read) if self.prune_ties is False else set()

    def faults(self, case: Case, read: list[int] | None) -> set[int]:
        return set() if read is None else self.extra(case, read) or self.missing(case, read)

    def convention(self, reads: Reads) -> str:
        """The rules that explain `reads`, in words."""
        for ties in (True, False):
            if all(set(read) == self.read_by(case, ties) for case, read in reads.items()):
                return str(self.rules(ties))
        widest = Variant(self.rules(False), "hard")
        if all(set(read) == widest.run(case)[2] for case, read in reads.items()):
            return str(widest.rules)
        return f"{str(widest.rules).partition(',')[0]}, with cuts on some ties or elsewhere too"


def goes_right_to_left(reads: Reads) -> bool | None:
    """The direction of the search, or None if it orders the moves in some way of its own."""
    directions = {False, True}
    for case, read in reads.items():
        if case.branching:
            # Two sibling leaves are often compared in one step, so go by their parents.
            parents = [leaf // case.branching for leaf in read]
            directions = {d for d in directions if parents == sorted(parents, reverse=d)}
    return min(directions, default=None)


def fail_style(learner: Learner, form: Form) -> str | None:
    """Fail-soft or fail-hard, which shows only when the value lies outside the window."""
    if not form.has_window:
        return None
    low, high = (learner.ask(form, Case(tree), (4, 6)).value for tree in [(1, 1), (9, 9)])
    if (low, high) == (1, 9):
        return "fail-soft"
    return "fail-hard" if low == 4 and high in (6, 9) else None
