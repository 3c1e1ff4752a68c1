"""The marks of the tree itself: its edges, its nodes and the notes beside them."""

from collections.abc import Mapping

from .. import palette
from ..search.record import Finding
from ..trees.node import Node, NodeId
from ..trees.values import Value, pretty
from .layout import (
    CAPTION_ABOVE,
    NOTE,
    NOTE_GAP,
    Detail,
    Layout,
    Row,
    board_cell,
    edge_caption,
    name_lines,
)
from .lettering import width
from .scene import Label, Line, Outline, Pen, Scene, Shape
from .view import View

OUTLINES: Mapping[str | None, Outline] = {"max": "up", "min": "down", "chance": "oval", None: "box"}

FOCUS = Pen(2, fill=palette.FOCUS)
UNVISITED = Pen(3, stroke=palette.GHOST, width=1.4, dashed=True)
EDGE = Pen(3, stroke=palette.SOFT, width=1.4)
TRAIL = Pen(4, stroke=palette.INK, width=3)
BEST = Pen(4, stroke=palette.BEST, width=4.5)
CUT = Pen(8, stroke=palette.INK, width=2.6)
FLAG = Pen(9, stroke=palette.FLAG, width=2.6)
_CAPTION = Pen(5, fill=palette.PAPER)
_NODE = 6


def add_tree(scene: Scene, layout: Layout, view: View, top: float) -> None:
    """Add every edge and node of the view, with the layout's origin moved down to `top`."""
    skipped: set[NodeId] = set()
    above: Row | None = None
    for row in layout.rows:
        for node in row.nodes:
            if node.id in view.cut_off or node.id[:-1] in skipped:
                skipped.add(node.id)
            mark = _NodeMarks(scene, layout, view, row, node, top, node.id in skipped)
            if above:
                mark.edge(top + above.top + above.board_height + above.inner_size[1])
            mark.body()
            if row.detail >= Detail.VALUES:
                mark.value()
                mark.notes()
            if row.detail >= Detail.BOARDS and node.board:
                mark.board(node.board)
        above = row


class _NodeMarks:
    def __init__(
        self,
        scene: Scene,
        layout: Layout,
        view: View,
        row: Row,
        node: Node,
        top: float,
        skipped: bool,
    ) -> None:
        self.scene, self.layout, self.view, self.row, self.node = scene, layout, view, row, node
        self.skipped = skipped
        self.width, self.height = row.size(node)
        self.top = top + row.top
        self.x, self.y = layout.x[node.id], self.top + row.board_height + self.height / 2
        self.finding: Finding | None = view.findings.get(node.id)
        # In a crowded row, full-width strokes would merge into a blot.
        self.weight = min(1, max(0.25, row.spacing / 16))

    def edge(self, y0: float) -> None:
        node, view = self.node, self.view
        x0 = self.layout.x[node.id[:-1]]
        pen = EDGE
        if self.skipped:
            pen = UNVISITED
        elif node.id in view.chosen:
            pen = BEST
        elif node.id in view.trail:
            pen = TRAIL
        if self.weight < 1 and pen is not BEST:
            pen = pen._replace(width=pen.width * self.weight)
        has_board = self.row.board_height and node.board
        y1 = self.top if has_board else self.y - self.height / 2
        self.scene.lines.append(Line(x0, y0, self.x, y1, pen))

        caption = edge_caption(node) if self.row.detail >= Detail.NAMES else ""
        if caption:
            y = self.top - CAPTION_ABOVE
            x = x0 + (self.x - x0) * (y - y0) / (y1 - y0)
            self.scene.shapes.append(Shape("box", x, y, width(caption, NOTE) + 6, 15, _CAPTION))
            colour = palette.FAINT if self.skipped else palette.INK
            self.scene.labels.append(Label(caption, x, y, NOTE, colour))
        if node.id in view.cut_off:
            along = 0.38 if caption else 0.6
            size = min(10, max(3, self.row.spacing * along * 0.55))
            x, y = x0 + (self.x - x0) * along, y0 + (y1 - y0) * along
            pen = CUT._replace(width=CUT.width * size / 10)
            self.scene.shapes.append(Shape("cross", x, y, size, size, pen))

    def body(self) -> None:
        node, x, y = self.node, self.x, self.y
        pen = self._pen()
        if self.weight < 1:
            pen = pen._replace(width=pen.width * self.weight, dashed=False)
        self.scene.shapes.append(Shape(OUTLINES[node.player], x, y, self.width, self.height, pen))
        for nodes, halo in ((self.view.focus, FOCUS), (self.view.flagged, FLAG)):
            if node.id in nodes:
                self.scene.shapes.append(Shape("box", x, y, self.width + 9, self.height + 9, halo))

    def _pen(self) -> Pen:
        node = self.node
        if self.skipped:
            return Pen(_NODE, palette.PAPER, palette.GHOST, 1.4, dashed=True)
        if node.player:
            colour = palette.PLAYER[node.player]
            return Pen(_NODE, colour if self.finding else palette.PAPER, colour, 1.6)
        if node.id in self.view.chosen:
            return Pen(_NODE + 1, palette.BEST_TINT, palette.BEST, 2.6)
        return Pen(_NODE, palette.PAPER, palette.GHOST if self._unread() else palette.INK, 1.4)

    def _unread(self) -> bool:
        return self.skipped or (self.view.stepping and self.finding is None)

    def _text(self, value: Value) -> str:
        return self.layout.texts.get(value) or pretty(value)

    def value(self) -> None:
        node, font = self.node, self.row.font
        if not node.children:
            colour = palette.FAINT if self._unread() else palette.INK
            bold = node.id in self.view.chosen
            label = Label(self._text(node.value), self.x, self.y, font, colour, bold)
            self.scene.labels.append(label)
        elif finding := self.finding:
            text = "?" if finding.sign is None else finding.sign + self._text(finding.value)
            # The text sits at the wide end of a triangle.
            shift = {"max": 1, "min": -1}.get(node.player or "", 0) * (
                self.height / 2 - font * 0.76
            )
            self.scene.labels.append(Label(text, self.x, self.y + shift, font, palette.PAPER, True))

    def notes(self) -> None:
        node, detail = self.node, self.row.detail
        names = name_lines(node) if detail >= Detail.NAMES else []
        if not node.children:
            y = self.y + self.height / 2 + 12
            self.scene.write(names, Label("", self.x, y, NOTE))
            if detail >= Detail.NUMBERS:
                y += len(names) * NOTE * 1.3
                number = Label(str(node.leaves.start), self.x, y, NOTE - 1, palette.SOFT)
                self.scene.labels.append(number)
            return
        beside = self.width / 2 + NOTE_GAP
        y = self.y - (len(names) - 1) * NOTE * 0.65
        self.scene.write(names, Label("", self.x - beside, y, NOTE, anchor=1))
        if detail >= Detail.WINDOWS and node.id in self.view.windows:
            alpha, beta = map(self._text, self.view.windows[node.id])
            first = Label("", self.x + beside, self.y - NOTE * 0.65, NOTE, palette.SOFT, anchor=0)
            self.scene.write([f"α {alpha}", f"β {beta}"], first)

    def board(self, board: tuple[str, ...]) -> None:
        cell, columns = board_cell(board), max(map(len, board))
        wide, high = columns * cell, len(board) * cell
        middle = self.top + (self.row.board_height - 3) / 2
        frame = Pen(_NODE, palette.PAPER, palette.GHOST if self.skipped else palette.SOFT, 1)
        shapes = self.scene.shapes
        shapes.append(
            Shape("rectangle", self.x, middle, wide + 4, self.row.board_height - 3, frame)
        )
        for r, line in enumerate(board):
            for c, piece in enumerate(line):
                if piece in _PIECES:
                    outline, across, down, colour = _PIECES[piece]
                    x, y = (
                        self.x - wide / 2 + (c + 0.5) * cell,
                        middle - high / 2 + (r + 0.5) * cell,
                    )
                    pen = Pen(
                        _NODE + 1, None, palette.GHOST if self.skipped else colour, cell / 7.5
                    )
                    shapes.append(Shape(outline, x, y, across * cell, down * cell, pen))


_PIECES: Mapping[str, tuple[Outline, float, float, str]] = {
    "X": ("cross", 0.55, 0.55, palette.PLAYER["max"]),
    "O": ("oval", 0.62, 0.62, palette.PLAYER["min"]),
    ".": ("oval", 0.05, 0.05, palette.GHOST),
    "|": ("rectangle", 0.1, 0.65, palette.INK),
}
