"""The immutable record of a search, and the questions that it can answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError, quote, whole_number
from ..trees.graph import Graph, to_graph
from ..trees.node import Node, NodeId
from ..trees.values import Value, plain
from . import sentences
from .record import Event, Finding, Rules


@dataclass(frozen=True, repr=False)
class Step:
    """One step of a search. `text` is a sentence that a student could say aloud."""

    _result: "Result"
    _event: Event

    @property
    def text(self) -> str:
        return sentences.narrate(self._event, self._result.rules, self._result._findings)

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

    # The rest of the package reads the underscored names too. Users should not rely on them.
    _root: Node
    rules: Rules
    _events: tuple[Event, ...]

    @property
    def value(self) -> Value:
        """What the root is worth to MAX."""
        return self._events[-1].finding.value

    @property
    def best_move(self) -> int | None:
        """The first best child in search order. None at a leaf or a chance root."""
        return self._events[-1].finding.choice

    @property
    def best_path(self) -> list[int]:
        """The moves of best play, as far as a leaf or a chance node."""
        path: NodeId = ()
        while (move := self._findings[path].choice) is not None:
            path = (*path, move)
        return list(path)

    @property
    def visited_leaves(self) -> list[int]:
        """The leaves that were read, in the order of reading."""
        if not self._root.children:
            return [0]
        return [e.child.leaves.start for e in self._events if e.kind == "read" and e.child]

    @property
    def pruned_leaves(self) -> list[int]:
        """The leaves that were never read, ascending."""
        return sorted(leaf for cut in self._cuts for leaf in cut.skipped_leaves)

    @property
    def steps(self) -> list[Step]:
        """The search, step by step. `draw(result, step=i)` shows `steps[i]`."""
        return [Step(self, event) for event in self._events]

    @property
    def tree(self) -> Graph:
        """A fresh copy of the tree that was searched."""
        return to_graph(self._root)

    def bounds(self, node: Sequence[int]) -> tuple[Value, Value]:
        """The lowest and highest value that the leaves read allow `node`, given by its moves."""
        if isinstance(node, str) or not isinstance(node, Sequence):
            raise InputError(
                f"A node is the moves that lead to it, such as () or (1, 0), not {quote(node)}."
            )
        here = self._root
        for move in node:
            if not here.children:
                raise InputError(f"There is no node {quote(node)}: {here.id} is already a leaf.")
            last = len(here.children) - 1
            here = here.children[whole_number(move, f"A move from node {here.id}", 0, last)]
        finding = self._findings.get(here.id, Finding())
        return finding.low, finding.high

    def why(self, leaf: int) -> str:
        """A sentence on why this leaf was skipped, or why it had to be read."""
        leaf = whole_number(leaf, "The leaf", 0, len(self._root.leaves) - 1)
        for index, event in enumerate(self._events):
            if any(leaf in child.leaves for child in event.skipped):
                return sentences.why_skipped(leaf, event)
            if event.kind == "read" and event.child and leaf in event.child.leaves:
                before = self._events[index - 1]
                return sentences.why_read(leaf, before, self.rules)
        return "Leaf 0 had to be read: it is the whole tree."

    def _step(self, index: int) -> Step:
        return Step(self, self._events[index])

    @cached_property
    def _cuts(self) -> tuple[Event, ...]:
        return tuple(event for event in self._events if event.kind == "cut")

    @cached_property
    def _findings(self) -> dict[NodeId, Finding]:
        """The last word on each node that the search reached."""
        found = {e.child.id: e.child_finding for e in self._events if e.child and e.child_finding}
        return {**found, (): self._events[-1].finding}

    def __repr__(self) -> str:
        move = "" if self.best_move is None else f", best move {self.best_move}"
        read = f"read {len(self.visited_leaves)} of {len(self._root.leaves)} leaves"
        rules = f"; {self.rules}" if self.rules.prunes else ""
        return f"<{self.rules.algorithm}: value {plain(self.value)}{move}, {read}{rules}>"
