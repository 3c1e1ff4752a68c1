"""A class's worksheets: a page and a tree for each student, and the key."""

import csv
import io
import json
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from .. import palette
from ..atomic import make_folder, replacing
from ..errors import InputError
from ..figures import view as views
from ..figures.compose import compose, set_stage
from ..figures.layout import Frame
from ..figures.lettering import warn_if_unprintable, width, wrap
from ..figures.paint import SceneArtist
from ..figures.save import pdf_pages, progress
from ..figures.scene import Label, Line, Pen, Scene
from ..search.record import Record, Rules
from ..search.walk import search
from ..trees.node import Node
from .exercises import TreeShape, deal, pruned_counts
from .roster import Student

FILES = ("sheets.pdf", "key.pdf", "key.csv")
PAPERS = {"a4": (1169, 827), "letter": (1100, 850)}  # on their sides, in hundredths of an inch
MAX_LEAVES = 64  # More would print too small to read.
_ROOMY_LEAVES = 36

_MARGIN, _TREE_TOP, _FOOT = 50, 190, 125
_TASK = (
    "Search this tree with alpha-beta. MAX moves first. Write a value or a bound in each node that "
    "the search visits, and cross out each edge that it cuts. Moves and leaves count from 0, from "
    "the left."
)


@dataclass(frozen=True)
class Assignment:
    seed: str
    shape: TreeShape
    pruned: int | None = None
    title: str = "Alpha-beta pruning"
    paper: str = "a4"


def write_worksheets(
    students: Sequence[Student], task: Assignment, folder: Path, *, force: bool = False
) -> None:
    """Write FILES into `folder`. A student with no name gets a line to write one on."""
    if task.shape.leaves > MAX_LEAVES:
        raise InputError(
            f"{task.shape.leaves} leaves would print too small to read. The limit for a worksheet "
            f"is {MAX_LEAVES}: use less depth or branching."
        )
    if task.pruned is None:
        task = replace(task, pruned=(pruned_counts(task.shape)[-1] + 1) // 2)
    deal(task.seed, task.shape, task.pruned)  # Refuse an impossible count before touching the disk.
    if not force and (taken := [name for name in FILES if (folder / name).exists()]):
        raise InputError(
            f"{folder} already has {', '.join(taken)}. Choose another folder, or pass --force."
        )
    warn_if_unprintable([task.title, *(text for s in students for text in (s.name, s.id or ""))])
    if task.shape.leaves > _ROOMY_LEAVES:
        advice = "Enlarge the pages to A3, or use less depth or branching."
        warnings.warn(f"{task.shape.leaves} leaves print small. {advice}", stacklevel=2)
    make_folder(folder)
    with ExitStack() as stack:
        sheets_file, key_file, table = [stack.enter_context(replacing(folder / n)) for n in FILES]
        sheets, key = (stack.enter_context(pdf_pages(file)) for file in (sheets_file, key_file))
        ids = any(student.id for student in students)
        header = ["name", "tree", "value", "best_move", "pruned_leaves", *["id"] * ids]
        table.write(b"\xef\xbb\xbf" + _csv_line(header))  # Excel needs the BOM to see UTF-8.
        for number, student, result in _deal_all(students, task):
            sheets.savefig(_page(task, number, student, result, solved=False))  # type: ignore[no-untyped-call]
            key.savefig(_page(task, number, student, result, solved=True))  # type: ignore[no-untyped-call]
            name = _as_text(student.name or f"Sheet {number}")
            answers = [_nested(result.tree), result.value, result.best_move, result.pruned_leaves]
            table.write(_csv_line([name, *answers, *[_as_text(student.id or "")] * ids]))


def _deal_all(
    students: Sequence[Student], task: Assignment
) -> Iterator[tuple[int, Student, Record]]:
    """Seed each tree by who the student is, so that a change to the roster touches nobody else."""
    occurrences: Counter[str] = Counter()
    dealt: dict[int, str] = {}
    for number, student in enumerate(progress(students, "student"), 1):
        if student.id:
            identity: list[object] = ["id", student.id]
        else:
            occurrences[student.name] += 1
            identity = ["name", student.name, occurrences[student.name]]
        tree = deal(json.dumps([task.seed, *identity]), task.shape, task.pruned)
        who = f"{student.name} (sheet {number})" if student.name else f"sheet {number}"
        first = dealt.setdefault(hash(tuple(leaf.value for leaf in tree.leaf_nodes())), who)
        if first != who:
            fix = "Check the roster for a repeated id, or else try another seed."
            warnings.warn(f"{first} and {who} have the same tree. {fix}", stacklevel=2)
        yield number, student, search(tree, Rules("alphabeta"))


def _nested(node: Node) -> object:
    return [_nested(child) for child in node.children] or node.value


def _as_text(cell: str) -> str:
    """A spreadsheet would run these as formulas. After an apostrophe they stay text."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def _csv_line(cells: Sequence[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode(errors="replace")


def _page(task: Assignment, number: int, student: Student, result: Record, solved: bool) -> Figure:
    page = Scene(*PAPERS[task.paper])
    room, right = page.width - 2 * _MARGIN, page.width - _MARGIN
    title = wrap(f"Key: {task.title}" if solved else task.title, 24, room - 120, 1, bold=True)
    page.write(title, Label("", _MARGIN, 60, 24, bold=True, anchor=0))
    page.labels.append(Label(f"Sheet {number}", right, 60, 14, anchor=1))
    if student.name:
        name = student.name + (f" ({student.id})" if student.id else "")
        page.write(wrap(name, 18, room, 1), Label("", _MARGIN, 98, 18, anchor=0))
    elif not solved:
        _blank(page, "Name", "", _MARGIN, 98, 420)
    lines = [*wrap(_TASK, 14, room, 2), f"Rules: {result.rules}."]
    page.write(lines, Label("", _MARGIN, 132, 14, anchor=0))
    answers = [result.value, result.best_move, ", ".join(map(str, result.pruned_leaves))]
    blanks = [("Value", 0, 150), ("Best move", 170, 330), ("Pruned leaves", 350, room)]
    for (what, start, end), answer in zip(blanks, answers, strict=True):
        filled = str(answer) if solved else ""
        _blank(page, what, filled, _MARGIN + start, page.height - 85, _MARGIN + end)

    view = views.finished(result) if solved else views.puzzle(result.tree)
    height = page.height - _TREE_TOP - _FOOT
    gap = max(30, min(90, (height - 110) / task.shape.depth - 48))
    stage = set_stage(view, frame=Frame(room=room, gap=gap, widest=1600))
    tree = compose(view, stage, heading=False)
    zoom = min(1, room / tree.width, height / tree.height)

    figure = Figure(figsize=(page.width / 100, page.height / 100), facecolor="white")
    left = (page.width - tree.width * zoom) / 2
    for scene, place in (
        (page, Affine2D()),
        (tree, Affine2D().scale(zoom).translate(left, _TREE_TOP)),
    ):
        artist = SceneArtist(scene)
        upright = place.scale(1 / page.width, -1 / page.height).translate(0, 1)
        artist.set_transform(upright + figure.transFigure)
        figure.add_artist(artist)
    return figure


def _blank(page: Scene, what: str, answer: str, x: float, y: float, end: float) -> None:
    start = x + width(what, 15, bold=True) + 10
    page.labels.append(Label(what, x, y, 15, bold=True, anchor=0))
    lines = wrap(answer, 15, end - start - 6, 3)
    page.write(lines, Label("", start + 6, y, 15, anchor=0))
    if len(lines) < 2:
        page.lines.append(Line(start, y + 11, end, y + 11, Pen(3, stroke=palette.INK, width=1)))
