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

from ..atomic import make_folder, replacing
from ..errors import InputError
from ..figures.lettering import warn_if_unprintable
from ..figures.save import pdf_pages, progress
from ..search.record import Record, Rules
from ..search.walk import search
from ..trees.node import Node
from .exercises import TreeShape, deal, pruned_counts
from .roster import Student
from .sheet_page import sheet_page

FILES = ("sheets.pdf", "key.pdf", "key.csv")
MAX_LEAVES = 64  # More would print too small to read.
_ROOMY_LEAVES = 36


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
            who = student.name + (f" ({student.id})" if student.id and student.name else "")
            for pdf, solved in ((sheets, False), (key, True)):
                pdf.savefig(sheet_page(task.title, task.paper, number, who, result, solved))  # type: ignore[no-untyped-call]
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
