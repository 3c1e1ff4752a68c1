"""Leaf values: which numbers count, and how they are written."""

import math
from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real

from ..errors import InputError, quote
from .limits import MAX_DIGITS

Value = int | float | Fraction

_TOO_LONG = 10**MAX_DIGITS


class Written(Fraction):
    """The exact number that a float stands for. It compares as a Fraction, and shows as a float."""

    __slots__ = ()


def clean_value(given: object, where: str) -> Value:
    """`given` as a plain int, float or Fraction. `where` starts the error message."""
    if isinstance(given, bool) or not isinstance(given, Real):
        fix = "without quotes" if isinstance(given, str) else "as an int, a float or a Fraction"
        raise InputError(f"{where} is {quote(given)}, which is not a number. Write a number {fix}.")
    if isinstance(given, Rational):
        top, bottom = int(given.numerator), int(given.denominator)
        if max(abs(top), bottom) >= _TOO_LONG:
            raise InputError(
                f"{where} has more than {MAX_DIGITS:,} digits, which is the limit. "
                'For "better than anything", use infinity.'
            )
        return top if isinstance(given, Integral) else Fraction(top, bottom)
    if math.isnan(given):
        raise InputError(f"{where} is NaN, which can't be compared. Put a number there.")
    return float(given)


def is_finite(value: Value) -> bool:
    """Like math.isfinite, which overflows on a long int."""
    return -math.inf < value < math.inf


def as_written(value: Value) -> Fraction:
    """The fraction that a finite value stands for: 0.1 is 1/10, not the nearest binary float."""
    return Fraction(str(value)) if isinstance(value, float) else Fraction(value)


def exact(value: Value) -> Value:
    """`value` in a form that compares truly with any other: Python has 0.1 > Fraction(1, 10).

    >>> exact(0.1) == Fraction(1, 10), for_user(exact(0.1))
    (True, 0.1)
    """
    return Written(str(value)) if isinstance(value, float) and is_finite(value) else value


def for_user(value: Value) -> Value:
    """What came in as a float goes out as one."""
    return float(value) if type(value) is Written else value


def float_if_exact(value: Fraction) -> float | Fraction:
    """1/4 as 0.25, but 1/3 as it is."""
    return float(value) if abs(value) < 1e300 and as_written(float(value)) == value else value


def plain(value: Value) -> str:
    """A value in ASCII, exactly, as text input reads it back: 90, -2.5, 1/3, inf."""
    value = for_user(value)
    if isinstance(value, Fraction) and value.denominator >= _TOO_LONG:
        return _truncated(value, 17)  # Only a long chain of chance nodes gets here.
    return str(value)


def pretty(value: Value, digits: int | None = None) -> str:
    """A value for a sentence or a picture. With `digits`, a long one is cut short, and says so.

    >>> pretty(-math.inf), pretty(Fraction(1, 3)), pretty(2 / 3, 4), pretty(2**60, 4)
    ('−∞', '1/3', '0.6666…', '1.152…e18')
    """
    text = plain(value).removesuffix(".0")
    if digits is not None and len(text) > digits + 4:
        text = min(text, _truncated(value, digits), key=len)
    return text.replace("-", "−").replace("inf", "∞")


def _truncated(value: Value, digits: int) -> str:
    # Rounding could make a label such as "≥0.667" false. Dropping digits never does.
    true = as_written(value)
    context = Context(prec=digits, rounding=ROUND_DOWN)
    short = context.divide(Decimal(true.numerator), Decimal(true.denominator))
    mantissa, e, exponent = f"{short:g}".partition("e")
    return mantissa + ("" if short == true else "…") + e + exponent.lstrip("+")
