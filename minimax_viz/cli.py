"""The minimax-viz command. Each part imports what it needs, so that `solve` starts quickly."""

import argparse
import io
import json
import os
import re
import sys
import warnings
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from . import tutorial
from .errors import InputError, whole_number
from .search.result import Result
from .search.walk import alphabeta, minimax
from .trees.branching import parse_branching
from .trees.build import build
from .trees.files import read_tree
from .trees.limits import MAX_FILE_BYTES
from .trees.tables import decode
from .trees.values import Value, as_written, is_finite, plain

_SOLVE = """examples:
  minimax-viz solve "3 5 2 9"
  minimax-viz solve "3 12 8 2 4 6 14 5 2" --branching 3 --alphabeta --steps
  minimax-viz solve homework.csv --alphabeta --steps --out slides.pdf
  echo "[[3, 5], [2, [9, 1]]]" | minimax-viz solve - --root min --json
"""
_WORKSHEET = """examples:
  minimax-viz worksheet roster.csv --seed week5 --out week5
  minimax-viz worksheet --count 30 --seed quiz --deep-cutoff --paper letter --out quiz
"""
_LAB = """examples:
  minimax-viz lab
  minimax-viz lab my-course --copy-only
"""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["solve"]:
        # After a space, argparse doesn't take a tree such as "-3,5" for a flag.
        words = [f" {w}" if re.match(r"(?i)-(\.?\d|inf|∞|math\.|float)", w) else w for w in words]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # On Windows, a pipe can't otherwise carry α.
    args = _parser().parse_args(words)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda text, *_, **__: print(f"warning: {text}", file=sys.stderr)
            status: int = args.run(args)
        sys.stdout.flush()
    except InputError as error:
        print(f"minimax-viz: {_as_flags(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _as_flags(message: str) -> str:
    """Where a message says how to mend a call, add how to mend the command."""

    def with_flag(match: re.Match[str]) -> str:
        return f"{match[0]} (here: --branching {re.sub('[() ]', '', match[1])})"

    message = re.sub(r'(?<=pass )root="(min|max)"', r"\g<0> (here: --root \1)", message)
    return re.sub(r"(?<=pass )branching=(\d+|\([\d, ]+\))", with_flag, message)


def _parser() -> argparse.ArgumentParser:
    style = argparse.RawDescriptionHelpFormatter
    first_examples = "".join(text.splitlines(True)[1] for text in (_LAB, _SOLVE, _WORKSHEET))
    parser = argparse.ArgumentParser(
        prog="minimax-viz",
        description="Learn and teach minimax and alpha-beta.",
        epilog=f"examples:\n{first_examples}",
        formatter_class=style,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary, examples, add_options, run in (
        ("lab", "copy the tutorial to a folder, and open it", _LAB, _lab_options, _lab),
        ("solve", "solve a tree", _SOLVE, _solve_options, _solve),
        ("worksheet", "make a class's worksheets", _WORKSHEET, _worksheet_options, _worksheet),
    ):
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=examples, formatter_class=style
        )
        add_options(command)
        command.set_defaults(run=run)
    return parser


def _lab_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", type=Path, default="minimax-tutorial", help="default: %(default)s")
    add("--copy-only", action="store_true", help="don't start JupyterLab")


def _lab(args: argparse.Namespace) -> int:
    copied, total = len(tutorial.copy_notebooks(args.folder)), len(tutorial.notebooks())
    if copied:
        print(f"Copied {copied} of {total} notebooks to {args.folder}.")
    if copied < total:
        print(f"The notebooks already in {args.folder} are left as they are.")
    return 0 if args.copy_only else tutorial.open_in_lab(args.folder)


def _solve_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", nargs="+", help="text, a .txt, .json, .csv or .tsv file, or - for standard input")
    add("--branching", metavar="N", help="choices a turn for a flat list: 3, or a layer: 3,2,2")
    add("--root", metavar="PLAYER", help="who moves first: max (the default) or min")
    add("--layers", metavar="LIST", help="who moves at each depth, such as max,chance,min")
    add("--alphabeta", action="store_true", help="prune; the next two flags imply it")
    add("--no-prune-ties", action="store_true", help="cut only when alpha > beta")
    add("--right-to-left", action="store_true", help="search the last move first")
    add("--steps", action="store_true", help="narrate the search; a PDF gets a page a step")
    add("--out", metavar="FILE", help="draw it in a .png, .svg, .pdf, .gif or .html file")
    add("--json", action="store_true", help="print the answer as JSON")


def _solve(args: argparse.Namespace) -> int:
    tree = _read(args)
    if args.alphabeta or args.no_prune_ties or args.right_to_left:
        result = alphabeta(
            tree, prune_ties=not args.no_prune_ties, right_to_left=args.right_to_left
        )
    else:
        result = minimax(tree)
    if args.out is not None:
        from .figures.save import save

        save(result, args.out, steps=args.steps and args.out.lower().endswith(".pdf"))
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
    named_like_a_file = re.fullmatch(r"[^\[\]{}=\n]*\.(?!inf)[A-Za-z]{2,7}", text)
    if named_like_a_file or os.path.exists(text):
        return read_tree(text, **shape)
    return build(text, **shape)


def _as_text(result: Result, steps: list[str]) -> str:
    node, line = result._root, []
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


def _worksheet_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("roster", nargs="?", help="a .csv, .tsv or .txt list of students")
    add("--count", type=int, metavar="N", help="N unnamed sheets, in place of a roster")
    add("--seed", required=True, help="any text; the same seed gives the same trees")
    add("--out", required=True, type=Path, metavar="FOLDER", help="for the PDFs and key.csv")
    add("--depth", type=int, help="default: 3, or 4 with --deep-cutoff")
    add("--branching", type=int, help="default: 3, or 2 at a depth of 4 or more")
    add("--pruned", type=int, help="pruned leaves in each tree; default: half of the most possible")
    add("--deep-cutoff", action="store_true", help="include a cut on a bound from above the parent")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    add("--title", default="Alpha-beta pruning", help="the heading of each page")
    add("--force", action="store_true", help="replace files that exist")


def _worksheet(args: argparse.Namespace) -> int:
    from .teaching.exercises import shape_of
    from .teaching.roster import MAX_ROWS, Student, read_roster
    from .teaching.worksheets import FILES, Assignment, write_worksheets

    if (args.roster is None) == (args.count is None):
        raise InputError("Give either a roster file, or --count for unnamed sheets.")
    if args.roster is None:
        students = [Student("", None)] * whole_number(args.count, "--count", 1, MAX_ROWS)
    else:
        students = read_roster(args.roster)
    tall = args.deep_cutoff or (args.depth or 3) > 3
    branching = (2 if tall else 3) if args.branching is None else args.branching
    shape = shape_of(args.depth, branching, args.deep_cutoff)
    task = Assignment(args.seed, shape, args.pruned, args.title, args.paper)
    write_worksheets(students, task, args.out, force=args.force)
    count = f"{len(students)} student{'s' * (len(students) > 1)}"
    print(f"Wrote {', '.join(FILES)} to {args.out}, for {count}.")
    if (first := students[0]).name:  # One look shows whether the right columns were taken.
        print(f"The first is {first.name}, with {f'id {first.id}' if first.id else 'no id'}.")
    return 0
