"""Find the calls that answer from a table, by the line at which they return."""

import ast
import re

from .observe import Call, Routine
from .run_reading import RunReading
from .run_tree import SAMPLE
from .source_text import names_in, source

# A table behind an object or a helper function is known only by its name.
TABLE_WORDS = re.compile("cache|memo|transpos|^tt|probe|lookup", re.I)


def has_table(reading: RunReading) -> bool:
    return any(
        hit_lines(function) for function in {c.function for c in reading.run.calls[: 4 * SAMPLE]}
    )


def hit_lines(function: Routine) -> set[int]:
    """The lines that return something read from a table, or return after a test of one."""
    text, board = source(function), function.board
    tables = text.score_tables - text.assigned.keys()  # A local doesn't outlive its call.
    tables |= set(filter(TABLE_WORDS.search, text.words - {function.name}))
    tables -= {board.word} if board and board.kind is not dict else set()

    def reads(expr: ast.expr) -> bool:
        parts = [node for node in ast.walk(expr) if isinstance(node, ast.Name)]
        copied = {origin for part in parts for origin in text.origins(part)} - set(text.sites)
        return bool(names_in(expr, *copied) & tables)

    found = set()
    for node in text.of(ast.Return) if tables else ():
        tests = [choice.test for choice in text.of(ast.If, node.lineno)]
        if node.value and not text.loops(node.lineno) and any(map(reads, [node.value, *tests])):
            found.add(node.lineno)
    return found


def hits(reading: RunReading) -> list[Call]:
    leaves = [call for call in reading.run.calls if not call.children and call.end is not None]
    lines = {function: hit_lines(function) for function in {call.function for call in leaves}}
    return [call for call in leaves if call.line in lines[call.function]]
