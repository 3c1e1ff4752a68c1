"""Put a whole picture together: heading, bands, tree and legend."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from .. import palette
from ..errors import InputError, one_of, quote
from ..trees.node import PLAYERS
from ..trees.values import Value
from . import marks
from .layout import MARGIN, NOTE, Frame, Layout, arrange
from .lettering import width, wrap
from .scene import Label, Line, Pen, Scene, Shape
from .view import View

_TITLE, _SUBTITLE, _BAND, _LEGEND = 19, 14, 14, 12
_LINE = 17  # between the lines of a band's caption


@dataclass(frozen=True)
class Stage:
    """The part of a picture that stays put while a search runs."""

    layout: Layout
    captions: Mapping[str, list[str]]


def clean_labels(labels: Mapping[str, str] | None) -> dict[str, str]:
    if not isinstance(labels, Mapping | None):
        raise InputError(f'labels must be a dict such as {{"max": "you"}}, not {quote(labels)}.')
    keys = (*PLAYERS, "leaves")
    return {one_of(key, "A key of labels", keys): str(text) for key, text in (labels or {}).items()}


def set_stage(
    view: View,
    labels: Mapping[str, str] | None = None,
    frame: Frame | None = None,
    spare_values: Iterable[Value] = (),
) -> Stage:
    """Lay out a view's tree, leaving room for `spare_values` as well as its own."""
    labels = {"leaves": "Leaves", **clean_labels(labels)}
    captions = {key: wrap(text, _BAND, 104, 2, key == "leaves") for key, text in labels.items()}
    nodes = list(view.tree.walk())
    averages = [node for node in nodes if node.player == "chance"]
    texts = [(line, key == "leaves") for key, lines in captions.items() for line in lines]
    texts.append(("CHANCE" if averages else "MAX", True))
    widths = [_layer_number(99).width, *(width(text, _BAND, bold) for text, bold in texts)]
    gutter = MARGIN + max(widths) + 10
    found = view.result.findings if view.result and averages else {}
    values = [*spare_values, *(found[node.id].value for node in averages if node.id in found)]
    return Stage(arrange(view.tree, values, view.has_windows, gutter, frame or Frame()), captions)


def compose(view: View, stage: Stage, *, heading: bool = True, legend: bool = True) -> Scene:
    stop = "" if view.title.endswith((".", "?", "!")) else "."
    scene = Scene(stage.layout.width, 0, f"{view.title}{stop} {view.subtitle}".strip())
    top = _add_heading(scene, view) if heading else 0
    _add_bands(scene, stage, top)
    marks.add_tree(scene, stage.layout, view, top)
    bottom = top + stage.layout.height
    scene.height = round(_add_legend(scene, view, stage.layout, bottom) if legend else bottom)
    return scene


def _add_heading(scene: Scene, view: View) -> float:
    room = scene.width - 2 * MARGIN
    title = wrap(view.title, _TITLE, room, 3, bold=True)
    scene.write(title, Label("", MARGIN, 22, _TITLE, bold=True, anchor=0))
    y = 24 + len(title) * _TITLE * 1.3
    # A sentence always gets the same space, so that the tree doesn't jump between steps.
    for size, most in ((_SUBTITLE, 2), (12, 2), (10, 3)):
        lines = wrap(view.subtitle, size, room, most)
        if not lines or not lines[-1].endswith("…"):
            break
    scene.write(lines, Label("", MARGIN, y, size, palette.SOFT, anchor=0))
    return y + 34


def _add_bands(scene: Scene, stage: Stage, top: float) -> None:
    rows = stage.layout.rows
    # The captions on edges belong in the band of the player who moves.
    starts = [0.0] + [
        b.top - 5 if b.captioned else (a.bottom + b.top) / 2 for a, b in pairwise(rows)
    ]
    numbered = all(end - start >= 3 * _LINE for start, end in pairwise(starts))
    for depth, (row, start, end) in enumerate(zip(rows, starts, starts[1:], strict=False)):
        lines = [_layer_number(depth)] if numbered else []
        players, middle = {node.player for node in row.nodes if node.player}, (start + end) / 2
        if len(players) == 1:
            player = players.pop()
            pen = Pen(1, fill=palette.BAND[player])
            scene.shapes.append(
                Shape("rectangle", scene.width / 2, top + middle, scene.width, end - start - 2, pen)
            )
            lines.append(Label(player.upper(), MARGIN, 0, _BAND, palette.PLAYER[player], True, 0))
            caption = stage.captions.get(player, [])
            if (len(lines) + len(caption)) * _LINE <= end - start:
                lines += [
                    Label(text, MARGIN, 0, _BAND - 1, palette.SOFT, anchor=0) for text in caption
                ]
        _stack(scene, lines, top + middle)
    last, caption = rows[-1], stage.captions["leaves"]
    middle = last.top + last.board_height + last.leaf_size[1] / 2
    lines = [Label(text, MARGIN, 0, _BAND, bold=True, anchor=0) for text in caption]
    _stack(scene, lines, top + middle)
    above = middle - (len(caption) + 1) * _LINE / 2
    if numbered and len(rows) > 1 and above - NOTE / 2 >= starts[-1]:
        _stack(scene, [_layer_number(len(rows) - 1)], top + above)


def _layer_number(depth: int) -> Label:
    return Label(f"layer {depth}", MARGIN, 0, NOTE, palette.SOFT, anchor=0)


def _stack(scene: Scene, lines: list[Label], middle: float) -> None:
    first = middle - (len(lines) - 1) * _LINE / 2
    scene.labels += [line._replace(y=first + row * _LINE) for row, line in enumerate(lines)]


def _add_legend(scene: Scene, view: View, layout: Layout, top: float) -> float:
    """Explain the marks and state the rules. Returns the height of the whole picture."""
    entries: list[tuple[Pen | None, str]] = []
    if view.stepping and not view.chosen:
        entries.append((marks.TRAIL, "open calls"))
    if view.chosen:
        entries.append((marks.BEST, "best play" if () in view.findings else "best choice"))
    if view.stepping:
        entries.append((marks.FOCUS, "this step"))
    if view.result and view.result.cuts:
        entries += [(marks.UNVISITED, "never visited"), (marks.CUT, "cut")]
    if view.flagged:
        entries.append((marks.FLAG, view.flag_caption))
    if view.result and view.has_windows:
        entries.append((None, f"Rules: {view.result.rules}"))
    if layout.left_out:
        entries.append((None, f"Left out of crowded rows: {', '.join(layout.left_out)}"))
    x, y = float(MARGIN), top + 14
    for pen, text in entries:
        indent = 30 if pen else 0
        lines = wrap(text, _LEGEND, scene.width - 2 * MARGIN - indent, 2) or [""]
        wide = indent + max(width(line, _LEGEND) for line in lines)
        if pen in (marks.TRAIL, marks.BEST):  # One replaces the other, and nothing else may move.
            wide = max(wide, indent + 64)
        if x > MARGIN and x + wide > scene.width - MARGIN:
            x, y = MARGIN, y + 20
        if pen in (marks.TRAIL, marks.BEST, marks.UNVISITED):
            scene.lines.append(Line(x + 2, y, x + 22, y, pen))
        elif pen is marks.CUT:
            scene.shapes.append(Shape("cross", x + 17, y, 9, 9, pen))
        elif pen:
            scene.shapes.append(Shape("box", x + 12, y, 20, 14, pen))
        scene.write(lines, Label("", x + indent, y, _LEGEND, palette.SOFT, anchor=0))
        x, y = x + wide + 22, y + (len(lines) - 1) * _LEGEND * 1.3
    return y + 16 if entries else top + 6
