"""Write a tree back as the line of Python that builds it."""

from fractions import Fraction

from .graph import to_graph
from .node import Node
from .values import Value, as_written, is_finite


def python_line(tree: Node) -> str:
    """One line that rebuilds `tree` exactly, given `import minimax_viz as mv`.

    >>> from .build import build
    >>> python_line(build([3, 5, 2, 9], root="min"))
    'tree = mv.build_tree([[3, 5], [2, 9]], root="min")'
    """
    nodes = list(tree.walk())
    layers = _layers(tree)
    imports = []
    # Lists can't spell a game's moves and boards, and Python can't parse very deep ones.
    if layers is None or any(
        n.move is not None or n.board or n.estimated or len(n.id) > 40 for n in nodes
    ):
        imports.append("import networkx as nx")
        arguments = _graph_source(tree)
    else:
        arguments = _source(tree, layers, 0)
        flat = tree.name is None and not any(child.children for child in tree.children)
        if flat and arguments.startswith("[") and len(tree.children) != 2:
            arguments += f", branching=({len(tree.children)},)"
        if layers == ("min", "max"):
            arguments += ', root="min"'
        elif layers != ("max", "min"):
            arguments += f", layers={layers}".replace("'", '"')
    if "Fraction(" in arguments:
        imports.append("from fractions import Fraction")
    return "; ".join([*imports, f"tree = mv.build_tree({arguments})"])


def _layers(tree: Node) -> tuple[str, ...] | None:
    """The shortest `layers` that gives each node its player, or None if no list can."""
    path, node = [], tree
    deepest = max(tree.walk(), key=lambda below: len(below.id))
    for move in deepest.id:
        path.append(str(node.player))
        node = node.children[move]
    people = [player for player in path if player != "chance"]
    prefixes = [tuple(turns[:n]) for turns in (path, people) for n in range(1, len(turns) + 1)]
    usual = [("max", "min"), ("min", "max")]
    return next((layers for layers in usual + prefixes if _fits(tree, layers, 0)), None)


def _fits(node: Node, layers: tuple[str, ...], turn: int) -> bool:
    due = layers[turn % len(layers)]
    if node.player not in (None, "chance", due):
        return False
    return all(_fits(child, layers, turn + (node.player == due)) for child in node.children)


def _source(node: Node, layers: tuple[str, ...], turn: int) -> str:
    due = layers[turn % len(layers)]
    parts = [_source(child, layers, turn + (node.player == due)) for child in node.children]
    odds = [child.probability for child in node.children if child.probability is not None]
    if not parts:
        text = _number(node.value)
    elif odds and (due != "chance" or len(set(odds)) > 1):
        pairs = [f"({_probability(p)}, {part})" for p, part in zip(odds, parts, strict=True)]
        text = f"mv.chance([{', '.join(pairs)}])"
    else:
        text = f"[{', '.join(parts)}]"
    return text if node.name is None else f"{{{node.name!r}: {text}}}"


def _graph_source(tree: Node) -> str:
    graph = to_graph(tree)
    nodes = [{"id": node, **data} for node, data in graph.nodes(data=True)]
    edges = [{"source": u, "target": v, **data} for u, v, data in graph.edges(data=True)]
    listed = [
        ", ".join(
            "{" + ", ".join(f"{key!r}: {_literal(value)}" for key, value in row.items()) + "}"
            for row in rows
        )
        for rows in (nodes, edges)
    ]
    data = f"{{'nodes': [{listed[0]}], 'edges': [{listed[1]}]}}"
    return f"nx.node_link_graph({data}, directed=True, multigraph=False, edges='edges')"


def _literal(thing: object) -> str:
    return _number(thing) if isinstance(thing, float) else repr(thing)


def _number(value: Value) -> str:
    return repr(value) if is_finite(value) else f'float("{value}")'


def _probability(p: Fraction) -> str:
    return repr(float(p) if as_written(float(p)) == p else p)
