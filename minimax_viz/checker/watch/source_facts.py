"""What its function's text says about one call: its loops, its exits, its moves and its start."""

import ast
from collections.abc import Collection
from typing import Any

from .observe import Call
from .source_text import Loop, holds, names_in, source


def loops(call: Call) -> list[Loop]:
    """The loops in which it calls its last child, outermost first."""
    return source(call.function).loops(call.children[-1].site) if call.children else []


def leaves_early(call: Call) -> bool:
    """Did it return without going round its loop again after its last child?"""
    if not call.highest_line or call.end is None or not (around := loops(call)):
        return False
    return call.highest_line > around[-1].lineno and call.children[-1].end is not None


def returned(call: Call) -> list[ast.expr]:
    """The expression that it returned, or both arms of an `a if test else b`."""
    found = [node.value for node in source(call.function).of(ast.Return, call.line) if node.value]
    return [arm for x in found for arm in ([x.body, x.orelse] if type(x) is ast.IfExp else [x])]


def kept_moves(call: Call, expr: ast.expr, *keys: object) -> list[ast.expr]:
    """The moves that its loop stores in `expr`. Empty if anything else may be stored there."""
    text, around = source(call.function), loops(call)
    if not around:
        return []
    others = [
        n for n in text.all_loops if n not in around and any(holds(n, s.lineno) for s in text.sites)
    ]
    found = [
        origin
        for origin in text.origins(expr, *keys)
        if around[0].lineno <= origin.lineno <= max(call.line, around[0].end_lineno or 0)
        and not any(holds(n, origin.lineno) and not holds(around[0], n.lineno) for n in others)
        and (names_in(origin) and not text.number(origin))
    ]
    return found if all(map(text.is_move, found)) else []


def changed_after_loop(call: Call) -> set[str]:
    """The variables that are set, or have an item set, both in its loop and after it."""
    if not (around := loops(call)):
        return set()
    end, inside, later = around[0].end_lineno or 0, set[str](), set[str]()
    for node in source(call.function).of(ast.Name | ast.Subscript):
        if isinstance(node.ctx, ast.Store) and around[0].lineno <= node.lineno <= call.line:
            target = node.value if isinstance(node, ast.Subscript) else node
            (later if node.lineno > end else inside).update(names_in(target))
    return inside & later


def returns_a_move(call: Call) -> bool:
    return any(kept_moves(call, expr) for expr in returned(call))


def adds_to_scores(call: Call, kinds: Any = ast.Add | ast.Sub) -> bool:
    """Does it add something to what a child returns, such as the points that the move wins?"""
    text, around = source(call.function), loops(call)
    for node in text.of(ast.BinOp | ast.AugAssign):
        is_near = not around or holds(around[0], node.lineno) or node.lineno == call.line
        if is_near and isinstance(node.op, kinds) and text.holds_a_score(node):
            return True
    return False


def _exits(call: Call) -> list[list[ast.If]]:
    """For each way out of its innermost loop, the tests that come after the call and guard it."""
    text, site = source(call.function), call.children[-1].site
    exits = [n for n in text.of(ast.Break | ast.Return) if n.lineno >= site]
    exits = [n for n in exits if text.loops(n.lineno)[-1:] == loops(call)[-1:]]
    tests = [text.of(ast.If | ast.Try, n.lineno) for n in exits]
    return [[t for t in row if t.lineno >= site or not holds(t, site)] for row in tests]


def always_exits(call: Call) -> bool:
    """Does a break or a return follow the call with no test, as when it is indented too far?"""
    skips = [n for n in source(call.function).of(ast.Continue) if n.lineno > call.children[-1].site]
    return [] in _exits(call) and not skips


def exits_on_scores(call: Call, bounds: Collection[str]) -> bool:
    """Do the tests that leave its loop compare only scores and bounds, and no clock or constant?"""
    text = source(call.function)
    tests = [getattr(guard, "test", None) for guards in _exits(call) for guard in guards]
    if not tests or not all(isinstance(test, ast.Compare) for test in tests):
        return False
    sides = [side for test in tests if test for side in (test.left, *test.comparators)]
    return all(text.is_score(side) or ast.unparse(side) in bounds for side in sides)


def start_of(call: Call, slot: object, picks: bool = False) -> tuple[float, int] | None:
    """The constant that its best score starts from, and the line that sets it."""
    text, around, context = source(call.function), loops(call), call.children[0].context
    if not around or context is None:
        return None
    if picks:  # It returns no score, so take any variable that gets one and isn't passed down.
        names = [ast.Name(n, ast.Load()) for n in names_in(around[0]) - names_in(*text.sites)]
        origins = [o for name in names if text.is_score(name) for o in text.origins(name)]
    else:
        keys = () if slot is None else (slot,)
        origins = [origin for expr in returned(call) for origin in text.origins(expr, *keys)]
    own = [x for name, x in context.items() if name not in call.args]
    held = [y for x in own for y in (x[:4] if type(x) in (list, tuple) else [x])]
    held = [x for x in held if isinstance(x, int | float)]
    ahead = sorted((o for o in origins if o.lineno < around[0].lineno), key=lambda o: o.lineno)
    searched = [site.lineno for site in text.sites if site.lineno < around[0].lineno]
    ahead = [o for o in ahead if o.lineno > max(searched, default=0)] or ahead
    found = {x: origin.lineno for origin in ahead for x in text.number(origin) if x in held}
    return found.popitem() if len(found) == 1 else None
