"""minimax-viz solve"""

import argparse
import json
import sys
from fractions import Fraction

from ..search.calls import alphabeta, minimax
from ..search.result import Result, record_of
from ..trees.branching import parse_branching
from ..trees.build import build
from ..trees.limits import MAX_FILE_BYTES
from ..trees.reading.files import names_a_file, read_tree
from ..trees.reading.tables import decode
from ..trees.values import Value, as_written, is_finite, plain
from . import exporting

SUMMARY = "solve a tree"
EXAMPLES = """examples:
  minimax-viz solve "3 5 2 9"
  minimax-viz solve "3 12 8 2 4 6 14 5 2" --branching 3 --alphabeta --steps
  minimax-viz solve homework.csv --alphabeta --steps --out slides.pdf
  echo "[[3, 5], [2, [9, 1]]]" | minimax-viz solve - --root min --json
"""


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", nargs="+", help="text, a .txt, .json, .csv or .tsv file, or - for standard input")
    add("--branching", metavar="N", help="choices a turn for a flat list: 3, or a layer: 3,2,2")
    add("--root", metavar="PLAYER", help="who moves first: max (the default) or min")
    add("--layers", metavar="LIST", help="who moves at each depth, such as max,chance,min")
    add("--alphabeta", action="store_true", help="prune; the next two flags imply it")
    add("--no-prune-ties", action="store_true", help="cut only when alpha > beta")
    add("--right-to-left", action="store_true", help="search the last move first")
    add("--steps", action="store_true", help="narrate the search; a PDF gets a page a step")
    add("--json", action="store_true", help="print the answer as JSON")
    exporting.add_options(parser)


def run(args: argparse.Namespace) -> int:
    tree = _read(args)
    if args.alphabeta or args.no_prune_ties or args.right_to_left:
        result = alphabeta(
            tree, prune_ties=not args.no_prune_ties, right_to_left=args.right_to_left
        )
    else:
        result = minimax(tree)
    exporting.export(result, args)
    steps = [step.text for step in result.steps] if args.steps else []
    print(_as_json(result, steps) if args.json else _as_text(result, steps))
    return 0


def _read(args: argparse.Namespace) -> object:
    text = " ".join(args.tree).strip()
    shape = {
        "branching": parse_branching(args.branching or ""),
        "root": args.root,
        "layers": None if args.layers is None else args.layers.replace(",", " ").split(),
    }
    if text == "-":
        return build(decode(sys.stdin.buffer.read(MAX_FILE_BYTES + 1)), **shape)
    if names_a_file(text):
        return read_tree(text, **shape)
    return build(text, **shape)


def _as_text(result: Result, steps: list[str]) -> str:
    node, line = record_of(result).tree, []
    for move in result.best_path:
        node = node.children[move]
        line.append(f"{move} ({node.name})" if node.name else str(move))
    end = "a chance node" if node.children else f"leaf {node.leaves.start}"
    rows = {
        "value": plain(result.value),
        "best line": f"{', '.join(line)}, ending at {end}" if line else "none",
        "pruned leaves": ", ".join(map(str, result.pruned_leaves)) or "none",
        "search": f"{result.rules.algorithm}, {result.rules}; moves and leaves count from 0",
    }
    narration = [f"{index:>3}. {text}" for index, text in enumerate(steps)]
    return "\n".join([*narration, *(f"{key + ':':<15}{text}" for key, text in rows.items())])


def _as_json(result: Result, steps: list[str]) -> str:
    keys = ("best_move", "best_path", "visited_leaves", "pruned_leaves")
    answer = {"value": _json_number(result.value), **{key: getattr(result, key) for key in keys}}
    return json.dumps({**answer, "steps": steps} if steps else answer, allow_nan=False)


def _json_number(value: Value) -> float | str:
    """A number where JSON has one that is exact, and otherwise text: "inf", "-inf", "1/3"."""
    if not isinstance(value, Fraction):
        return value if is_finite(value) else plain(value)
    return (
        float(value) if abs(value) < 1e300 and as_written(float(value)) == value else plain(value)
    )
