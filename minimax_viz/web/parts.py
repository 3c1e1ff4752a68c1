"""The HTML that the stepping page, the drill and the solve page share.

parts.css styles it, stepper.js works its buttons, and spots.js works those that lie on a picture.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from html import escape
from pathlib import Path

from ..figures.lettering import tidy
from ..figures.scene import Scene
from ..figures.styles import FOR_FINGERS
from ..figures.view import View
from ..search.sentences import describe
from ..trees.node import Node, NodeId
from ..trees.values import pretty

Box = tuple[float, float, float, float]  # left, top, right and bottom, in a scene's pixels

FOR_CUTS = replace(FOR_FINGERS, gap=54, least_pitch=34)  # with edges long enough to tap
UNTOUCHED = "There is nothing to check yet. Tap each edge that is cut, and type the root's value."
# Up to nine leaves shrink below the usual least size, rather than scroll, if they are no wider.
_WIDEST_TO_SHRINK = 600
_EDGE_GAP = 0.72  # how far down its edge a cut's dot lies: there the edges have fanned out


def source(*names: str) -> str:
    """These files of this folder, one after another."""
    return "".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)


@lru_cache(maxsize=1024)
def text(words: str) -> str:
    return escape(tidy(words))


def tag(kind: str, /, *inside: str, **attributes: object) -> str:
    """An element. `inside` is HTML, and the attributes are text. "div.tree" has the class tree.

    >>> tag("p.note", "Hello", aria_label="a < b", hidden=True, id=None)
    '<p class="note" aria-label="a &lt; b" hidden>Hello</p>'
    """
    name, *classes = kind.split(".")
    start = f'{name} class="{" ".join(classes)}"' if classes else name
    for key, value in attributes.items():
        if value is not None and value is not False:
            start += f" {key.replace('_', '-')}"
            start += "" if value is True else f'="{text(str(value))}"'
    return f"<{start}>" if name == "input" else f"<{start}>{''.join(inside)}</{name}>"


def name_of(node: NodeId) -> str:
    """How a page names a node to Python: n is the root, and n-1-0 is move 0 after move 1."""
    return "-".join(["n", *map(str, node)])


def tree_pane(scene: Scene, picture: str, spots: str = "", box: str = "", how: str = "") -> str:
    """A picture that fits the screen or else scrolls, with `spots` laid over it."""
    layer = tag("div.spots", spots, role="group", aria_label=f"{how} Arrow keys move among them.")
    size = f"--w:{scene.width};--h:{scene.height}"
    leaves = sum(shape.role == "node" and shape.outline == "box" for shape in scene.shapes)
    if leaves <= 9 and scene.width <= _WIDEST_TO_SHRINK:
        size += ";--least:0.6px"
    sheet = tag("div.sheet", picture, layer if spots else "", style=size)
    # A pane with no buttons in it takes the focus itself, so that a keyboard can scroll it.
    own_focus = {} if spots else {"tabindex": 0, "role": "group", "aria_label": "The tree"}
    return tag("div.tree", sheet, data_box=box, **own_focus)


def step_buttons(step: int, last: int) -> str:
    slider = tag("input", type="range", min=0, max=last, value=step, aria_label="Step")
    words = (tag(f"button.{word.lower()}", word) for word in ("Start", "Back", "Forward", "Play"))
    count = tag("span.count", f"{step} of {last}")
    return tag("nav.steps", *words, slider, count, aria_label="Steps")


def node_boxes(scene: Scene) -> dict[NodeId | None, Box]:
    return {
        s.node: (s.x - s.width / 2, s.y - s.height / 2, s.x + s.width / 2, s.y + s.height / 2)
        for s in scene.shapes
        if s.role == "node"
    }


def placed(scene: Scene, box: Box) -> str:
    """The style that lays an element over `box`, at any size of the picture."""
    left, top, right, bottom = box
    across, down = 100 / scene.width, 100 / scene.height
    size = f"width:{(right - left) * across:.2f}%;height:{(bottom - top) * down:.2f}%"
    return f"left:{left * across:.2f}%;top:{top * down:.2f}%;{size}"


def box_round(scene: Scene, nodes: Collection[NodeId]) -> str:
    """The box that holds these nodes and their notes, for a page to scroll into view."""
    boxes = [
        (s.x - s.width / 2, s.y - s.height / 2, s.x + s.width / 2, s.y + s.height / 2)
        for s in scene.shapes
        if s.node in nodes and s.role in ("node", "board")
    ]
    boxes += [
        (x.left, x.y - x.size / 2, x.left + x.width, x.y + x.size / 2)
        for x in scene.labels
        if x.node in nodes
    ]
    if not boxes:  # In a tree that grows, a step may be about nodes that are not there yet.
        return ""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return " ".join(str(round(end)) for end in (min(lefts), min(tops), max(rights), max(bottoms)))


def step_boxes(view: View, scene: Scene) -> str:
    """All that a step's sentence names, then the part to show if the screen can't hold it all."""
    here = list(view.focus)[:1]
    named = [*view.focus, *view.flagged, *(n for n in view.cut_off if n[:-1] in here)]
    if not named:  # The search is over, and the sentence names the root's best move.
        here = [node[:1] for node in view.chosen][:1]
        named = [(), *here]
    return ",".join(filter(None, (box_round(scene, named), box_round(scene, here))))


def cut_spots(tree: Node, scene: Scene, cut: Iterable[str] = ()) -> str:
    """A checkbox on each edge. They nest as the tree does, so that CSS can shade all below one."""
    boxes, cut = node_boxes(scene), set(cut)
    edges = {line.node: line[:4] for line in scene.lines if line.role == "edge"}

    def branch(node: Node) -> str:
        x0, y0, x1, y1 = edge = edges[node.id]
        x, y = x0 + _EDGE_GAP * (x1 - x0), y0 + _EDGE_GAP * (y1 - y0)
        holds = "" if node.children else f", which holds {pretty(node.value)}"
        button = tag(
            "button.cut",
            type="button",
            role="checkbox",
            name="cut",
            value=name_of(node.id),
            aria_checked=str(name_of(node.id) in cut).lower(),
            aria_label=f"Cut the edge to {describe(node)}{holds}",
            tabindex=0 if node.id == (0,) else -1,
            style=f"left:{100 * x / scene.width:.2f}%;top:{100 * y / scene.height:.2f}%",
            data_row=len(node.id),
            data_edge=" ".join(str(round(end)) for end in edge),
            data_leaves=f"{node.leaves.start} {node.leaves.stop}",
        )
        shade = tag("i.shade", style=placed(scene, boxes[node.id]))
        return tag("span", button, shade, *map(branch, node.children))

    return "".join(map(branch, tree.children))
