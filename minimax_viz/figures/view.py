"""What a picture has to say: a puzzle, a finished search, or one moment of a search."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..errors import whole_number
from ..search import sentences
from ..search.record import Cut, Event, Finding, Finish, News, Record
from ..trees.node import Node, NodeId
from ..trees.values import Value, pretty


@dataclass(frozen=True)
class View:
    tree: Node
    title: str
    subtitle: str
    result: Record | None = None
    findings: Mapping[NodeId, Finding] = field(default_factory=dict)
    windows: Mapping[NodeId, tuple[Value, Value]] = field(default_factory=dict)
    cut_off: Collection[NodeId] = ()  # the top nodes of the skipped subtrees
    chosen: Collection[NodeId] = ()  # the nodes that best moves lead to
    trail: Collection[NodeId] = ()  # the nodes whose calls are still running
    focus: Collection[NodeId] = ()  # the nodes that this step's sentence is about
    stepping: bool = False
    flagged: Collection[NodeId] = ()
    flag_caption: str = ""

    @property
    def has_windows(self) -> bool:
        return self.result is not None and self.result.rules.prunes


def puzzle(tree: Node) -> View:
    if not tree.children:
        return View(tree, "A single leaf", "Nobody has a move to make.")
    players = {node.player for node in tree.walk()}
    aims = {"max": "MAX wants the most.", "min": "MIN wants the least."}
    facts = [aim for player, aim in aims.items() if player in players]
    first = f"{sentences.capital(sentences.who(tree))} moves first."
    return View(tree, "What is this game worth?", " ".join([first, *facts]))


def finished(result: Record) -> View:
    path = tuple(result.best_path)
    view = _replay(result, result.events, _title(result), _summary(result))
    return replace(view, chosen=_nodes_along(path) - {()})


def at_step(result: Record, step: int) -> View:
    count = len(result.events)
    step = whole_number(step, "step", -count, count - 1) % count
    event = result.events[step]
    title = f"{_algorithm(result)}: step {step} of {count - 1}"
    text = sentences.narrate(result, step)
    if isinstance(event, Finish):
        return replace(finished(result), title=title, subtitle=text, stepping=True)
    other = event.bound.node if isinstance(event, Cut) else getattr(event, "child", None)
    return replace(
        _replay(result, result.events[: step + 1], title, text),
        trail=_nodes_along(event.node.id),
        focus={node.id for node in (event.node, other) if node},
        stepping=True,
    )


def before_step(result: Record, step: int) -> View:
    """The moment at which a step's news has arrived, but its node has not yet acted on it."""
    event = result.events[step]
    view = _replay(result, result.events[:step], "", "")
    findings = {event.node.id: Finding(), **view.findings}
    focus = {event.node.id}
    if isinstance(event, News):
        findings[event.child.id] = event.got
        focus.add(event.child.id)
    trail = _nodes_along(event.node.id)
    return replace(view, findings=findings, focus=focus, trail=trail, stepping=True)


def solved_from_below(result: Record, layers: int) -> View:
    """Only the lowest layers of choices are filled in, each with its best moves."""
    nodes = list(result.tree.walk())
    height = result.tree.height()
    top = height - whole_number(layers, "solved_layers", 0, height)
    if top == 0:
        return finished(result)
    if top == height:
        return puzzle(result.tree)
    findings = {path: found for path, found in result.findings.items() if len(path) >= top}
    players = {node.player for node in nodes if len(node.id) == top and node.children}
    jobs = {
        "max": "MAX takes the larger",
        "min": "MIN takes the smaller",
        "chance": "chance takes the average",
    }
    job = jobs[str(players.pop())] if len(players) == 1 else "each player chooses"
    if any(len(node.children) > 2 for node in nodes if len(node.id) == top):
        job = job.replace("larger", "largest").replace("smaller", "smallest")
    whole = finished(result)
    return replace(
        whole,
        title=f"Layer {top}: {job}",
        subtitle="The layers above it are not solved yet.",
        findings=findings,
        windows={path: window for path, window in whole.windows.items() if len(path) >= top},
        chosen={(*path, f.choice) for path, f in findings.items() if f.choice is not None},
    )


def _nodes_along(path: NodeId) -> set[NodeId]:
    return {path[:depth] for depth in range(len(path) + 1)}


def _replay(result: Record, events: Sequence[Event], title: str, subtitle: str) -> View:
    findings, windows, cut_off = {}, {}, set[NodeId]()
    for event in events:
        findings[event.node.id] = event.finding
        if isinstance(event, News):
            findings[event.child.id] = event.got
        if result.rules.prunes and event.node.player in ("max", "min"):
            windows[event.node.id] = (event.alpha.value, event.beta.value)
        if isinstance(event, Cut):
            cut_off.update(child.id for child in event.skipped)
    return View(result.tree, title, subtitle, result, findings, windows, cut_off)


def _algorithm(result: Record) -> str:
    return "Alpha-beta" if result.rules.prunes else "Minimax"


def _title(result: Record) -> str:
    value, count = pretty(result.value, 12), len(result.tree.leaves)
    if any(leaf.estimated for leaf in result.tree.leaf_nodes()):
        return f"{_algorithm(result)}: worth {value}, going by estimates"
    if result.rules.prunes:
        read = len(result.visited_leaves)
        leaves = "leaves" if count > 1 else "leaf"
        return f"Alpha-beta: worth {value}, from {read:,} of {count:,} {leaves}"
    if any(event.node.player == "chance" for event in result.events):
        return f"Expectiminimax: worth {value} on average"
    if result.tree.player == "min":
        return f"Minimax: MIN can hold MAX to {value}"
    return f"Minimax: MAX can be sure of {value}"


def _summary(result: Record) -> str:
    root, parts = result.tree, []
    if result.best_move is not None:
        move = sentences.name_move(root.children[result.best_move])
        parts.append(f"{sentences.who(root)} plays {move}.")
    if not (pruned := result.pruned_leaves):
        parts.append("Every leaf was read.")
    elif len(listed := sentences.leaf_list(pruned)) < 70:
        parts.append(f"{sentences.capital(listed)} can't matter.")
    else:
        parts.append(f"{len(pruned):,} leaves can't matter.")
    return " ".join(parts)
