"""How big an input may be. Past a limit it is refused before anything is built."""

from ..errors import InputError

MAX_NODES = 200_000
MAX_DEPTH = 200
MAX_DIGITS = 1_000
MAX_FILE_BYTES = 5_000_000
MAX_PICTURE_LEAVES = 1_024
MAX_WHAT_IF_LEAVES = 1_024
MAX_WHAT_IF_STEPS = 100_000  # in all of its searches together
MAX_EXPORT_STEPS = 1_000


def check_nodes(count: int) -> None:
    if count > MAX_NODES:
        raise InputError(
            f"This tree has more than {MAX_NODES:,} nodes, which is the limit. Use a smaller "
            "tree, or mv.layer_values, which solves a flat array of millions of leaves."
        )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(
            f"This tree is more than {MAX_DEPTH} layers deep, which is the limit. "
            "Use a shallower tree."
        )


def check_bytes(count: int) -> None:
    if count > MAX_FILE_BYTES:
        raise InputError(
            f"This input is larger than {MAX_FILE_BYTES // 10**6} MB, which is the limit. "
            "Check that it is the right one, and remove what isn't needed."
        )
