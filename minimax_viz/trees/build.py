"""Build a tree from whatever the user has."""

import re
from collections.abc import Sequence
from os import PathLike
from typing import Any

from ..errors import InputError, one_of, quote, true_or_false
from .branching import Branching, clean_branching
from .collector import collector_paused
from .draft import draft_lists
from .graph import Graph, PlainGraph, draft_graph, from_networkx, is_networkx
from .growing import grow
from .letters import with_letters
from .node import PLAYERS, Node, Player
from .own_graphs import remembered_graph, tree_behind
from .reading.python_objects import plain_form
from .unknown import Unknown

Layers = Sequence[str] | None


@collector_paused()
def build_tree(
    spec: object,
    *,
    branching: Branching = None,
    root: str | None = None,
    layers: Layers = None,
    letters: bool = False,
) -> Graph:
    """Make a NetworkX tree from flat leaves, nested lists, named nodes, a DiGraph or text.

    A flat list is binary unless `branching` gives the choices a turn, or one number a layer.
    `layers` names who moves at each depth, and repeats; `root="min"` means `("min", "max")`.
    `letters` names the unnamed nodes A, B, C and so on, a layer at a time.
    A node's id is the moves that lead to it.

    >>> tree = build_tree([3, 5, 2, 9])
    >>> tree.nodes[()], tree.nodes[(1, 0)]
    ({'player': 'max'}, {'value': 2})
    """
    return remembered_graph(
        build(spec, branching=branching, root=root, layers=layers, letters=letters)
    )


def leaves(tree: object) -> list[Any]:
    """The values of the leaves, left to right. An unknown stays as `mv.unknown` made it.

    >>> leaves([[3, [5, 2]], 9])
    [3, 5, 2, 9]
    """
    return [Unknown(n.unknown) if n.unknown else n.value for n in given_tree(tree).leaf_nodes()]


def build(
    spec: object,
    *,
    branching: Branching = None,
    root: str | None = None,
    layers: Layers = None,
    letters: bool = False,
    usual: Layers = None,
) -> Node:
    """`build_tree` for the package's own use: the immutable tree, without the graph.

    `usual` is the `layers` to use if neither the arguments nor `spec` itself say who moves.
    """
    turns, letters = _turns(root, layers), true_or_false(letters, "letters")
    if _is_path(spec):
        raise InputError(
            f"{spec} is a path. Paste what is in that file, or in Python, use mv.read_tree."
        )
    if isinstance(spec, str):
        from .reading.text import read  # The solve page starts sooner without it.

        said = read(spec, branching, root, layers)
        spec, branching, letters = said.spec, said.branching, letters or said.letters
        turns, usual = _turns(said.root, said.layers), None if said.is_call else usual
    tree = spec if isinstance(spec, Node) else _from_object(spec, branching, turns, usual)
    return with_letters(tree) if letters else tree


def given_tree(spec: object) -> Node:
    """The `tree` argument of a call that has no `branching`, `root` or `layers` of its own."""
    try:
        return build(spec)
    except InputError as error:
        advice = error.worded(lambda setting: f"{setting} to mv.build_tree")
        if advice == str(error):
            raise
        raise InputError(advice) from None


def _from_object(
    spec: object, branching: Branching, turns: tuple[Player, ...] | None, usual: Layers
) -> Node:
    if hasattr(spec, "moves") and hasattr(spec, "play"):
        raise InputError(
            f"{quote(spec)} is a position, not a tree. To grow its tree, use "
            "mv.unfold(position, depth). To find its best move, use mv.solve(position)."
        )
    if is_networkx(spec) and not turns and branching is None and (known := tree_behind(spec)):
        return known
    spec = from_networkx(spec) if is_networkx(spec) else plain_form(spec)
    if isinstance(spec, PlainGraph):
        draft, has_players = draft_graph(spec), any("player" in n for n in spec.nodes.values())
    else:
        draft, has_players = draft_lists(spec, branching), False
    tree = grow(draft, turns if turns or has_players else _turns(None, usual))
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


def _check_shape(tree: Node, branching: Branching) -> None:
    """A tree that came with its own shape must not contradict `branching`."""
    choices = clean_branching(branching)
    for node in tree.walk():
        depth, count = len(node.id), len(node.children)
        allowed = (0, choices) if isinstance(choices, int) else choices[depth : depth + 1] or (0,)
        if count not in allowed:
            raise InputError(
                f"This tree has its own shape, and it contradicts a branching of {branching}: a "
                f"node at depth {depth} has {count} children. Leave the branching out, or give "
                "only leaves."
            )
