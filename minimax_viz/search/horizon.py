"""A depth limit: the nodes at that depth become leaves, and their estimates stand in for them."""

from dataclasses import replace

from ..errors import InputError
from ..trees.draft import Draft
from ..trees.growing import grow, redraft
from ..trees.node import Node
from .sentences import describe


def cut_short(tree: Node, depth: int) -> Node:
    def keep(node: Node) -> Draft:
        if len(node.id) < depth or not node.children:
            return redraft(node, node.children, [keep(child) for child in node.children])
        if node.estimate is None:
            raise InputError(
                f"At depth {depth} the search stops at {describe(node)}, which has no estimate. "
                'Search deeper, or give it a "value", as in {"value": 5, "children": [3, 8]}.'
            )
        return replace(redraft(node, (), []), value=node.estimate, estimated=True)

    return grow(keep(tree))
