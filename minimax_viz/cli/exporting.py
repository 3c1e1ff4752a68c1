"""The flags of `solve` that draw its answer."""

import argparse


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("pictures").add_argument
    add("--out", metavar="FILE", help="draw it in a .png, .svg, .pdf, .gif or .html file")


def export(answer: object, args: argparse.Namespace) -> None:
    if args.out is not None:
        from ..figures.save import save

        save(answer, args.out, steps=args.steps and args.out.lower().endswith(".pdf"))
