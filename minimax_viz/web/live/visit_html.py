"""A visit as HTML: the box for a tree, and under it the search, the editor or the question."""

from dataclasses import replace
from functools import cache, lru_cache
from html import escape

from ...figures import search_views
from ...figures.code_panel import code_panel
from ...figures.compose import Stage
from ...figures.painters.svg import svg
from ...figures.scene import Scene
from ...figures.styles import FOR_FINGERS, Options
from ...figures.view import Key, View
from ...questions.what_if import what_if_record_of
from ...search.sentences import capital, describe, leaf_list, node_list
from ...trees.node import PLAYERS, Node
from ...trees.values import pretty
from .. import parts
from ..parts import name_of, tag, text
from .controls import button, button_if, checkbox, choice, menu, typing_box
from .link import choices_of
from .visit import Visit

_TABS = {"minimax": "Minimax", "alphabeta": "Alpha-beta", "edit": "Edit", "quiz": "Practise"}
_DOWNLOADS = {"svg": "SVG", "tex": "TikZ"}
_CUT_KEYS: list[tuple[Key | None, str]] = [("unvisited", "never visited"), ("cut", "cut")]
_FITS_A_COLUMN = 16  # leaves; for more, the solve page spreads out
_last_stage: dict[object, Stage] = {}  # From one reply to the next, the layout seldom changes.
_spot_tag = lru_cache(maxsize=1024)(tag)  # Nor do the buttons on the nodes.


def visit_html(visit: Visit) -> str:
    mode = _editor if visit.editing else _question if visit.link.quiz else _search
    kind = "div.stage.work" + ".wide" * (len(visit.outcome.tree.leaves) > _FITS_A_COLUMN)
    if visit.embedded:
        return tag(kind, _tabs(visit), *mode(visit))
    work = tag(kind, _tabs(visit), *mode(visit), _sharing(), hidden=bool(visit.waiting))
    return _entry(visit) + work


def options_of(visit: Visit) -> Options:
    link = visit.link
    hides = link.hide_unread and not (visit.editing or link.quiz)
    return Options(
        "lesson", visit.labels, None, hides, link.shapes or "triangles", not link.no_numbers
    )


def view_of(visit: Visit) -> View:
    outcome = visit.outcome
    if visit.editing or visit.link.quiz or not outcome.film.steps:
        return search_views.puzzle(outcome.tree)
    return outcome.film.view(visit.step())


def _scene(visit: Visit, view: View) -> Scene:
    view = replace(options_of(visit).dress(view), listing=None)
    frame = parts.FOR_CUTS if visit.link.quiz else FOR_FINGERS
    key = frame, *visit.labels.items()
    if key not in _last_stage or not _last_stage[key].fits(view):
        _last_stage[key] = Stage(view, visit.labels, frame)
    return _last_stage[key].scene(view, heading=False)


def _entry(visit: Visit) -> str:
    # HTML drops a line end that comes straight after the tag, so give it one to drop.
    box = typing_box("textarea", "type", "solve", f"\n{escape(visit.typed)}", id="typed", rows=1)
    choices = choices_of(visit.outcome.tree) if visit.shapes and not visit.waiting else None
    chosen = ",".join(map(str, choices or ()))
    shapes = [choice(s.replace(",", " × "), "shape", s, chosen) for s in visit.shapes]
    return tag(
        "div.stage.entry",
        '<label for="typed">Type your leaves, or paste your tree</label>',
        tag("div.row.typing", box, button("Solve", "solve", kind=".main")),
        tag(f"p{'' if visit.waiting else '.feedback'}.note", text(visit.note), role="status"),
        tag("div.row.shapes", "Shape" if shapes else "", *shapes, role="group", aria_label="Shape"),
    )


def _tabs(visit: Visit) -> str:
    search = "alphabeta" if visit.outcome.rules.prunes else "minimax"
    current = "edit" if visit.editing else "quiz" if visit.link.quiz else search
    tabs = list(_TABS.items())[: 2 if visit.embedded else None]
    return tag("div.tabs", *(choice(label, "tab", name, current) for name, label in tabs))


@cache
def _sharing() -> str:
    files = (button(f"Download {kind}", "download", end) for end, kind in _DOWNLOADS.items())
    return tag("div.row.sharing", button("Copy link", "copy"), *files)


def _rules(visit: Visit) -> list[str]:
    link = visit.link
    return [
        checkbox("cut on ties", "switch:no_prune_ties", not link.no_prune_ties),
        checkbox("right to left", "switch:right_to_left", link.right_to_left),
    ]


def _node_spots(visit: Visit, scene: Scene, nodes: list[Node]) -> str:
    boxes, names = parts.node_boxes(scene), [name_of(node.id) for node in nodes]
    stop = visit.picked if visit.picked in names else names[0]

    def spot(node: Node, name: str) -> str:
        left, top, right, bottom = boxes[node.id]
        spoken = capital(describe(node))
        if not (node.children or node.unknown or visit.link.hide_unread):
            spoken += f", which holds {pretty(node.value)}"
        return _spot_tag(
            "button.node",
            name="pick",
            value=name,
            aria_label=spoken,
            aria_current=name == visit.picked and "true",
            tabindex=0 if name == stop else -1,
            style=parts.placed(scene, (left - 2, top - 6, right + 2, bottom + 6)),
            data_row=len(node.id) if visit.editing else 0,
        )

    return "".join(map(spot, nodes, names))


def _picked_row(visit: Visit, prompt: str = "") -> str:
    """A box and a slider for the leaf that was tapped, and any slip that was made with them."""
    node, inside = visit.node, tag("span.soft", prompt) if prompt else ""
    if node and node.children:
        inside = text(capital(describe(node)))
    elif node:
        (low, high), spoken = visit.span, f"Value of {describe(node)}"
        box = typing_box("input", "leaf", "next", value=visit.leaf_text, size=4)
        value = low if node.unknown else round(max(low, min(high, node.value)))
        ends = {"min": low, "max": high, "value": value}
        slider = tag("input", type="range", name="slide", aria_label=spoken, **ends)
        inside = tag("label", text(capital(describe(node))), box) + slider
    return tag("div.row.leaf", inside) + tag("p.feedback.slip", text(visit.slip), role="status")


def _search(visit: Visit) -> list[str]:
    outcome, leaf, view = visit.outcome, visit.node, view_of(visit)
    last = outcome.film.all_steps().count - 1 if outcome.film.steps else 0
    if leaf:  # Nothing may move under a pointer that drags a leaf, so leave room for any outcome.
        view = search_views.with_room(view, visit.span)
    if outcome.record and outcome.rules.prunes and not outcome.record.cuts:
        view = replace(view, legend=[*view.legend[:2], *_CUT_KEYS, *view.legend[2:]])
    scene = _scene(visit, view)
    box = parts.box_round(scene, [leaf.id]) if leaf else parts.step_boxes(view, scene)
    spots = _node_spots(visit, scene, outcome.tree.leaf_nodes())
    figure = parts.tree_pane(scene, svg(scene), spots, box, "The leaves.")
    if view.listing:
        figure += tag("div.code", svg(code_panel(view.listing)))
    said = outcome.why(leaf) if leaf else view.subtitle if outcome.film.steps else outcome.remark
    hints = [outcome.remark] if outcome.film.steps else []
    title = view.title
    if outcome.record and visit.step() == last:
        title = search_views.outcome_title(outcome.record)
        hints += [f"Pruned: {node_list(outcome.record.skipped)}."] * outcome.rules.prunes
    hints += ["Tap a leaf to change it, or to hear why it was read or skipped."] * (not leaf)
    sentence = tag("p.sentence", text(said), aria_live="polite")
    return [
        tag("p.headline", text(title)),
        tag("div.figure", figure),
        parts.step_buttons(visit.step(), last) if outcome.film.steps else tag("span"),
        _picked_row(visit),
        tag("div.said", sentence, tag("p.soft", text(" ".join(hints).strip()))),
        _cases(visit),
        _switches(visit),
    ]


def _switches(visit: Visit) -> str:
    outcome, link = visit.outcome, visit.link
    movers = (node.player for node in outcome.tree.walk() if node.player in ("max", "min"))
    switches = _rules(visit) if outcome.rules.prunes else []
    switches.append(checkbox("MIN first", "swap", next(movers, "max") == "min"))
    if outcome.record:
        switches.append(checkbox("show the code", "switch:show_code", link.show_code))
    if outcome.tree.unknowns and (outcome.record or link.what_if):
        switches.append(checkbox("try every value", "switch:what_if", link.what_if))
    if visit.embedded:
        switches.append(button_if(visit.undo, "Undo", "undo", ".repeats"))
    return tag("div.row.switches", *switches)


def _cases(visit: Visit) -> str:
    """The whole answer of `what_if`, with the case in the picture marked."""
    if visit.outcome.cases is None:
        return tag("span")
    head, *rows = what_if_record_of(visit.outcome.cases).table()
    lines = [tag("tr", *(tag("th", text(cell)) for cell in head))]
    for case, row in enumerate(rows):
        cells = (tag("td", text(cell)) for cell in row)
        lines.append(tag("tr", *cells, aria_current=case == visit.step() and "true"))
    return tag("table.cases", tag("tbody", *lines))


def _editor(visit: Visit) -> list[str]:
    tree, node = visit.outcome.tree, visit.node
    scene = _scene(visit, view_of(visit))
    spots = _node_spots(visit, scene, list(tree.walk()))
    box = parts.box_round(scene, [node.id]) if node else ""
    inner = [n for n in tree.walk() if n.children]
    menus = [
        menu("Depth", "depth", range(1, 9), [tree.height()]),
        menu("Branching", "branching", range(2, 7), (len(n.children) for n in inner)),
    ]
    for depth in range(tree.height()):
        players = (n.player for n in inner if len(n.id) == depth)
        menus.append(menu(f"Layer {depth}", f"layer:{depth}", PLAYERS, players))
    edits = [
        button_if(node, "Add child", "add"),
        button_if(node and node.id, "Remove", "remove"),
        button_if(visit.undo, "Undo", "undo", ".repeats"),
        button("Random", "deal", aria_label="Random leaves"),
    ]
    return [
        tag("div.figure", parts.tree_pane(scene, svg(scene), spots, box, "The nodes.")),
        _picked_row(visit, "Tap a leaf or a node to change it."),
        tag("div.row", *edits),
        tag("div.row.switches", *menus),
    ]


def _question(visit: Visit) -> list[str]:
    tree, rules, attempt = visit.outcome.tree, visit.outcome.rules, visit.attempt
    if tree.unknowns:
        advice = f"To practise, first put a number in place of {tree.unknowns[0]}, under Edit."
        return [tag("p.feedback", text(advice)), tag("div.row", button("New tree", "deal"))]
    scene = _scene(visit, view_of(visit))
    boxes, marks = parts.node_boxes(scene), visit.marks() if attempt.checked else None

    def answer_box(node: Node, **more: object) -> str:
        name = name_of(node.id)
        typed = attempt.values.get(name, "")
        return typing_box("input", f"value:{name}", "check", value=typed, **more)

    spots = parts.cut_spots(tree, scene, attempt.cuts)
    for node in tree.walk() if visit.every_node else ():
        if node.id and node.children:
            left, top, right, _ = boxes[node.id]
            style = parts.placed(scene, (left, top + 10, right, top + 38))
            spots += answer_box(node, style=style, aria_label=f"Value of {describe(node)}")
    box = parts.box_round(scene, [rules.in_order(tuple(tree.leaf_nodes()))[0].id])
    if marks and marks.place is not None:
        spots += tag("i.ring", style=parts.placed(scene, boxes[marks.place]))
        box = parts.box_round(scene, [marks.place])
    stated = rules.text if rules.prunes else "left to right, by either rule for ties"
    task = "Tap each edge that alpha-beta cuts, and type the root's value. "
    answer = tag("label", "Value", answer_box(tree, size=4)), button("Check", "check", kind=".main")
    said = "\n".join(map(text, marks.message.splitlines())) if marks else text(visit.slip)
    so_far = f"You prune {leaf_list(attempt.pruned(tree))}."
    if visit.score:
        so_far += f" Right at the first try: {sum(visit.score)} of {len(visit.score)}."
    every_node = checkbox("give every node's value", "every", visit.every_node)
    return [
        tag("p", task, tag("span.soft", text(f"Rules: {stated}."))),
        tag("div.figure", parts.tree_pane(scene, svg(scene), spots, box, "The edges.")),
        tag("div.row", *answer, button("New tree", "deal")),
        tag("p.feedback.marks" + ".right" * bool(marks and marks.right), said, role="status"),
        tag("p.soft", so_far, aria_live="polite"),
        tag("div.row.switches", *_rules(visit), every_node),
    ]
