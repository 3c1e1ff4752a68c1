"""The public face of a search, and the questions that it can answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError, quote, whole_number
from ..trees.graph import Graph, to_graph
from ..trees.values import Value, for_user, plain
from . import sentences
from .record import Finding, Record, Rules


@dataclass(frozen=True, repr=False)
class Step:
    """One step of a search. `text` is a sentence that a student could say aloud."""

    _record: Record
    _index: int

    @property
    def text(self) -> str:
        return sentences.narrate(self._record, self._index)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<step: {self.text}>"


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """What `minimax` or `alphabeta` found, and how. Leaves and moves count from 0.

    >>> import minimax_viz as mv
    >>> result = mv.alphabeta([[3, 5], [2, 9]])
    >>> result.value, result.best_path, result.pruned_leaves, result.bounds((1,))
    (3, [0, 0], [3], (-inf, 2))
    """

    _record: Record

    @property
    def rules(self) -> Rules:
        """The conventions that the search followed."""
        return self._record.rules

    @property
    def value(self) -> Value:
        """What the root is worth to MAX."""
        return for_user(self._record.value)

    @property
    def best_move(self) -> int | None:
        """The first best child in search order. None at a leaf or a chance root."""
        return self._record.best_move

    @property
    def best_path(self) -> list[int]:
        """The moves of best play, as far as a leaf or a chance node."""
        return self._record.best_path

    @property
    def visited_leaves(self) -> list[int]:
        """The leaves that were read, in the order of reading."""
        return self._record.visited_leaves

    @property
    def pruned_leaves(self) -> list[int]:
        """The leaves that were never read, ascending."""
        return self._record.pruned_leaves

    @property
    def steps(self) -> list[Step]:
        """The search, step by step. `draw(result, step=i)` shows `steps[i]`."""
        return [Step(self._record, index) for index in range(len(self._record.events))]

    @property
    def tree(self) -> Graph:
        """A fresh copy of the tree that was searched."""
        return to_graph(self._record.tree)

    def bounds(self, node: Sequence[int]) -> tuple[Value, Value]:
        """The lowest and highest value that the leaves read allow `node`, given by its moves."""
        if isinstance(node, str) or not isinstance(node, Sequence):
            raise InputError(
                f"A node is the moves that lead to it, such as () or (1, 0), not {quote(node)}."
            )
        here = self._record.tree
        for move in node:
            if not here.children:
                raise InputError(f"There is no node {quote(node)}: {here.id} is already a leaf.")
            last = len(here.children) - 1
            here = here.children[whole_number(move, f"A move from node {here.id}", 0, last)]
        finding = self._record.findings.get(here.id, Finding())
        return for_user(finding.low), for_user(finding.high)

    def why(self, leaf: int) -> str:
        """A sentence on why this leaf was skipped, or why it had to be read."""
        leaf = whole_number(leaf, "The leaf", 0, len(self._record.tree.leaves) - 1)
        return sentences.why(self._record, leaf)

    def __repr__(self) -> str:
        move = "" if self.best_move is None else f", best move {self.best_move}"
        read = f"read {len(self.visited_leaves)} of {len(self._record.tree.leaves)} leaves"
        rules = f"; {self.rules}" if self.rules.prunes else ""
        return f"<{self.rules.algorithm}: value {plain(self.value)}{move}, {read}{rules}>"


def record_of(result: Result) -> Record:
    """For the package's own use: a `Record` may change between releases."""
    return result._record
