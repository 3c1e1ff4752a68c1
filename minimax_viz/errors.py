"""The one exception for bad input, and the checks that every function's arguments share."""

import linecache
import reprlib
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Self, TypeVar

T = TypeVar("T", bound=str)


@dataclass(frozen=True)
class Setting:
    """Advice to set an argument. The command words it as a flag, and a widget as its own box."""

    name: str
    value: str | int | tuple[object, ...]

    @property
    def typed(self) -> str:
        """The value as it is typed after a flag, or in a box: min, 3 or 3,2,2."""
        return ",".join(map(str, self.value)) if isinstance(self.value, tuple) else str(self.value)

    def __str__(self) -> str:
        written = f'"{self.value}"' if isinstance(self.value, str) else self.value
        return f"pass {self.name}={written}"


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and what to write instead.

    >>> import minimax_viz as mv
    >>> mv.minimax([[3, 5], []])
    Traceback (most recent call last):
    minimax_viz.errors.InputError: The node at [1] has no children. Give it some, or a number.
    """

    _parts: Sequence[str | Setting] = ()

    @classmethod
    def advising(cls, *parts: str | Setting) -> Self:
        """An error whose message is made of text and of settings that would mend it."""
        error = cls("".join(map(str, parts)))
        error._parts = parts
        return error

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the reader's own lines and the message, without our insides."""
        frames = traceback.walk_tb(self.__traceback__)
        own = [
            linecache.getline(frame.f_code.co_filename, line).strip()
            for frame, line in frames
            if frame.f_globals.get("__name__") == "__main__"
        ]
        return [*(f"In: {line}" for line in own[-3:] if line), f"InputError: {self}"]

    def worded(self, say: Callable[[Setting], str]) -> str:
        """The message, with each setting put into words by `say`."""
        return "".join(p if isinstance(p, str) else say(p) for p in self._parts) or str(self)


def quote(thing: object) -> str:
    """A user's object, short enough for a message."""
    try:
        return reprlib.repr(thing)
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"


def whole_number(given: object, what: str, low: int, high: int | None = None) -> int:
    """Check that `given` is an int from `low` to `high`, both included."""
    if isinstance(given, Integral) and not isinstance(given, bool):
        number = int(given)
        if low <= number and (high is None or number <= high):
            return number
    span = f"of {low} or more" if high is None else f"from {low} to {high}"
    raise InputError(f"{what} must be a whole number {span}, not {quote(given)}.")


def one_of(given: object, what: str, options: Sequence[T]) -> T:
    """Check that `given` is one of the words in `options`, in upper or lower case."""
    for option in options:
        if isinstance(given, str) and given.strip().lower() == option:
            return option
    listed = " or ".join(f'"{option}"' for option in options)
    raise InputError(f"{what} must be {listed}, not {quote(given)}.")


def true_or_false(given: object, what: str) -> bool:
    """Check a switch. The text "False" would otherwise count as true."""
    if not isinstance(given, str) and given in (True, False):
        return bool(given)
    raise InputError(f"{what} must be True or False, not {quote(given)}.")
