"""From a position to an ordinary tree, for drawing and exploring."""

from ..errors import InputError, whole_number
from ..trees.draft import Draft
from ..trees.graph import Graph, to_graph
from ..trees.growing import grow
from ..trees.limits import MAX_DEPTH, MAX_NODES
from .connect_four import ConnectFour
from .nim import Nim
from .position import Position, after, check_position, estimate_of, is_max, moves_of, outcome_of
from .tic_tac_toe import TicTacToe


def unfold(position: Position, depth: int) -> Graph:
    """The game tree, `depth` plies deep. A leaf's value is its `outcome()`, or else `estimate()`.

    >>> import minimax_viz as mv
    >>> tree = unfold(mv.TicTacToe("XOX/OOX/.X."), 2)
    >>> mv.leaves(tree), tree.edges[(), (1,)]["move"]
    ([1, 0], '8')
    """
    check_position(position)
    depth = whole_number(depth, "depth", 0)
    # A position that is met again is drafted once, so a tree that is too big is refused early.
    drafts: dict[tuple[Position, int], Draft] = {}
    count = 0

    def visit(position: Position, ply: int) -> Draft:
        nonlocal count
        known = drafts.get((position, ply))
        count += known.size if known else 1
        if count > MAX_NODES or ply > MAX_DEPTH:
            raise InputError(
                f"At depth {depth} this game's tree is past the limit of {MAX_NODES:,} nodes or "
                f"{MAX_DEPTH} layers. Use a smaller depth, or mv.solve, which builds no tree."
            )
        if known:
            return known
        outcome = outcome_of(position)
        if outcome is not None:
            draft = Draft(value=outcome)
        elif ply == depth:
            draft = Draft(value=estimate_of(position), estimated=True)
        else:
            moves = moves_of(position)
            draft = Draft(
                [visit(after(position, move), ply + 1) for move in moves],
                player="max" if is_max(position) else "min",
                moves=[caption(position, move) for move in moves],
            )
        drafts[position, ply] = draft
        return draft

    root = visit(position, 0)
    for (seen, _), draft in drafts.items():
        if isinstance(seen, TicTacToe | Nim | ConnectFour):
            draft.board = seen._rows()
        elif has_text(seen):
            draft.name = shortened(str(seen)) or None
    return to_graph(grow(root))


def has_text(position: Position) -> bool:
    return type(position).__str__ is not object.__str__


def caption(position: Position, move: object) -> str:
    """A move in a few characters."""
    match position, move:
        case Nim(), (pile, sticks):
            return f"{sticks} from {pile}"
    return shortened(str(move))


def shortened(text: str) -> str:
    line = "/".join(text.strip().splitlines())
    return line if len(line) <= 24 else line[:23] + "…"
