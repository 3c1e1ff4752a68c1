"""A leaf whose value is the question."""

from dataclasses import dataclass

from ..errors import InputError, quote
from .node import Node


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


def refuse_unknowns(tree: Node) -> None:
    """A search needs a number at every leaf."""
    if not tree.unknowns:
        return
    first, *others = tree.unknowns
    given = ", ".join(f'"{name}": 0' for name in others[:5]) + (", ..." if others[5:] else "")
    call = f'mv.what_if(tree, "{first}", given={{{given}}})' if others else "mv.what_if(tree)"
    raise InputError(
        f"This tree has the unknown leaf {first}, so one search can't answer for it. "
        f"To try every value of {first}, call {call}."
    )
