"""Chance nodes: their probabilities, and the average that they take."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ..errors import InputError, quote
from .values import Value, Written, as_written, clean_value, is_finite, plain


@dataclass(frozen=True)
class Chance:
    """A weighted chance node, waiting to be built into a tree."""

    probabilities: tuple[Fraction, ...]
    outcomes: tuple[object, ...]


def chance(outcomes: Iterable[tuple[Value, object]]) -> Chance:
    """A chance node for use inside nested lists, from (probability, subtree) pairs.

    It takes no player's turn. A float probability means the decimal that you wrote.

    >>> import minimax_viz as mv
    >>> mv.minimax([4, mv.chance([(0.6, 10), (0.4, -3)])]).value
    Fraction(24, 5)
    """
    pairs = list(outcomes) if isinstance(outcomes, Iterable) else []
    if not pairs or not all(isinstance(p, tuple | list) and len(p) == 2 for p in pairs):
        raise InputError(
            "mv.chance takes (probability, outcome) pairs, as in "
            f"mv.chance([(0.6, 10), (0.4, -3)]), not {quote(outcomes)}."
        )
    probabilities = clean_probabilities([p for p, _ in pairs], "this chance node")
    return Chance(probabilities, tuple(outcome for _, outcome in pairs))


def clean_probabilities(given: Sequence[object], where: str) -> tuple[Fraction, ...]:
    """Exact probabilities that sum to 1."""
    exact = []
    for index, item in enumerate(given):
        what = f"The probability of outcome {index} of {where}"
        number = clean_value(item, what)
        if not 0 <= number <= 1:
            problem = "negative" if number < 0 else "more than 1"
            raise InputError(f"{what} is {plain(number)}, which is {problem}. Use 0 to 1.")
        exact.append(as_written(number))
    if (whole := sum(exact, Fraction(0))) != 1:
        total = Decimal(whole.numerator) / whole.denominator  # A float could round to 1.0.
        raise InputError(
            f"The probabilities of {where} sum to {total}, but must sum to exactly 1. "
            "A float means the digits that it prints, so for a third write Fraction(1, 3)."
        )
    return tuple(exact)


def average(outcomes: Iterable[tuple[Fraction, Value]], where: str) -> Value:
    """The weighted average: always exact, and shown as a float if one goes in."""
    possible = [(p, value) for p, value in outcomes if p > 0]
    infinities = {value for _, value in possible if not is_finite(value)}
    if len(infinities) == 2:
        raise InputError(
            f"Can't average +inf with -inf at {where}: that has no value. "
            "Use large finite numbers for a win and a loss."
        )
    if infinities:
        return infinities.pop()
    total = sum((p * as_written(value) for p, value in possible), Fraction(0))
    decimal = any(isinstance(value, float | Written) for _, value in possible)
    if decimal and abs(total) <= sys.float_info.max:
        return Written(total)
    return total.numerator if total.denominator == 1 else total
