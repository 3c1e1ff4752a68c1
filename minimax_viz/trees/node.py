"""The checked, immutable form of a tree, which searches and pictures work on."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from .values import Value

Player = Literal["max", "min", "chance"]
PLAYERS: tuple[Player, ...] = ("max", "min", "chance")
NodeId = tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Node:
    """A node and everything below it."""

    id: NodeId  # the moves that lead here from the root
    leaves: range  # the numbers of the leaves below
    children: tuple["Node", ...]
    player: Player | None  # None at a leaf
    value: Value  # read at a leaf only
    estimated: bool  # whether the value is a guess, at a game that was cut short
    name: str | None
    probability: Fraction | None  # of the edge from a chance parent
    move: str | None  # the caption of the edge from the parent
    board: tuple[str, ...] | None  # a game position, as rows of characters
    estimate: Value | None = None  # an inner node's value, read only if a search stops there
    unknowns: tuple[str, ...] = ()  # the letters of the unknown leaves from here down
    has_namesake: bool = False  # whether another node of the tree has the same name or letter

    @property
    def unknown(self) -> str | None:
        """The letter of a leaf whose value is the question. Its `value` is NaN."""
        return self.unknowns[0] if self.unknowns and not self.children else None

    @property
    def number(self) -> int:
        """A leaf's place, counted from 0."""
        return self.leaves.start

    @property
    def place(self) -> str:
        """A leaf's place as people read it, such as #4, so that it isn't taken for a value."""
        return f"#{self.number}"

    def walk(self) -> Iterator["Node"]:
        """Every node from here down, parents first, left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node.children[::-1]

    def leaf_nodes(self) -> list["Node"]:
        return [node for node in self.walk() if not node.children]

    def leaf(self, number: int) -> "Node":
        node = self
        while node.children:
            node = next(child for child in node.children if number in child.leaves)
        return node

    def path_to(self, node: NodeId) -> list["Node"]:
        """The nodes from this root down to `node`, both included."""
        path = [self]
        for move in node:
            path.append(path[-1].children[move])
        return path

    def height(self) -> int:
        """The number of moves from here to the deepest leaf."""
        return max(len(node.id) for node in self.walk()) - len(self.id)

    def with_leaf(self, index: int, value: Value) -> "Node":
        """The same tree with one leaf changed."""
        return self.with_leaves({index}, value)

    def with_leaves(self, numbers: Set[int], value: Value) -> "Node":
        if numbers.isdisjoint(self.leaves):
            return self
        if not self.children:
            return replace(self, value=value, name=self.name or self.unknown, unknowns=())
        children = tuple([child.with_leaves(numbers, value) for child in self.children])
        unknowns = dict.fromkeys(name for child in children for name in child.unknowns)
        return replace(self, children=children, unknowns=tuple(unknowns))
