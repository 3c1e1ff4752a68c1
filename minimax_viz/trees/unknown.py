"""A leaf whose value is the question."""

from dataclasses import dataclass

from ..errors import InputError, quote


@dataclass(frozen=True)
class Unknown:
    """An unknown leaf, waiting to be built into a tree."""

    name: str


def unknown(name: str = "x") -> Unknown:
    """A leaf for use inside lists, which is drawn as its letter. `what_if` tries all its values.

    >>> unknown("x")
    Unknown(name='x')
    """
    if not isinstance(name, str) or not name.strip():
        raise InputError(f'An unknown needs a name, as in mv.unknown("x"), not {quote(name)}.')
    return Unknown(name.strip())
