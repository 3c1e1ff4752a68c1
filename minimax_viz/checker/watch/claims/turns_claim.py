"""Turns: does the move pass from player to player? An extra turn is no fault, but is unchecked."""

from collections import Counter

from ..best_reading import changes_signs, start_aim
from ..observe import TURN_WORDS, Call
from ..picked_move import pick_of
from ..run_reading import MANY, RunReading
from ..run_tree import SAMPLE, is_number, move_to
from ..source_facts import loops
from ..source_text import callee, holds, names_in, source
from ..turn_sources import DEPTH, FUNCTION, MAX, MIN, always_changes, mark, switches, variable
from .answers import Answer, Broken, CantTell, Shown, at_child

Edge = tuple[Call, Call]  # a call, and a child that goes on to make a move of its own


def turns(reading: RunReading) -> Answer | None:
    run = reading.run
    edges = [(call, child) for call in run.parents for child in call.children if child.children]
    if not edges:
        return None
    marks = {call: mark(call) for edge in edges[:SAMPLE] for call in edge}
    marked = edges[:SAMPLE] if all(marks.values()) else []
    fault = _stuck(reading) or _same_mark(reading, marked) or _sign_on_an_extra_turn(reading)
    marks_alternate = bool(marked) and all(marks[a] != marks[b] for a, b in marked)
    if fault := fault or _picker_moves_twice(reading, marks_alternate):
        return fault
    if marked and set(marks.values()) in ({("X",)}, {("O",)}):
        return CantTell("whether both players should put down the same mark")
    gap = _gap(reading, edges, marks_alternate)
    return CantTell(gap) if gap else Shown("the players take turns", [child for _, child in edges])


def _gap(reading: RunReading, edges: list[Edge], marks_alternate: bool) -> str | None:
    """What is left open when no turn is wrong."""
    run, player = reading.run, reading.players.get
    inner = [(call, child) for call, child in edges if call not in run.pickers]
    repeats = sum(player(call) == player(child) for call, child in inner)
    if 0 < repeats < len(inner):
        return "whether the rules allow the extra turns that some players take"
    if repeats or (
        reading.turn is DEPTH and inner and not marks_alternate and not _is_seen(reading)
    ):
        return "whether the players take turns, since nothing shows the second one moving"
    if not marks_alternate and not all(_opposes(reading, picker) for picker in run.pickers):
        return "whether the search is told that the opponent moves after the first move"
    maximizers = {player(child) for _, child in edges[:SAMPLE] if reading.aim(child) == MAX}
    if reading.turn.flag and not reading.is_negamax and len(maximizers) > 1:
        return "whether more than one player should take the largest value"
    return None


def _is_seen(reading: RunReading) -> bool:
    """With no flag or branch to give the turn, only the values can show that it changes."""
    if not reading.is_negamax:
        return len(reading.evident) == 2 and not reading.shared_aim
    first = reading.run.inner[0]
    signs = [variable(first, name) for name in first.function.names if TURN_WORDS.search(name)]
    return reading.shows_negation and not {1, -1} & set(signs)  # Such a sign should have changed.


def _stuck(reading: RunReading) -> Broken | None:
    """A player never hands the turn over, and the code shows that it never could."""
    flag, player, early = reading.turn.flag, reading.turn.player, reading.run.inner[:SAMPLE]
    fields = {name for name in early[0].args if "." in name}
    if flag not in fields and any(len({variable(c, name) for c in early}) > 1 for name in fields):
        return None  # The position keeps the turn, and this flag may only say who MAX is.
    for who in dict.fromkeys(map(player, early)):
        edges = [(c, child) for c in early if player(c) == who for child in c.children]
        again = [(call, child) for call, child in edges if child.children]
        keeps = all(player(child) == who for _, child in (edges if flag else again))
        is_one_line = len({child.site for _, child in edges}) == 1
        if again and keeps and is_one_line and _has_no_choice(reading, again[0][0]):
            finding = "gives the next move to the same player, as it always does"
            return at_child(*again[0], "turn-not-flipped", finding)
    return None


def _has_no_choice(reading: RunReading, call: Call) -> bool:
    """Its loop has one recursive call, and the turn that this passes can't depend on the move."""
    function, flag, text = call.function, reading.turn.flag, source(call.function)
    if reading.turn is FUNCTION:  # as when max_value calls itself, and never min_value
        return len(text.sites) == 1
    sites = [s for s in text.sites if all(holds(loop, s.lineno) for loop in loops(call)[:1])]
    sites = [s for s in sites if callee(s) in text.leads_back]  # A helper may recurse as well.
    if len(sites) != 1 or flag not in switches(function) or flag in text.assigned:
        return False
    names = [name for name in function.names if name not in ("self", "cls")]
    given = dict(zip(names, sites[0].args, strict=False))
    given |= {keyword.arg: keyword.value for keyword in sites[0].keywords if keyword.arg}
    used = names_in(given[flag]) if flag in given else set()
    return used & {*function.code.co_varnames, *function.code.co_cellvars} <= {flag, "self"}


def _same_mark(reading: RunReading, marked: list[Edge]) -> Broken | None:
    """In a game of two marks, one of them is played twice in a row at every chance."""
    pickers = reading.run.pickers
    inner = [edge for edge in marked if edge[0] not in pickers]
    for edges in (inner, [edge for edge in marked if edge[0] in pickers]):
        same = [(call, child) for call, child in edges if mark(call) == mark(child)]
        if same and (len(same) < len(edges) or not _has_two_marks(marked, len(same))):
            return None  # These may be extra turns, or both players may use one mark.
        if same:
            call, child = same[0]
            if edges is inner and reading.turn.player(call) != reading.turn.player(child):
                finding = f"plays {mark(call)[0]!r}, and so does the other player, one call down"
                return at_child(call, child, "same-mark", finding)
            finding = f"plays {mark(call)[0]!r}, and then has the same player move again"
            return at_child(call, child, "turn-not-flipped", finding)
    return None


def _has_two_marks(marked: list[Edge], repeats: int) -> bool:
    """Two are played, or the board starts with about as many of a second as of the first."""
    played = {mark(call)[0] for edge in marked for call in edge}
    board = marked[0][0].before or ()
    moves = ((call, child) for call in {call for call, _ in marked} for child in call.children)
    covered = [[(call.before or ())[i] for i in move_to(child)] for call, child in moves]
    free = {cell for cells in covered for cell in cells}
    if max(map(len, covered)) > 1:
        # As in Othello, each move must fill one empty cell, and turn a rival's pieces over.
        # There, a few repeats may all be forced passes.
        fills_one = any(all(cells.count(blank) == 1 for cells in covered) for blank in free)
        return fills_one and repeats >= MANY and len({*board}) == 3 == len(free | played)
    counts = Counter(cell for cell in board if cell not in free)
    rivals = [count for cell, count in counts.items() if cell not in played]
    is_even = len(rivals) == 1 and abs(rivals[0] - counts[next(iter(played))]) <= 1
    return not played & free and (len(played) == 2 or is_even)


def _sign_on_an_extra_turn(reading: RunReading) -> Broken | None:
    """In negamax a score is negated at every call, even where the flag says that no turn passed."""
    if not reading.is_negamax or reading.turn is not DEPTH:
        return None
    early = reading.run.inner[:SAMPLE]
    edges = [(call, child) for call in early for child in call.children]
    for name in filter(TURN_WORDS.search, early[0].args):
        same = [(c, child) for c, child in edges if variable(c, name) == variable(child, name)]
        if len({variable(child, name) for _, child in edges}) == 2 and len(same) < len(edges):
            for call, child in same:
                value = reading.value(call)
                if child.children and value and value == -(reading.value(child) or 0):
                    finding = f"negates the score of a child in which {name} has not changed"
                    return at_child(call, child, "sign-flipped-on-extra-turn", finding)
    return None


def _picker_moves_twice(reading: RunReading, marks_alternate: bool) -> Broken | None:
    """The picker's starting value or its move shows that it wants what the calls below want."""
    if reading.is_negamax or not always_changes(reading.turn, reading.run.inner[:SAMPLE]):
        return None
    for picker in (root for root in reading.run.roots if root in reading.run.pickers):
        below = [child for child in picker.children if child.children]
        started = start_aim(reading, picker) if _keeps_signs(reading, picker) else None
        due = reading.aim(picker)
        aim = started or (None if marks_alternate else _end_taken(reading, picker))
        if below and aim and due == -aim and reading.turn.player(below[0]) in reading.evident:
            end = "largest" if aim == MAX else "smallest"
            finding = f"looks for the {end} value, and so does the call that it makes"
            # With no starting value to agree with it, its max or min may be the slip instead.
            return at_child(picker, below[0], "turn-not-flipped" if started else None, finding)
    return None


def _keeps_signs(reading: RunReading, picker: Call) -> bool:
    """Was it seen to hold a score as it came? A helper may turn each to the picker's side."""
    for value, following in zip(reading.scores(picker), picker.children[1:], strict=False):
        own = [x for name, x in (following.context or {}).items() if name not in picker.args]
        held = [
            y for x in own for y in (x[:2] if type(x) in (list, tuple) else [x]) if is_number(y)
        ]
        if value and value in held:
            return -value not in held
    return False


def _end_taken(reading: RunReading, picker: Call) -> int | None:
    """MAX if its move has the largest of several scores, and its code takes `max` of them."""
    scores, pick, text = reading.scores(picker), pick_of(reading, picker), source(picker.function)
    if not pick or not pick.children or None in scores or len(set(scores)) < 2:
        return None
    if changes_signs(picker) or len({child.site for child in picker.children}) > 1:
        return None
    if not pick.is_sure and (is_number(picker.out) or isinstance(picker.out, tuple | list)):
        return None  # Numbers may match the wrong child, as when moves are counted from 1.
    taken = {scores[i] for i in pick.children}
    ends = {"max": (MAX, max(scores)), "min": (MIN, min(scores))}
    return next(
        (aim for name, (aim, end) in ends.items() if taken == {end} and text.ranks(name)), None
    )


def _opposes(reading: RunReading, picker: Call) -> bool:
    """Was the picker seen to want the opposite of the calls below it?"""
    aim, scores = reading.aim(picker), reading.scores(picker)
    if picker.end is None or None in scores or not any(c.children for c in picker.children):
        return True  # It handed over no turn that counted.
    if not aim or len(picker.children) == 1 or start_aim(reading, picker) == aim:
        return bool(aim)
    if source(picker.function).ends == {"max" if aim == MAX else "min"}:
        return True
    pick = pick_of(reading, picker)
    taken = [aim * scores[i] for i in pick.children] if pick else []
    return bool(taken) and taken[0] > min(aim * x for x in scores)
