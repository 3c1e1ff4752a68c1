"""Board: is each move played before it is searched, and taken back before the next is tried?"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice, pairwise
from typing import Any

from .. import source_facts
from ..board_copies import PLAIN, SMALLEST_BOARD, Cells, changes
from ..observe import CLOSE_CALLS, Call
from ..picked_move import flat
from ..run_reading import RunReading
from ..run_tree import SAMPLE, Run, move_to, walk
from ..turn_sources import mark
from .answers import Answer, Broken, CantTell, Shown, at_child


def board(reading: RunReading) -> Answer | None:
    run = reading.run
    if unplayed := _unplayed(reading):
        return unplayed
    if not run.has_board:
        return None
    if not (fault := min(_leaks(run), key=Broken.when, default=None)):
        seen = [call for call in run.parents if call.after is not None]
        below = [c for c in run.calls[:SAMPLE] if c.level and c.after is not None and move_to(c)]
        if len({call.after == call.before for call in below}) == 2:
            return CantTell("why some calls, but not all, wipe out the move that led to them")
        return Shown("the board is put back", seen) if seen else None
    if fault.call.end is None and not fault.child:
        return CantTell("whether the board is put back after an exception")
    is_meant = _may_be_played_on(run, fault) or (not fault.child and _callers_tidy_up(run))
    if _is_a_game_board(run, fault.call) and not is_meant:
        return fault
    return CantTell(f"whether the search that line {fault.line} calls should leave a list changed")


def _unplayed(reading: RunReading) -> Broken | CantTell | None:
    """One line gives every child the same arguments and its parent's board, in every call."""
    by_line = defaultdict[Hashable, list[Call]](list)
    for call in reading.run.parents[:SAMPLE]:
        if len(call.children) > 1 and len(call.before or ()) >= SMALLEST_BOARD:
            by_line[call.function, call.children[0].site].append(call)
    for calls in by_line.values():
        call, finder = calls[0], calls[0].function.board
        if not finder or not all(has_twins_only(reading, each) for each in calls):
            continue
        if call in reading.run.pickers and not source_facts.returns_a_move(call):
            continue  # It may repeat one search on purpose.
        # Another list or object may hold the moves, as when each player has a list of their own.
        others = {*call.function.names} - {finder.name, "self"}
        is_all_there_is = all(isinstance(call.args.get(name, ...), PLAIN) for name in others)
        is_alike = reading.bounds or all(len(set(reading.scores(each))) == 1 for each in calls)
        is_own = is_all_there_is and finder.scope is None and not finder.attribute
        if is_alike and (is_own or _is_played_on_below(call)):
            finding = "gives every child the board that it was given itself"
            return at_child(call, call.children[0], "move-not-played", finding)
        if is_alike or reading.run.has_board:
            return CantTell("the board, since the part that I can see is the same for some moves")
    return None


def has_twins_only(reading: RunReading, call: Call) -> bool:
    """Apart from the window, nothing that its children are given tells them apart."""
    last = call.children[-1]  # Late in a long run, its lists and objects are not kept.
    names = [n for n in last.function.names if n in last.args and n not in (reading.bounds or ())]
    seen = {(child.before, flat(*map(child.args.get, names))) for child in call.children}
    return len(seen) == 1 and call.children[0].before == call.before


def _is_played_on_below(call: Call) -> bool:
    """Both players' marks show on this board further down, and every child makes the same search.

    So the board is the whole position, even if it is a global or a field.
    """
    marks = {mark(below) for below in islice(walk(call), 1, SAMPLE) if below.children}
    searches = [[c.before for c in walk(child)] for child in call.children if child.end is not None]
    is_repeated = len(searches) > 1 and all(boards == searches[0] for boards in searches)
    return len(marks - {()}) == 2 and is_repeated


def _has(cells: Cells | None, changed: dict[int, Any]) -> bool:
    return bool(changed) and changed.items() <= dict(enumerate(cells or ())).items()


def _residue(call: Call) -> dict[int, Any]:
    """What it left on the board, apart from taking back its parent's move."""
    if call.after is call.before:
        return {}
    left, above = changes(call.before, call.after), call.parent if call.level else None
    return {i: x for i, x in left.items() if not (above and _has(above.before, {i: x}))}


def _leaks(run: Run) -> Iterator[Broken]:
    """Changes that a later move, or the root's caller, finds still on the board."""
    firsts = [[*move_to(call.children[0]).values()] for call in run.parents[:SAMPLE]]
    # With one mark, "take one stick" and then "take two" would look like moves that pile up.
    places = all(len(move) == 1 for move in firsts) and len({*map(tuple, firsts)}) > 1
    for call in run.parents:
        is_suspect = (places and call.start < CLOSE_CALLS) or _residue(call)
        for first, second in pairwise(call.children):
            if _has(second.before, left := _residue(first)):
                yield _left_changed(first, left)
            elif is_suspect and _piles_up(call, first, second):
                finding = "tries its next move with the last one still on the board"
                yield at_child(call, second, "move-not-undone", finding)
    yield from (_left_changed(root, _residue(root)) for root in run.roots if _spoils(run, root))


def _spoils(run: Run, root: Call) -> bool:
    """Does a change that it should have taken back reach the caller of `watch`?"""
    if not root.children or root.end is None or not _residue(root):
        return False
    return not _is_its_own_move(run, root) and not _has_a_copy(run, root)


def _piles_up(call: Call, first: Call, second: Call) -> bool:
    move = move_to(first)
    if len(call.before or ()) == 1:  # Only the height of a stack of moves is known.
        return first.before != second.before and call.after != call.before
    is_kept = _has(second.before, move) and len(move_to(second)) > len(move)
    return is_kept and (len(move) == 1 or _has(call.after, move))


def _has_a_copy(run: Run, root: Call) -> bool:
    """The call that was watched hands it a copy, and keeps its own board as it was."""
    caller = run.caller
    if not caller or caller.start == root.start or caller.before != caller.after:
        return False
    return len(caller.before or ()) == len(root.before or ())


def _is_its_own_move(run: Run, root: Call) -> bool:
    """A root may play the move that it picks, or one that it was told to play first."""
    left, children = changes(root.before, root.after), root.children
    if any(map(_plays_first, run.inner[:SAMPLE])):
        return len(left) == 1 or _has(children[0].before, left)
    if any(_has(root.after, _residue(child)) for child in children):
        return False
    is_one_move = len(left) == 1 or any(root.after == child.before for child in children)
    has_undone_the_rest = len(children) > 1 and not source_facts.leaves_early(root)
    finder = root.function.board
    plays_last = finder and finder.word in source_facts.changed_after_loop(root)
    return is_one_move and bool(has_undone_the_rest or plays_last or root.out is None)


def _plays_first(call: Call) -> bool:
    """In some programs a call is given a move and plays it, so all its children see that move."""
    moves = [move_to(child) for child in call.children[:2]]
    return len(moves) == 2 and moves[0] == moves[1] != {}


def _left_changed(call: Call, left: dict[int, Any]) -> Broken:
    """Blame the deepest call that left one of these changes."""
    for child in call.children:
        if (own := _residue(child)) and own.items() <= left.items():
            return _left_changed(child, own)
    finding = "returns with the board changed, but should leave it as it was"
    if not call.children:
        return Broken(call, "move-not-undone", finding, call.line, "returns from that call")
    does = "searches the move that is not taken back"
    return Broken(call, "move-not-undone", finding, call.children[-1].site, does)


def _is_a_game_board(run: Run, call: Call) -> bool:
    """Unlike a list of counts, it is put back, takes two marks, or is a grid called a board."""
    moves = [(c, move_to(c.children[0])) for c in run.parents[:SAMPLE]]
    marks = {x for _, move in moves for x in move.values()}
    emptied = {c.before[i] for c, move in moves if c.before for i in move}
    undoes = any(move and c.after == c.before for c, move in moves)
    has_two_marks = len(marks) <= 2 and not marks & emptied and marks != {True}
    size = len(call.before or ())
    finder = call.function.board
    is_named = bool(finder and finder.width and "board" in finder.word)
    is_big = size >= SMALLEST_BOARD and (undoes or has_two_marks or is_named)
    return is_big or (undoes and size == 1)


def _callers_tidy_up(run: Run) -> bool:
    """It may search a copy, and reset that before each move. Then two moves agree only rarely."""
    pairs = (pair for call in run.parents for pair in pairwise(call.children))
    found = [_finds(second, left) for first, second in pairs if (left := _residue(first))]
    is_rare = bool(found) and 2 * sum(found) <= len(found)
    return is_rare and all(not _residue(root) or _has_a_copy(run, root) for root in run.roots)


def _finds(call: Call, left: dict[int, Any]) -> bool:
    """Its board has these changes, and they are not just the move that led to it."""
    return _has(call.before, left) and move_to(call) != left


def _may_be_played_on(run: Run, fault: Broken) -> bool:
    """What looks like a picker may be playing a game through, or stopping at a move to keep."""
    call = fault.call
    if call not in run.pickers:
        return False
    if not fault.child:
        return True
    marks = {x for child in call.children[:2] for x in move_to(child).values()}
    return len(marks) > 1 < len(call.before or ()) and not source_facts.returns_a_move(call)
