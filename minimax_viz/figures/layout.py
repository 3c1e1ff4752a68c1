"""Where each node goes, and how much detail each row has room for.

Every leaf owns one slot of equal width, and a parent stands midway over its children. The slots
widen until everything fits, up to a limit. A row that still doesn't fit gives up details, in
the order of `Detail`. A layout depends on the whole search and never on the step.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from ..errors import InputError
from ..trees.limits import MAX_PICTURE_LEAVES
from ..trees.node import Node, NodeId
from ..trees.values import Value, pretty
from .lettering import width, wrap

MARGIN = 16
NOTE = 11.5  # the type size of names, captions, α and β
CAPTION_ABOVE = 14  # from an edge's caption down to its child
NOTE_GAP = 7  # from a node to the notes beside it
_GAP = 4
_DEEP = 30  # Past this many layers, rows are packed tight and show nothing but values.


class Detail(IntEnum):
    """A row shows its own detail and all of those below it in this list."""

    BOARDS = 6
    LARGE_TYPE = 5
    WINDOWS = 4
    NAMES = 3  # with moves and probabilities
    NUMBERS = 2
    VALUES = 1
    MARKS = 0


@dataclass(frozen=True)
class Frame:
    """The space that a picture is asked to fill."""

    room: float = 880  # It spreads to this width, and grows past it only when it has to.
    gap: float = 38  # between rows
    least_pitch: float = 0
    widest: float = 2100  # Past this width for the leaves, details drop away.


@dataclass(frozen=True)
class Row:
    nodes: list[Node]
    detail: Detail
    top: float  # where the edges arrive
    board_height: float
    bottom: float
    font: float
    leaf_size: tuple[float, float]
    inner_size: tuple[float, float]
    oval_width: float
    spacing: float  # between its closest nodes

    @property
    def captioned(self) -> bool:
        return _captioned(self.nodes, self.detail)

    def size(self, node: Node) -> tuple[float, float]:
        if node.player == "chance":
            return self.oval_width, self.inner_size[1]
        return self.inner_size if node.children else self.leaf_size


@dataclass(frozen=True)
class Layout:
    width: int
    height: float
    left: float  # where the first slot starts
    pitch: float
    rows: list[Row]
    x: Mapping[NodeId, float]
    texts: Mapping[Value, str]
    left_out: list[str]


def check_size(tree: Node) -> None:
    if len(tree.leaves) > MAX_PICTURE_LEAVES:
        raise InputError(
            f"This tree has {len(tree.leaves):,} leaves, and the limit for a picture is "
            f"{MAX_PICTURE_LEAVES:,}. Draw a part of it, or search it without drawing."
        )


def name_lines(node: Node) -> list[str]:
    return wrap(node.name, NOTE, 104, 2) if node.name else []


def edge_caption(node: Node) -> str:
    if node.probability is not None:
        as_decimal = f"{float(node.probability):g}"
        plain_share = node.probability.numerator == 1 and node.probability.denominator < 10
        if (
            not plain_share
            and len(as_decimal) <= 5
            and as_decimal == pretty(float(node.probability))
        ):
            return as_decimal
        return pretty(node.probability, 3)
    return "".join(wrap(node.move, NOTE, 90, 1)) if node.move else ""


def _captioned(layer: list[Node], detail: Detail) -> bool:
    return detail >= Detail.NAMES and any(map(edge_caption, layer))


def board_cell(board: tuple[str, ...]) -> float:
    return min(14, 63 / max(len(board), *map(len, board)))


def arrange(
    tree: Node, values: Iterable[Value], windows: bool, gutter: float, frame: Frame
) -> Layout:
    """Lay out `tree`, with room for any of `values` in any node, and for α and β if `windows`."""
    check_size(tree)
    nodes = list(tree.walk())
    slots: dict[NodeId, float] = {}
    for node in reversed(nodes):
        ends = [slots[child.id] for child in node.children] or [node.leaves.start + 0.5]
        slots[node.id] = (ends[0] + ends[-1]) / 2
    layers: dict[int, list[Node]] = {}
    for node in nodes:
        layers.setdefault(len(node.id), []).append(node)

    texts = _value_texts({*values, *(node.value for node in nodes if not node.children)})
    fit = _Fit(slots, texts, windows, deep=len(layers) > _DEEP)
    count = len(tree.leaves)
    details = [
        fit.most_detail(layer, max(frame.widest / count, frame.least_pitch))
        for layer in layers.values()
    ]
    roomy = min(96, (frame.room - gutter - 2 * MARGIN) / count)
    pitch = max(roomy, frame.least_pitch, *(needed for _, needed in details))

    rows: list[Row] = []
    left = right = 0.0
    for layer, (detail, _) in zip(layers.values(), details, strict=True):
        gap = 14 if fit.deep else frame.gap + 18 * _captioned(layer, detail)
        rows.append(fit.row(layer, detail, rows[-1].bottom + gap if rows else 10, pitch))
        left = max(left, fit.reach(layer[0], detail)[0] - slots[layer[0].id] * pitch)
        right = max(right, fit.reach(layer[-1], detail)[1] - (count - slots[layer[-1].id]) * pitch)

    used = gutter + left + count * pitch + right + MARGIN
    total = round(max(used, min(frame.room, 560)))
    left += gutter + (total - used) / 2
    x = {path: left + slot * pitch for path, slot in slots.items()}
    return Layout(total, rows[-1].bottom + 6, left, pitch, rows, x, texts, _left_out(rows, windows))


def _value_texts(values: set[Value]) -> dict[Value, str]:
    """Short labels, but long enough to tell different values apart."""
    for digits in (4, 8, 20):
        texts = {value: pretty(value, digits) for value in values}
        if len(set(texts.values())) == len(texts):
            break
    return texts


def _sizes(ems: float, large: bool) -> tuple[float, float, float, float]:
    """The type size, and the widths of a leaf, a triangle and an oval that hold any value."""
    font, height, padding = (14, 48, 12) if large else (11, 38, 5)
    text = ems * font
    # A triangle has narrowed by about a third at the far edge of its text.
    triangle = (text + width("≥", font, bold=True) + 3) / 0.66
    return font, text + padding, max(triangle, height * 1.1), max(text * 1.1 + 10, height)


class _Fit:
    """How much room the nodes of one tree need, at each level of detail."""

    def __init__(
        self, slots: Mapping[NodeId, float], texts: Mapping[Value, str], windows: bool, deep: bool
    ) -> None:
        self.slots, self.deep = slots, deep
        ems = max(width(text, 1, bold=True) for text in texts.values())
        self.sizes = {detail: _sizes(ems, detail >= Detail.LARGE_TYPE) for detail in Detail}
        widest = max(width(f"α {text}", NOTE) for text in [*texts.values(), "−∞"])
        self.window = widest if windows else 0

    def reach(self, node: Node, detail: Detail) -> tuple[float, float]:
        """How far a node and its notes extend to the left and to the right."""
        if not detail:
            return 0, 0
        _, leaf, triangle, oval = self.sizes[detail]
        half = (oval if node.player == "chance" else triangle if node.children else leaf) / 2
        left = right = least = half
        if node.name and detail >= Detail.NAMES:
            name = max((width(line, NOTE) for line in name_lines(node)), default=0)
            if node.children:
                left += name + NOTE_GAP
            else:
                least = max(least, name / 2 + 2)
        if (caption := edge_caption(node)) and detail >= Detail.NAMES:
            # Captions stand where the edges have not yet fanned out fully.
            least = max(least, (width(caption, NOTE) + 6) / 0.7 / 2)
        if self.window and node.player in ("max", "min") and detail >= Detail.WINDOWS:
            right += self.window + NOTE_GAP
        if not node.children and detail >= Detail.NUMBERS:
            least = max(least, width(str(node.leaves.start), NOTE - 1) / 2)
        if node.board and detail >= Detail.BOARDS:
            least = max(least, max(map(len, node.board)) * board_cell(node.board) / 2 + 3)
        return max(left, least), max(right, least)

    def pitch_for(self, layer: list[Node], detail: Detail, widest: float) -> float | None:
        """The least pitch at which a row fits, or None if that is more than `widest`."""
        pitch, last_slot, last_right = 0.0, -math.inf, 0.0
        for node in layer:
            left, right = self.reach(node, detail)
            slot = self.slots[node.id]
            own_slot = 0 if node.children else left + right + _GAP
            pitch = max(pitch, own_slot, (last_right + left + _GAP) / (slot - last_slot))
            if pitch > widest:
                return None
            last_slot, last_right = slot, right
        return pitch

    def most_detail(self, layer: list[Node], widest: float) -> tuple[Detail, float]:
        for detail in [Detail.VALUES] if self.deep else list(Detail)[:-1]:
            if (pitch := self.pitch_for(layer, detail, widest)) is not None:
                return detail, pitch
        return Detail.MARKS, min(widest, 8)

    def row(self, layer: list[Node], detail: Detail, top: float, pitch: float) -> Row:
        gaps = [self.slots[b.id] - self.slots[a.id] for a, b in pairwise(layer)]
        spacing = min(gaps, default=1000) * pitch
        font, leaf, triangle, oval = self.sizes[detail]
        large = detail >= Detail.LARGE_TYPE
        leaf_size = max(leaf, min(pitch - 8, 58 if large else 30)), 32.0 if large else 22.0
        inner_size = triangle, 48.0 if large else 38.0
        if detail == Detail.MARKS:
            oval = min(spacing * 0.8, 20)
            leaf_size, inner_size = (min(pitch * 0.6, 14), 14), (oval, max(oval, 6))
        boards = [node.board for node in layer if node.board and detail >= Detail.BOARDS]
        board_height = max((len(board) * board_cell(board) + 7 for board in boards), default=0)
        heights = [inner_size[1]] if any(node.children for node in layer) else []
        for node in layer:
            if not node.children:
                lines = (detail >= Detail.NUMBERS) + (detail >= Detail.NAMES) * len(
                    name_lines(node)
                )
                heights.append(leaf_size[1] + lines * NOTE * 1.3 + 4 * bool(lines))
        bottom = top + board_height + max(heights)
        return Row(
            layer, detail, top, board_height, bottom, font, leaf_size, inner_size, oval, spacing
        )


def _left_out(rows: list[Row], windows: bool) -> list[str]:
    missing = {}
    for row in rows:
        for node in row.nodes if row.detail < Detail.BOARDS else ():
            has = [
                (Detail.BOARDS, "boards", node.board),
                (Detail.WINDOWS, "α and β", windows and node.children),
                (Detail.NAMES, "names", node.name),
                (Detail.NAMES, "moves", node.move),
                (Detail.NAMES, "probabilities", node.probability is not None),
                (Detail.NUMBERS, "leaf numbers", not node.children),
                (Detail.VALUES, "values", True),
            ]
            missing.update({what: need for need, what, yes in has if yes and row.detail < need})
    return sorted(missing, key=lambda what: -missing[what])
