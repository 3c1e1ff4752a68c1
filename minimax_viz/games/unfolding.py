"""From a position to an ordinary tree, for drawing and exploring."""

from ..errors import InputError, whole_number
from ..trees.draft import Draft
from ..trees.graph import Graph, to_graph
from ..trees.growing import grow
from ..trees.limits import MAX_DEPTH, MAX_NODES
from .describing import caption_of, has_text, rows_of, shortened
from .position import Position, after, check_position, estimate_of, is_max, moves_of, outcome_of

PIECES = set("XO.| ")  # what the picture of a tree can show on a board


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
                moves=[caption_of(position, move) for move in moves],
            )
        drafts[position, ply] = draft
        return draft

    root = visit(position, 0)
    _describe(drafts)
    return to_graph(grow(root))


def _describe(drafts: dict[tuple[Position, int], Draft]) -> None:
    """Boards if every one of them can be drawn, and otherwise names."""
    boards = {position: rows_of(position) for position, _ in drafts}
    drawable = all(rows and set("".join(rows)) <= PIECES for rows in boards.values())
    for (position, _), draft in drafts.items():
        if drawable:
            draft.board = boards[position]
        else:
            text = str(position) if has_text(position) else "/".join(boards[position] or ())
            draft.name = shortened(text) or None
