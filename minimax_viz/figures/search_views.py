"""The views of minimax and alpha-beta: a puzzle, a finished search, or one moment of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ..errors import whole_number
from ..search import sentences
from ..search.record import Cut, Event, Finding, Finish, News, Record
from ..trees.node import Node, NodeId
from ..trees.values import Value, exact, is_finite, pretty
from .view import Face, Key, View

_STEPPING: list[tuple[Key | None, str]] = [("focus", "this step")]


def puzzle(tree: Node) -> View:
    leaves = tree.leaf_nodes()
    texts = value_texts(leaf.value for leaf in leaves if not leaf.unknown)
    faces = {leaf.id: Face(leaf.unknown or texts[leaf.value], state="given") for leaf in leaves}
    if not tree.children:
        return View(tree, "A single leaf", "Nobody has a move to make.", faces)
    players = {node.player for node in tree.walk()}
    aims = {"max": "MAX wants the most.", "min": "MIN wants the least."}
    facts = [aim for player, aim in aims.items() if player in players]
    first = f"{sentences.capital(sentences.who(tree))} moves first."
    view = View(tree, "What is this game worth?", " ".join([first, *facts]), faces)
    if letters := sorted(tree.unknowns):
        view = replace(view, title=f"How does this game depend on {sentences.listing(letters)}?")
    if any(node.children and node.estimate is not None for node in tree.walk()):
        legend = [(None, "≈ marks an estimate, which is read only if a search stops at that node")]
        view = replace(view, tree=_with_estimates(tree), legend=legend)
    return view


def _with_estimates(node: Node) -> Node:
    """An estimate goes beside its node, with the name: it is not what the node is worth."""
    if node.children and node.estimate is not None:
        node = replace(node, name=f"{node.name or ''} ≈ {pretty(node.estimate, 4)}".lstrip())
    return replace(node, children=tuple([_with_estimates(child) for child in node.children]))


def finished(record: Record) -> View:
    view = _replay(record, record.events, outcome_title(record), _summary(record))
    return _with_best_play(view, record)


def at_step(record: Record, step: int) -> View:
    count = len(record.events)
    step = whole_number(step, "step", -count, count - 1) % count
    event = record.events[step]
    title = f"{_algorithm(record)}: step {step} of {count - 1}"
    view = _replay(record, record.events[: step + 1], title, sentences.narrate(record, step))
    view = replace(view, legend=[*_STEPPING, *view.legend])
    if isinstance(event, Finish) and record.best_move is not None:
        return _with_best_play(view, record)
    if isinstance(event, Finish):  # The legend stays as it was, so that nothing moves.
        return replace(view, legend=[("trail", "open calls"), *view.legend])
    focus = [event.node]
    if isinstance(event, News):
        focus.append(event.child)
    elif isinstance(event, Cut) and event.bound.node:
        focus.append(event.bound.node)
    return _under_way(view, focus)


def before_step(record: Record, step: int) -> View:
    """The moment at which a step's news has arrived, but its node has not yet acted on it."""
    event = record.events[step]
    focus, early = [event.node], {}
    if isinstance(event, News):
        focus.append(event.child)
        early[event.child.id] = event.got
    view = _replay(record, record.events[:step], "", "", early)
    faces = {event.node.id: Face("?"), **view.faces}
    return _under_way(replace(view, faces=faces, legend=[*_STEPPING, *view.legend]), focus)


def solved_from_below(record: Record, layers: int) -> View:
    """Only the lowest layers of choices are filled in, each with its best moves."""
    height = record.tree.height()
    top = height - whole_number(layers, "solved_layers", 0, height)
    if top == 0:
        return finished(record)
    if top == height:
        return puzzle(record.tree)
    layer = [node for node in record.tree.walk() if len(node.id) == top and node.children]
    end = "est" if any(len(node.children) > 2 for node in layer) else "er"
    jobs = {
        "max": f"MAX takes the larg{end}",
        "min": f"MIN takes the small{end}",
        "chance": "chance takes the average",
    }
    players = {str(node.player) for node in layer}
    job = jobs[players.pop()] if len(players) == 1 else "each player chooses"
    whole = _replay(
        record, record.events, f"Layer {top}: {job}", "The layers above it are not solved yet."
    )
    leaves = {leaf.id for leaf in record.tree.leaf_nodes()}
    choices = [(path, f.choice) for path, f in record.findings.items() if len(path) >= top]
    chosen = {(*path, choice) for path, choice in choices if choice is not None}
    return replace(
        whole,
        faces={path: f for path, f in whole.faces.items() if len(path) >= top or path in leaves},
        chosen=chosen,
        legend=[("best", "best choice"), *whole.legend] if chosen else whole.legend,
    )


def with_room(view: View, values: Iterable[Value]) -> View:
    """Leave room for these values too, so that the picture holds still while a leaf is dragged."""
    texts = [pretty(value, 4) for value in values]
    notes = {p: [*room, *_window_room(texts)] for p, room in (view.note_room or {}).items()}
    return replace(view, room=[*(view.room or ()), *texts], note_room=notes) if texts else view


def value_texts(values: Iterable[Value]) -> dict[Value, str]:
    """Short labels, but long enough to tell different values apart."""
    distinct = set(values)
    for digits in (4, 8, 20):
        texts = {value: pretty(value, digits) for value in distinct}
        if len(set(texts.values())) == len({exact(value) for value in distinct}):
            break
    return texts


def _nodes_along(path: NodeId) -> set[NodeId]:
    return {path[:depth] for depth in range(len(path) + 1)}


def _with_best_play(view: View, record: Record) -> View:
    chosen = _nodes_along(tuple(record.best_path)) - {()}
    legend = [("best", "best play"), *view.legend] if chosen else view.legend
    return replace(view, chosen=chosen, legend=legend)


def _under_way(view: View, focus: Sequence[Node]) -> View:
    """The search is at the first node of `focus`."""
    return replace(
        view,
        trail=_nodes_along(focus[0].id),
        focus=[node.id for node in focus],
        legend=[("trail", "open calls"), *view.legend],
    )


def _window_room(texts: Iterable[str]) -> list[str]:
    return [f"α {text}" for text in texts]


def _replay(
    record: Record,
    events: Sequence[Event],
    title: str,
    subtitle: str,
    early: Mapping[NodeId, Finding] | None = None,
) -> View:
    """What these events show, with any findings that have arrived `early`."""
    findings, latest, cut_off = {}, {}, set[NodeId]()
    for event in events:
        findings[event.node.id], latest[event.node.id] = event.finding, event
        if isinstance(event, News):
            findings[event.child.id] = event.got
        elif isinstance(event, Cut):
            cut_off.update(child.id for child in event.skipped)
    findings.update(early or {})

    leaves = record.tree.leaf_nodes()
    averages = [
        e.finding for e in record.events if e.node.player == "chance" and e.finding.sign == ""
    ]
    values = [*(leaf.value for leaf in leaves if not leaf.unknown), *(f.value for f in averages)]
    ranged = record.events if record.rules.leaf_range else ()
    for e in ranged:  # Here a bound need not be any leaf's value.
        values += filter(is_finite, (e.alpha.value, e.beta.value, e.finding.low, e.finding.high))
    texts = value_texts(values)

    def text(value: Value) -> str:
        return texts.get(value) or pretty(value, 4)

    def span(found: Finding) -> str:
        return f"{text(found.low)} to {text(found.high)}"

    faces = {
        leaf.id: Face(
            leaf.unknown or texts[leaf.value], (), "known" if leaf.id in findings else "waiting"
        )
        for leaf in leaves
    }
    prunes = record.rules.prunes
    for path, event in latest.items():
        if event.node.children:
            found, notes = findings[path], tuple[str, ...]()
            if ranged or (prunes and event.node.player != "chance"):
                notes = f"α {text(event.alpha.value)}", f"β {text(event.beta.value)}"
            if ranged and event.node.player == "chance" and found.sign != "":
                notes += (span(Finding(*record.rules.span) if found == Finding() else found),)
            faces[path] = Face("?" if found.sign is None else found.sign + text(found.value), notes)

    legend: list[tuple[Key | None, str]] = []
    if record.cuts:
        legend += [("unvisited", "never visited"), ("cut", "cut")]
    if stops := [leaf for leaf in leaves if leaf.estimate is not None]:
        where = sentences.node_list(stops) if len(stops) < 9 else f"{len(stops):,} nodes"
        legend.append((None, f"Estimated at the depth limit: {where}"))
    if any(event.node.player == "chance" for event in ranged):
        legend.append((None, "Beside a chance node: the range that its average may still have"))
    if prunes:
        legend.append((None, f"Rules: {record.rules.text}"))
    room = list(texts.values())
    note_room = dict.fromkeys(("max", "min"), _window_room([*room, "−∞"])) if prunes else {}
    if ranged:
        spans = [
            Finding(*record.rules.span),
            *(e.finding for e in ranged if e.node.player == "chance"),
        ]
        note_room["chance"] = [*note_room["max"], *map(span, spans)]
    room += record.tree.unknowns
    return View(
        record.tree, title, subtitle, faces, legend, cut_off, room=room, note_room=note_room
    )


def _algorithm(record: Record) -> str:
    return "Alpha-beta" if record.rules.prunes else "Minimax"


def outcome_title(record: Record) -> str:
    value, count = pretty(record.value, 12), len(record.tree.leaves)
    if any(leaf.estimated for leaf in record.tree.leaf_nodes()):
        return f"{_algorithm(record)}: worth {value}, going by estimates"
    if record.rules.prunes:
        read = len(record.visited_leaves)
        leaves = "leaves" if count > 1 else "leaf"
        return f"Alpha-beta: worth {value}, from {read:,} of {count:,} {leaves}"
    if any(event.node.player == "chance" for event in record.events):
        return f"Expectiminimax: worth {value} on average"
    if record.tree.player == "min":
        return f"Minimax: MIN can hold MAX to {value}"
    return f"Minimax: MAX can be sure of {value}"


def _summary(record: Record) -> str:
    root, parts = record.tree, []
    if record.best_move is not None:
        move = sentences.name_move(root.children[record.best_move])
        parts.append(f"{sentences.who(root)} plays {move}.")
    if not (pruned := record.pruned_leaves):
        parts.append("Every leaf was read.")
    elif len(listed := sentences.node_list(record.skipped)) < 70:
        parts.append(f"{sentences.capital(listed)} can't matter.")
    else:
        parts.append(f"{len(pruned):,} leaves can't matter.")
    return " ".join(parts)
