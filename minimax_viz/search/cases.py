"""What a search does over one range of an unknown leaf, and how that is written."""

from dataclasses import dataclass
from fractions import Fraction

from ..trees.node import NodeId
from ..trees.values import Value, clean_value, exact, is_finite, pretty
from .printing import printable


@dataclass(frozen=True, repr=False)
class Case:
    """From `low` to `high`, the root is worth `slope * x + intercept`, and the rest holds too."""

    letter: str
    low: Value
    high: Value
    includes_low: bool
    includes_high: bool
    slope: Value
    intercept: Value
    best_move: int | None
    pruned_leaves: list[int]
    cuts: list[NodeId]

    def __contains__(self, x: Value) -> bool:
        low, here, high = exact(self.low), exact(clean_value(x, self.letter)), exact(self.high)
        ends = (here == low and self.includes_low) or (here == high and self.includes_high)
        return low < here < high or ends

    @property
    def condition(self) -> str:
        """The range in symbols, such as 3 < x ≤ 5."""
        low, high = pretty(self.low), pretty(self.high)
        if self.low == self.high:
            return f"{self.letter} = {low}"
        up_to = f"{self.letter} {'≤' if self.includes_high else '<'} {high}"
        if not is_finite(self.low):
            return up_to if is_finite(self.high) else f"any {self.letter}"
        if not is_finite(self.high):
            return f"{self.letter} {'≥' if self.includes_low else '>'} {low}"
        return f"{low} {'≤' if self.includes_low else '<'} {up_to}"

    @property
    def formula(self) -> str:
        """The root's value in symbols, such as 3, x or x/2 + 1."""
        if not self.slope:
            return pretty(self.intercept)
        top, bottom = Fraction(exact(self.slope)).as_integer_ratio()
        term = f"{top if top > 1 else ''}{self.letter}{f'/{bottom}' if bottom > 1 else ''}"
        shift = f" + {pretty(self.intercept)}".replace("+ −", "− ")
        return term + shift if self.intercept else term

    def __repr__(self) -> str:
        facts = f"value {self.formula}, best move {self.best_move}, pruned {self.pruned_leaves}"
        return printable(f"<{self.condition}: {facts}>")
