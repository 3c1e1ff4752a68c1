"""Match the move that a root returns, stores or plays with one of the children that it tried."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, permutations, product
from typing import Any, NamedTuple

from .board_copies import PLAIN, changes, fields
from .observe import Call
from .run_reading import RunReading
from .run_tree import SAMPLE, is_number
from .source_facts import changed_after_loop, kept_moves, returned, returns_a_move
from .source_text import names_in, source

Option = Sequence[tuple[Any, tuple[Any, ...]]]  # parts of an answer, each with its place in it
Label = tuple[object, ...]  # a move, flattened so that (1, 2) and [1, 2] are the same
MAX_VARIABLES = 12  # Pairs of variables are tried as labels, so their number is limited.


class Pick(NamedTuple):
    children: list[int]  # the places of the children that the move may stand for
    is_sure: bool = False  # The code or the board shows it. Else the move only looks like theirs.
    is_list: bool = False  # It gives all of those moves, and not one of them.


def pick_of(reading: RunReading, root: Call) -> Pick | None:
    """None if this root gives no move."""
    if root.end is None or not root.children:
        return None
    played = [i for i, child in enumerate(root.children) if child.before == root.after]
    if len(played) == 1 and changes(root.before, root.after):
        return Pick(played, is_sure=not returns_a_move(root))
    if root in reading.run.pickers:
        parts = [] if type(root.out) is list else [(x, (k,)) for k, x in (root.parts or {}).items()]
        return _match(root, root, [[(root.out, ())], *pairwise(parts), *zip(parts)])
    if parts := [(x, (key,)) for key, x in _beside_the_score(reading, root).items()]:
        return _match(root, root, [parts, *zip(parts)])
    caller = reading.run.caller
    if caller and caller is not root and [root] == reading.run.roots and caller.end is not None:
        # The search may store its move, for a function round it to return.
        found = _match(root, caller, [[(caller.out, ())]])
        return found if found.is_sure else None
    return None


def _beside_the_score(reading: RunReading, root: Call) -> dict[Any, Any]:
    """The other parts of what it returns, less any that count the calls or hold their nodes."""
    calls = [call for call in reading.run.inner[:SAMPLE] if call.parts] or [root]

    def is_a_count(key: object) -> bool:
        families = [(call, *call.children) for call in calls]
        rows: list[Any] = [[(c.parts or {}).get(key) for c in family] for family in families]
        if not all(is_number(x) for row in rows for x in row):
            return False
        is_move = any(kept_moves(root, x, key) for x in returned(root))
        return not is_move and all(row[0] >= max(row[1:]) >= 0 for row in rows)

    if any(root.out is x for x in root.args.values()):  # It returns the node that it was given.
        return {}
    return {k: x for k, x in (root.parts or {}).items() if k != reading.slot and not is_a_count(k)}


def flat(*things: object) -> Label:
    """Objects count by their identity, since comparing them would run the learner's code."""
    found: list[object] = []
    for thing in things:
        if isinstance(thing, tuple | list) and len(thing) < 20:
            found += flat(*thing)
        else:
            found.append(thing if isinstance(thing, PLAIN) else id(thing))
    return tuple(found)


def _match(root: Call, giver: Call, options: list[Option]) -> Pick:
    """Find the move in what `giver` returned: by the code if that can be done, or else by sight."""
    for option, expr in product(options, returned(giver)):
        if labels := _labels_in_the_code(root, expr, option):
            answer = [x for x, _ in option]
            if (found := _find(labels, answer)).children or {*flat(answer)} <= {None, -1}:
                return found._replace(is_sure=True)
    if (found := _by_sight(options, _labels_that_are_objects(root))).children:
        return found._replace(is_sure=not found.is_list)
    likely, places = _likely_labels(root), [flat(i) for i in range(len(root.children))]
    if (found := _by_sight(options, [labels for labels in likely if labels != places])).children:
        return found
    counted = _by_sight(options, [places] if places in likely else [])
    looked_up = _by_sight(options, _looked_up_labels(root))
    if counted.children and looked_up.children:  # A 2 may be i or moves[i], so both must be best.
        return Pick(list(dict.fromkeys(counted.children + looked_up.children)))
    return counted if counted.children else looked_up


def _by_sight(options: list[Option], labellings: list[list[Label]]) -> Pick:
    pairs = product(options, labellings)
    likely = [_find(labels, [x for x, _ in option]) for option, labels in pairs]
    return min(likely, key=lambda pick: (not pick.children, pick.is_list), default=Pick([]))


def _labels_in_the_code(root: Call, expr: ast.expr, option: Option) -> list[Label]:
    """Each child's move, if these parts of `expr` are plain copies of the loop's variables."""
    if names_in(expr) & changed_after_loop(root):  # as by `move = moves[move]`
        return []
    kept = [kept_moves(root, expr, *keys) for _, keys in option]
    if type(option[0][0]) is list and not all(kept):  # A line of play starts with the move.
        kept = [kept_moves(root, expr, *option[0][1], 0)]
    moves = [move for origins in kept for move in origins]
    distinct = {ast.unparse(move): move for move in moves}.values()
    try:
        labels = [flat(*(_held(c, move) for move in distinct)) for c in root.children]
    except LookupError:
        return []
    return labels if all(kept) and _tell_apart(labels, root) else []


def _tell_apart(labels: list[Label], root: Call) -> bool:
    """Children share a label only if a second line searches that move again, with one result."""
    seen = {(label, child.site) for label, child in zip(labels, root.children, strict=True)}
    results = {(x, c.before, flat(c.out)) for x, c in zip(labels, root.children, strict=True)}
    return len(seen) == len(labels) and len(results) == len(set(labels))


def _held(child: Call, move: ast.expr) -> object:
    """What a variable of the loop, or what it leads to, was as this child was called."""
    match move:
        case ast.Name(name):
            return (child.context or {}).get(name)
        case ast.Attribute(whole, name):
            return fields(_held(child, whole))[name]
        case ast.Constant(value):
            return value
        case ast.Subscript(whole, index):
            items, at = _held(child, whole), _held(child, index)
            if isinstance(items, tuple | list) and type(at) is int:
                return items[at]
    raise LookupError


def _likely_labels(root: Call) -> list[list[Label]]:
    """Each variable, or pair of them, that has another value at every child."""
    text, contexts = source(root.function), [child.context or {} for child in root.children]
    loose = [name for name in contexts[-1] if name in text.move_names or name not in text.assigned]
    columns = [[flat(context.get(name)) for context in contexts] for name in loose]
    columns += [[label[:1] for label in column] for column in columns]  # as in (move, position)
    columns = [c for c in columns if len(set(c)) > 1 or len(c) == 1][:MAX_VARIABLES]
    columns += [[x + y for x, y in zip(*pair, strict=True)] for pair in permutations(columns, 2)]
    return [labels for labels in columns if _tell_apart(labels, root)]


def _labels_that_are_objects(root: Call) -> list[list[Label]]:
    """What its loop makes afresh for each move. Unlike a number, that can't match by chance."""
    ahead = source(root.function).ahead_in_loop(root.children[0].site)
    made = [s for s in ahead if isinstance(s, ast.Assign) and isinstance(s.value, ast.Call)]
    names = [t.id for s in made for t in s.targets if isinstance(t, ast.Name)]
    columns = [[(child.context or {}).get(name) for child in root.children] for name in names]
    columns = [c for c in columns if not any(isinstance(x, (*PLAIN, tuple, list)) for x in c)]
    return [labels for c in columns if _tell_apart(labels := [*map(flat, c)], root)]


def _looked_up_labels(root: Call) -> list[list[Label]]:
    """Each `moves[i]` or `node.move` in its code, where its loop sets `i` or `node`."""
    text, columns = source(root.function), []
    for item in text.of(ast.Subscript | ast.Attribute):
        key = item.slice if isinstance(item, ast.Subscript) else item.value
        if isinstance(item.ctx, ast.Load) and text.is_move(key):
            with suppress(LookupError):
                columns.append([flat(_held(child, item)) for child in root.children])
    return [labels for labels in columns if _tell_apart(labels, root)]


def _find(labels: list[Label], answer: list[Any]) -> Pick:
    """The answer may be one move, a list of equally good moves, or a line of play."""
    if flat(answer) in labels:
        return Pick([labels.index(flat(answer))])
    moves = [flat(move) for move in answer[0]] if type(answer[0]) in (list, tuple) else []
    if len(answer) == 1 and moves and moves[0] in labels:
        return Pick([labels.index(move) for move in moves if move in labels], is_list=True)
    return Pick([])
