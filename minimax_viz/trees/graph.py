"""From a NetworkX graph to a draft, and from a built tree back to a graph."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

import networkx as nx

from ..errors import InputError, one_of, quote
from .chance import clean_probabilities
from .draft import Draft, cycle_error, only_root
from .limits import check_depth, check_nodes
from .node import PLAYERS, Node, NodeId
from .unknown import Unknown, unknown
from .values import clean_value

if TYPE_CHECKING:
    Graph: TypeAlias = nx.DiGraph[Any]
else:
    Graph = nx.DiGraph


def to_graph(root: Node) -> Graph:
    graph: Graph = nx.DiGraph()
    trail: list[NodeId] = []
    for node in root.walk():
        trail[len(node.id) :] = [node.id]
        role: dict[str, object]
        if node.children:
            role = _present(player=node.player, value=node.estimate)
        else:
            role = {"unknown": node.unknown} if node.unknowns else {"value": node.value}
        extras = _present(name=node.name, board=node.board, estimated=node.estimated or None)
        graph.add_node(node.id, **role, **extras)
        if node.id:
            edge = _present(probability=node.probability, move=node.move)
            graph.add_edge(trail[-2], node.id, **edge)
    return graph


def _present(**attributes: object) -> dict[str, object]:
    return {key: value for key, value in attributes.items() if value is not None}


def draft_graph(graph: "nx.Graph[Any]") -> Draft:
    """Draft a graph whose leaves have a `value`. A node with two parents goes under each."""
    if not isinstance(graph, nx.DiGraph) or graph.is_multigraph():
        raise InputError(
            f"This graph is a {type(graph).__name__}. Use a networkx.DiGraph, with one edge "
            "from each node to each of its children."
        )
    if not graph:
        raise InputError("There are no leaves: this graph is empty. Add nodes with a value.")
    check_nodes(len(graph))
    drafts: dict[Hashable, Draft] = {}
    trail: list[Hashable] = []

    def visit(node: Hashable) -> Draft:
        if node not in drafts:
            check_depth(len(trail))
            if node in trail:
                raise cycle_error(trail[trail.index(node) :])
            trail.append(node)
            below = _children(graph, node)
            drafts[node] = _draft_node(graph, node, below, [visit(child) for child in below])
            trail.pop()
        return drafts[node]

    for node in graph:
        visit(node)
    root = drafts[only_root([node for node in graph if not graph.pred[node]])]
    drafts.clear()  # `visit` refers to itself, so this would otherwise wait for the collector.
    return root


def _is_path(node: object) -> bool:
    return isinstance(node, tuple) and set(map(type, node)) <= {int}


def _children(graph: Graph, node: Hashable) -> list[Any]:
    """In the order of the edges, unless the ids are lists of moves, which give their own order."""
    below = list(graph.succ[node])
    return sorted(below) if all(_is_path(c) and c[:-1] == node for c in below) else below


def _draft_node(graph: Graph, node: Hashable, below: list[Any], children: list[Draft]) -> Draft:
    data = graph.nodes[node]
    name = data.get("name", None if _is_path(node) else node)
    draft = Draft(children, name=None if name is None else str(name), graph_id=node)
    if (board := data.get("board")) is not None:
        # A user's graph may have a `board` of its own. Only rows of characters can be drawn.
        is_rows = isinstance(board, tuple) and all(isinstance(row, str) for row in board)
        draft.board = board if is_rows and any(board) else None
    if not children:
        if isinstance(data.get("value"), Unknown):
            return replace(draft, unknown=data["value"].name)
        if "value" not in data and "unknown" in data:
            return replace(draft, unknown=unknown(data["unknown"]).name)
        if "value" not in data:
            raise InputError(
                f"Node {quote(node)} has neither a value nor children. "
                f'Set graph.nodes[{quote(node)}]["value"].'
            )
        draft.value = clean_value(data["value"], f"The value of node {node}")
        draft.estimated = data.get("estimated") is True
        return draft
    if "value" in data:
        with suppress(InputError):  # A placeholder, such as None, is no estimate.
            draft.estimate = clean_value(data["value"], "")
    if "player" in data:
        draft.player = one_of(data["player"], f"The player of node {node}", PLAYERS)
    edges = [graph.succ[node][child] for child in below]
    if any("probability" in edge for edge in edges) and draft.player in (None, "chance"):
        draft.player = "chance"
        given = [edge.get("probability") for edge in edges]
        draft.probabilities = clean_probabilities(given, f"node {node}")
    if any("move" in edge for edge in edges):
        draft.moves = [str(edge["move"]) if "move" in edge else None for edge in edges]
    return draft
