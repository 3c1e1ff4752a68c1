"""minimax-viz lab"""

import argparse
from pathlib import Path

from .. import tutorial

SUMMARY = "copy the tutorial to a folder, and open it"
EXAMPLES = """examples:
  minimax-viz lab
  minimax-viz lab my-course --copy-only
"""


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", type=Path, default="minimax-tutorial", help="default: %(default)s")
    add("--copy-only", action="store_true", help="don't start JupyterLab")


def run(args: argparse.Namespace) -> int:
    copied, total = len(tutorial.copy_notebooks(args.folder)), len(tutorial.notebooks())
    if copied:
        print(f"Copied {copied} of {total} notebooks to {args.folder}.")
    if copied < total:
        print(f"The notebooks already in {args.folder} are left as they are.")
    return 0 if args.copy_only else tutorial.open_in_lab(args.folder)
