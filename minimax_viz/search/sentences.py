"""Put the events of a search into words. A bound is never spoken of as if it were exact."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from ..trees.node import Node, NodeId
from ..trees.values import pretty
from .record import Cut, Enter, Event, Finding, News, Read, Record, Rules


def leaf_list(leaves: Iterable[int]) -> str:
    """Leaf numbers in words.

    >>> leaf_list([3]), leaf_list([3, 6, 7]), leaf_list([0, 4, 5, 6, 7])
    ('leaf 3', 'leaves 3, 6 and 7', 'leaves 0 and 4 to 7')
    """
    numbers = sorted(leaves)
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    if len(numbers) < 2:
        return f"leaf {parts[0]}" if parts else "no leaves"
    return "leaves " + " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def describe(node: Node) -> str:
    """A node, so that a reader can find it in the picture."""
    if not node.children:
        return f"leaf {node.number}" + (f" ({node.name})" if node.name else "")
    if node.name:
        return f"node {node.name}"
    if not node.id:
        return "the root"
    first, last = node.leaves[0], node.leaves[-1]
    below = f"leaves {first} to {last}" if last - first > 1 else leaf_list(node.leaves)
    return f"the {who(node)} node over {below}"


def who(node: Node) -> str:
    return "chance" if node.player == "chance" else str(node.player).upper()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def worth(finding: Finding) -> str:
    return {"≥": "at least ", "≤": "at most "}.get(finding.sign or "", "") + pretty(finding.value)


def window(event: Event) -> str:
    return f"α = {pretty(event.alpha.value)} and β = {pretty(event.beta.value)}"


def narrate(record: Record, step: int) -> str:
    """The sentence for one step."""
    match event := record.events[step]:
        case Enter():
            return _enter(event, record.rules)
        case Cut():
            return cut(event)
        case News():
            verb = "is worth" if event.child.children else "holds"
            news = f"{capital(describe(event.child))} {verb} {worth(event.got)}"
            if event.node.player == "chance":
                return news + _chance_update(event, record.findings)
            return news + _update(event)
    return _finish(event)


def _enter(event: Enter, rules: Rules) -> str:
    node = event.node
    go = f"Go down to {describe(node)}" if node.id else f"Start at {describe(node)}"
    if node.player == "chance":
        afresh = ", and α and β start afresh" if rules.prunes and node.id else ""
        return f"{go}, where every outcome counts towards the average{afresh}."
    wish = f"where {who(node)} wants the {'most' if node.player == 'max' else 'least'}"
    return f"{go}, {wish}, with {window(event)}." if rules.prunes else f"{go}, {wish}."


def _update(event: News) -> str:
    finding, player = event.finding, who(event.node)
    here = "its parent" if event.node.id else describe(event.node)
    refuted = event.got.sign == ("≤" if player == "MAX" else "≥")
    if refuted or finding.sign is None or finding.choice != event.child.id[-1]:
        outcome = "" if finding.sign is None else f", so {here} is worth {worth(finding)}"
        return f", no better for {player} than what it already has{outcome}."
    text = f", so {here}, a {player} node, is worth {worth(finding)}"
    if event.narrowed:
        moved = "α rises" if player == "MAX" else "β falls"
        text += f", and {moved} to {pretty(finding.value)}"
    return text + "."


def _chance_update(event: News, findings: Mapping[NodeId, Finding]) -> str:
    if event.finding.sign is None:
        return f", with probability {event.child.probability}."
    if len(event.node.children) > 6:
        return f", so the weighted average of all the outcomes is {worth(event.finding)}."
    terms = [
        f"{child.probability} × {pretty(findings[child.id].value)}"
        for child in event.node.children
        if child.probability
    ]
    return f", so the average is {' + '.join(terms)} = {worth(event.finding)}."


def cut(event: Cut) -> str:
    skipped = leaf_list(event.skipped_leaves)
    return f"{capital(_cut_reason(event, sources=False))}, so {skipped} can't matter."


def _cut_reason(event: Cut, sources: bool) -> str:
    node, bound = event.node, event.bound
    claim = f"{describe(node)} is worth {worth(event.finding)}"
    claim += _source(event.finding.leaf) if sources else ""
    if bound.node is None:
        return f"{claim}, and nothing is better for {who(node)} than that"
    held = pretty(bound.value)
    if sources:
        held = f"{'β' if node.player == 'max' else 'α'} = {held}{_source(bound.leaf)}"
    tie = " (a tie gains nothing)" if bound.value == event.finding.value else ""
    return f"{claim}, and {who(bound.node)} already has {held} at {describe(bound.node)}{tie}"


def _source(leaf: int | None) -> str:
    return " (an average)" if leaf is None else f" (from leaf {leaf})"


def _finish(event: Event) -> str:
    node, value = event.node, worth(event.finding)
    if not node.children:
        return f"The tree is a single leaf, so it is worth {value}."
    if event.finding.choice is None:
        return f"The search is over: the game is worth {value} on average."
    move = name_move(node.children[event.finding.choice])
    return f"The search is over: the game is worth {value}, and {who(node)} plays {move}."


def name_move(child: Node) -> str:
    """The move that leads to `child`: the game's own name for it, if it has one."""
    if child.move is not None:
        return child.move
    return f"move {child.id[-1]}" + (f" (to {child.name})" if child.name else "")


def why(record: Record, leaf: int) -> str:
    """Why a leaf was skipped, or had to be read."""
    step = record.fates[leaf]
    match event := record.events[step]:
        case Cut():
            return f"Leaf {leaf} was skipped: {_cut_reason(event, sources=True)}."
        case Read():
            return _why_read(leaf, record.events[step - 1], record.rules)
    return "Leaf 0 had to be read: it is the whole tree."


def _why_read(leaf: int, before: Event, rules: Rules) -> str:
    """`before` is the event just ahead of the reading, which holds the window at that time."""
    if not rules.prunes:
        reason = "minimax reads every leaf"
    elif before.node.player == "chance":
        reason = "a chance node needs all of its outcomes for the average"
    elif before.alpha.value == before.beta.value:
        reason = f"the search reached it with {window(before)}, and these rules don't cut on a tie"
    elif before.alpha.node is None and before.beta.node is None:
        reason = f"the search reached it with {window(before)}, so there was no bound to cut on"
    else:
        reason = (
            f"the search reached it with {window(before)}, "
            "so a value between them could still have mattered"
        )
    return f"Leaf {leaf} had to be read: {reason}."
