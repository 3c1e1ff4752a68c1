"""Move: is the move that the root gives a best one?"""

import ast

from .. import source_facts
from ..observe import Call
from ..picked_move import Pick, flat, pick_of
from ..run_reading import HUGE, RunReading
from ..run_tree import walk
from ..source_facts import leaves_early
from ..turn_sources import MAX, MIN
from .answers import Answer, Broken, CantTell, Shown, say, worst
from .board_claim import has_twins_only

UNKNOWN = CantTell("whether the move that it picks is a best one")


def move(reading: RunReading) -> Answer | None:
    run = reading.run
    if run.caller is None:
        return None
    deep = [root for root in run.roots if any(child.children for child in root.children)]
    picks = {root: pick for root in deep or run.roots if (pick := pick_of(reading, root))}
    if slip := worst([_judge(reading, root, pick) for root, pick in picks.items()]):
        return slip
    if len(run.roots) > 1 and not _passes_on_the_last(run.caller, run.roots):
        return CantTell(f"how {run.caller.function.name} chooses among its several searches")
    return Shown("the move that it picks is a best one", [*picks]) if picks else None


def _passes_on_the_last(caller: Call, roots: list[Call]) -> bool:
    done = [root for root in roots if root.end is not None]
    if not done or caller.end is None or caller.out is None:
        return caller.end is None
    answers = {flat(x) for x in (done[-1].out, *(done[-1].parts or {}).values())}
    return any(flat(x) in answers for x in (caller.out, *(caller.parts or {}).values()))


def _judge(reading: RunReading, root: Call, pick: Pick) -> Broken | CantTell | None:
    aim, scores = reading.aim(root), reading.scores(root)
    if not aim or None in scores:
        return UNKNOWN
    best, is_sure = aim * max(aim * x for x in scores), pick.is_sure and _can_blame(reading, root)
    if not pick.children and len(set(scores)) == 1:
        return UNKNOWN  # Any move would do, but this may be none. One who must lose may give up.
    line = _line_of_play(root, pick)
    is_ranking = len(pick.children) == len(scores)  # It lists every move, with the best first.
    chosen = pick.children[:1] if is_ranking or line is not None else pick.children
    for i in chosen if chosen else (None,):
        if i is None or abs(scores[i] - best) > reading.slack:
            got = "no move" if i is None else f"a move worth {say(scores[i])}"
            mistake, finding = "wrong-move", f"picks {got}, but should pick one worth {say(best)}"
        elif _is_a_bound(reading, root, i):
            mistake = "tied-bound-move"
            finding = f"picks a move that was cut off, whose {say(best)} is only a bound"
        else:
            continue
        return Broken(root, mistake, finding, root.line, "ends that call") if is_sure else UNKNOWN
    if is_ranking and line is None and any(scores[i] != best for i in pick.children):
        return CantTell("whether it should list moves that are not the best")
    return CantTell("the line of play after its first move") if line is False else None


def _line_of_play(root: Call, pick: Pick) -> bool | None:
    """Is the list its move followed by that child's list? None if it is no line of play."""
    lists = {k: x for k, x in (root.parts or {}).items() if isinstance(x, list | tuple)}
    if not pick.is_list or not lists:
        return None
    key, moves = next(iter(lists.items()))
    tails = [flat((child.parts or {}).get(key)) == flat(moves[1:]) for child in root.children]
    return tails[pick.children[0]] if any(tails) else None


def _can_blame(reading: RunReading, root: Call) -> bool:
    """Not if it weighs the scores in a way of its own, or if its aim was only assumed."""
    run = reading.run
    if reading.slack or source_facts.adds_to_scores(root, ast.Add | ast.Sub | ast.Div):
        return False
    if root not in run.pickers:
        return reading.fit(root, reading.aim(root) or MAX) == "right"
    # Its loop may be over depths, and not over moves.
    has_rounds = sum(r.start == root.start for r in run.roots) > 1 or has_twins_only(reading, root)
    return bool(reading.evident) and not has_rounds and len({c.site for c in root.children}) == 1


def _is_a_bound(reading: RunReading, root: Call, i: int) -> bool:
    """Child i ties with an earlier child only because a call was cut off on reaching that value."""
    child, scores = root.children[i], reading.scores(root)
    window = reading.window(child, root)
    if not window or scores[i] not in scores[:i] or window[reading.aim(root) == MIN] != scores[i]:
        return False
    if len(set(scores)) == 1 and (reading.aim(root) or 0) * scores[i] <= -HUGE:
        return False  # Every move loses, and nothing is worse than that.
    if leaves_early(root.children[scores.index(scores[i])]):
        return False  # The earlier child stopped at this value too, so it is a win for them.
    cut = ((c, reading.window(c)) for c in walk(child) if leaves_early(c))
    reached = (own[reading.aim(c) == MAX] for c, own in cut if own and reading.value(c) in own)
    return abs(scores[i]) in map(abs, reached)
