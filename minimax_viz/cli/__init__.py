"""The minimax-viz command. Each part imports what it needs, so that `solve` starts quickly."""

import argparse
import io
import os
import re
import sys
import warnings
from collections.abc import Sequence

from ..errors import InputError, Setting
from . import lab, solve, worksheet

COMMANDS = {"lab": lab, "solve": solve, "worksheet": worksheet}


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
        print(f"minimax-viz: {error.worded(_with_flag)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _with_flag(setting: Setting) -> str:
    """Where a message says how to mend a call, add how to mend the command."""
    return f"{setting} (here: --{setting.name.replace('_', '-')} {setting.typed})"


def _parser() -> argparse.ArgumentParser:
    style = argparse.RawDescriptionHelpFormatter
    first_examples = "".join(part.EXAMPLES.splitlines(True)[1] for part in COMMANDS.values())
    parser = argparse.ArgumentParser(
        prog="minimax-viz",
        description="Learn and teach minimax and alpha-beta.",
        epilog=f"examples:\n{first_examples}",
        formatter_class=style,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, part in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=part.SUMMARY,
            description=part.SUMMARY,
            epilog=part.EXAMPLES,
            formatter_class=style,
        )
        part.add_options(command)
        command.set_defaults(run=part.run)
    return parser
