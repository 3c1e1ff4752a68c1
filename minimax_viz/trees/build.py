"""Build a tree from whatever the user has, and decide who moves at each node."""

import re
from collections.abc import Sequence
from fractions import Fraction
from os import PathLike

import networkx as nx

from ..errors import InputError, one_of, quote
from .branching import Branching, clean_branching
from .draft import Draft, draft_lists
from .graph import Graph, draft_graph, to_graph
from .node import PLAYERS, Node, NodeId, Player
from .surroundings import check_first_player
from .text import parse_text
from .values import Value

Layers = Sequence[str] | None


def build_tree(
    spec: object, *, branching: Branching = None, root: str | None = None, layers: Layers = None
) -> Graph:
    """Make a NetworkX tree from flat leaves, nested lists, named nodes, a DiGraph or text.

    A flat list is binary unless `branching` gives the choices a turn, or one number a layer.
    `layers` names who moves at each depth, and repeats; `root="min"` means `("min", "max")`.
    A node's id is the moves that lead to it.

    >>> tree = build_tree([3, 5, 2, 9])
    >>> tree.nodes[()], tree.nodes[(1, 0)]
    ({'player': 'max'}, {'value': 2})
    """
    return to_graph(build(spec, branching=branching, root=root, layers=layers))


def leaves(tree: object) -> list[Value]:
    """The values of the leaves, left to right.

    >>> leaves([[3, [5, 2]], 9])
    [3, 5, 2, 9]
    """
    return [leaf.value for leaf in build(tree).leaf_nodes()]


def build(
    spec: object, *, branching: Branching = None, root: str | None = None, layers: Layers = None
) -> Node:
    """`build_tree` for the package's own use: the immutable tree, without the graph."""
    turns = _turns(root, layers)
    if isinstance(spec, Node):
        return spec
    if _is_path(spec):
        raise InputError(f"{spec} is a path. To read the tree in that file, use mv.read_tree.")
    if isinstance(spec, str):
        if turns is None:
            check_first_player(spec)
        spec = parse_text(spec, branching)
    if hasattr(spec, "moves") and hasattr(spec, "play"):
        raise InputError(
            f"{quote(spec)} is a position, not a tree. To grow its tree, use "
            "mv.unfold(position, depth). To find its best move, use mv.solve(position)."
        )
    draft = draft_graph(spec) if isinstance(spec, nx.Graph) else draft_lists(spec, branching)
    tree = grow(draft, turns)
    if branching is not None:
        _check_shape(tree, branching)
    return tree


def _is_path(spec: object) -> bool:
    if isinstance(spec, str):
        return bool(re.fullmatch(r"\S+\.(txt|json|csv|tsv|xlsx)", spec))
    return isinstance(spec, PathLike)


def _turns(root: str | None, layers: Layers) -> tuple[Player, ...] | None:
    if root is not None and layers is not None:
        raise InputError('Give root or layers, not both: root="min" means layers=("min", "max").')
    if root is not None:
        first = one_of(root, "root", PLAYERS[:2])
        return ("max", "min") if first == "max" else ("min", "max")
    if layers is None:
        return None
    if isinstance(layers, str) or not isinstance(layers, Sequence) or not layers:
        raise InputError(
            f'layers lists who moves at each depth, as in ("max", "min"), not {quote(layers)}.'
        )
    return tuple(one_of(layer, "Each layer", PLAYERS) for layer in layers)


def grow(draft: Draft, turns: Sequence[Player] | None = None) -> Node:
    """Give each node of a draft its id, its leaf numbers and its player.

    Without `turns`, a node keeps the player that it came with, or else MAX and MIN alternate.
    """
    cycle = turns or ("max", "min")

    def place(
        draft: Draft, path: NodeId, first: int, turn: int, odds: Fraction | None, move: str | None
    ) -> Node:
        if draft.name is None and draft.graph_id == path:
            path = draft.graph_id  # Sharing the graph's tuples saves memory on a big tree.
        count = len(draft.children)
        player, turn = _player(draft, cycle, turn, keep=turns is None)
        chances: Sequence[Fraction | None] = [None] * count
        if player == "chance" and count:
            chances = draft.probabilities or [Fraction(1, count)] * count
        children = []
        end = first if count else first + 1
        for i, child in enumerate(draft.children):
            caption = draft.moves[i] if draft.moves else None
            children.append(place(child, (*path, i), end, turn, chances[i], caption))
            end = children[-1].leaves.stop
        return Node(
            id=path,
            leaves=range(first, end),
            children=tuple(children),
            player=player if count else None,
            value=draft.value,
            estimated=draft.estimated,
            name=draft.name,
            probability=odds,
            move=move,
            board=draft.board,
        )

    return place(draft, (), 0, 0, None, None)


def _player(draft: Draft, cycle: Sequence[Player], turn: int, keep: bool) -> tuple[Player, int]:
    """Who moves at this node, and whose turn in the cycle comes after it."""
    due = cycle[turn % len(cycle)]
    if draft.player == "chance" and (keep or draft.probabilities):
        return "chance", turn + (due == "chance")  # It takes no player's turn.
    if keep and draft.player:
        return draft.player, cycle.index(draft.player) + 1
    return due, turn + 1


def _check_shape(tree: Node, branching: Branching) -> None:
    """A tree that came with its own shape must not contradict `branching`."""
    choices = clean_branching(branching)
    for node in tree.walk():
        depth, count = len(node.id), len(node.children)
        allowed = (0, choices) if isinstance(choices, int) else choices[depth : depth + 1] or (0,)
        if count not in allowed:
            raise InputError(
                f"This tree has its own shape, and it contradicts branching={branching}: a node at "
                f"depth {depth} has {count} children. Leave branching out, or give a flat list."
            )
