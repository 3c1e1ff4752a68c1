"""The outcome of a check, as text, as a picture and as a truth value."""

import dis
import sys
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from types import FrameType
from typing import TYPE_CHECKING

from ..search.result import Result
from ..trees.graph import Graph, to_graph
from ..trees.node import Node, NodeId

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Sketch:
    """What to draw: a search or an unsolved tree, with a ring where things went wrong."""

    subject: Result | Node
    title: str
    nodes: Collection[NodeId] = ()
    caption: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `check` found. It is true if the function passed, and `print` gives the whole story.

    >>> import minimax_viz as mv
    >>> def minimax(node, is_max):
    ...     return node if isinstance(node, int) else max(minimax(c, not is_max) for c in node)
    >>> report = mv.check(minimax)
    >>> report.passed, report.mistake, mv.leaves(report.tree)
    (False, 'both-maximize', [0, 1])
    """

    passed: bool
    mistake: str | None
    _summary: str
    _details: tuple[str, ...] = ()
    _root: Node | None = None
    _sketch: Sketch | None = None

    @property
    def tree(self) -> Graph | None:
        """The smallest tree found on which the function fails, or None if it passed."""
        return None if self._root is None else to_graph(self._root)

    @property
    def picture(self) -> "Figure | None":
        """That tree, with a ring where the function went wrong."""
        if (sketch := self._sketch) is None:
            return None
        from ..figures.draw import flagged  # Only now is Matplotlib worth waiting for.

        return flagged(
            sketch.subject, title=sketch.title, nodes=sketch.nodes, caption=sketch.caption
        )

    def __bool__(self) -> bool:
        if not self.passed and _in_bare_assert(sys._getframe().f_back):
            raise AssertionError(str(self))
        return self.passed

    def __str__(self) -> str:
        return "\n".join([self._summary, *self._details])

    def __repr__(self) -> str:
        return f"<{' '.join(self._summary.split())}>"

    def _ipython_display_(self) -> None:
        # Two outputs, since a notebook shows only the richest form of one.
        display = sys.modules["IPython.display"].display
        display({"text/plain": str(self)}, raw=True)
        if (picture := self.picture) is not None:
            display(picture)


def _in_bare_assert(caller: FrameType | None) -> bool:
    """Is the caller running `assert report`? Outside pytest, that would fail without a word."""
    if caller is None:
        return False
    ahead = (i.opname for i in dis.get_instructions(caller.f_code) if i.offset >= caller.f_lasti)
    steps = islice((name for name in ahead if name not in ("TO_BOOL", "EXTENDED_ARG")), 3)
    return " ".join(steps).replace("_FORWARD", "") == (
        "POP_JUMP_IF_TRUE LOAD_ASSERTION_ERROR RAISE_VARARGS"
    )
