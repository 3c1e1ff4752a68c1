"""Sort a tree's moves, to see what their order does to alpha-beta."""

from ..errors import one_of
from ..trees.build import build
from ..trees.draft import Draft
from ..trees.graph import Graph, to_graph
from ..trees.growing import grow
from ..trees.node import Node
from .record import Rules
from .walk import search


def reorder(tree: object, order: str) -> Graph:
    """The same game, with each player's "best" or "worst" moves first.

    Equal moves and chance outcomes keep their order. The "worst" order may still prune a little.

    >>> import minimax_viz as mv
    >>> mv.leaves(reorder([[2, 1], [5, 3]], "best"))
    [3, 5, 1, 2]
    """
    best_first = one_of(order, "order", ("best", "worst")) == "best"
    solved = search(build(tree), Rules())

    def arrange(node: Node) -> Draft:
        children = list(node.children)
        if node.player != "chance":
            descending = best_first == (node.player == "max")
            children.sort(key=lambda child: solved.findings[child.id].value, reverse=descending)
        return Draft(
            [arrange(child) for child in children],
            value=node.value,
            estimated=node.estimated,
            name=node.name,
            player=node.player,
            probabilities=[c.probability for c in children if c.probability is not None],
            moves=[child.move for child in children],
            board=node.board,
            estimate=node.estimate,
        )

    return to_graph(grow(arrange(solved.tree)))
