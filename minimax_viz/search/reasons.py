"""Say why a node was skipped, or had to be read."""

from ..trees.node import Node
from .record import Cut, Enter, Event, Read, Record
from .sentences import capital, cut_reason, describe, window


def why(record: Record, node: Node, could_skip: Record | None) -> str:
    """`could_skip` is the same search with cuts below chance nodes, if this one made none."""
    subject, verb = capital(describe(node)), "searched" if node.children else "read"
    if not node.id:
        return f"{subject} had to be {verb}: it is the whole tree."
    if node.id not in record.findings:
        cut = record.events[record.fates[node.number]]
        assert isinstance(cut, Cut)
        return f"{subject} was skipped: {cut_reason(cut, record.tree)}."
    if could_skip and node.id not in could_skip.findings:
        return (
            f"{subject} was {verb}, though it couldn't matter: this search doesn't carry α and β "
            "through a chance node. For one that does, give the lowest and highest value that a "
            "leaf can have, as in leaf_range=(0, 10), or else leaf_range=(-math.inf, math.inf)."
        )
    return f"{subject} had to be {verb}: {_reason(record, node, _arrival(record, node))}."


def _arrival(record: Record, node: Node) -> Event:
    """The event just before the search reached `node`, which holds the window at that time."""
    step = record.fates[node.number]
    if node.children:
        step = next(i for i, event in enumerate(record.events) if event.node is node)
    assert isinstance(record.events[step], Enter | Read)
    return record.events[step - 1]


def _reason(record: Record, node: Node, before: Event) -> str:
    reached = f"the search reached it with {window(before)}"
    if not record.rules.prunes:
        return "minimax reads every leaf"
    if before.node.player == "chance" and not record.rules.leaf_range:
        return "a chance node needs all of its outcomes for the average"
    if any(above.probability == 0 for above in record.tree.path_to(node.id)):
        return "this search looks at every outcome that it comes to, even one of probability 0"
    if before.node.player == "chance":
        return f"{reached}, and the outcomes so far did not put the average outside them"
    if before.alpha.value == before.beta.value:
        return f"{reached}, and these rules don't cut on a tie"
    if before.alpha.node is None and before.beta.node is None:
        return f"{reached}, so there was no bound to cut on"
    return f"{reached}, so a value between them could still have mattered"
