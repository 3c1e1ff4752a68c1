"""One function's text, and where its values come from. Without the text, nothing is found."""

import ast
import dis
import linecache
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from types import CodeType
from typing import Any

from .observe import Routine

Loop = ast.For | ast.While
ANY = ...  # in place of an index, for any item of a container
CHOOSERS = ("max", "min", "choice")  # unless the learner's own search has such a name


@lru_cache(maxsize=8)
def _definitions(text: str) -> dict[ast.FunctionDef, set[str | None]]:
    """A file's functions, each with the names of those that it calls."""
    try:
        found = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef)]
    except (SyntaxError, ValueError):
        return {}
    return {definition: set(map(callee, _own_nodes(definition))) for definition in found}


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
            yield from _own_nodes(child)


def _defines(definition: ast.FunctionDef, code: CodeType) -> bool:
    """Is this the text of that code? Not if an edit since it was run has moved its lines."""
    first = min([definition.lineno, *(node.lineno for node in definition.decorator_list)])
    if (definition.name, first) != (code.co_name, code.co_firstlineno):
        return False
    written = {(n.id, n.lineno) for n in ast.walk(definition) if isinstance(n, ast.Name)}
    loads = (step for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    used = {(step.argval, step.positions and step.positions.lineno) for step in loads}
    return not {name for name, _ in used - written} & {name for name, _ in written}


def names_in(*trees: ast.AST) -> set[str]:
    """The variables and attributes that are mentioned."""
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes} - {""}


def callee(node: ast.AST) -> str | None:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", None)


def _filled(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """The variables that get an item or a field, such as a move's score, each with the line."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.Subscript(ast.Name(name), _, ast.Store())
                | ast.Attribute(ast.Name(name), _, ast.Store())
                | ast.Attribute(ast.Name(name), "append" | "extend" | "insert" | "update")
            ):
                yield name, node.lineno


_written = lru_cache(maxsize=1000)(ast.unparse)


def holds(node: Any, line: int) -> bool:
    return bool(node.lineno <= line <= node.end_lineno)


class Source:
    """One function's text."""

    def __init__(self, function: Routine) -> None:
        code, self.function = function.code, function
        linecache.checkcache(code.co_filename)  # The file may have been mended and run again.
        self.file = _definitions("".join(linecache.getlines(code.co_filename, function.globals)))
        own = next((definition for definition in self.file if _defines(definition, code)), None)
        self.nodes: list[Any] = list(_own_nodes(own)) if own else []
        self.words = names_in(*self.of(ast.Name | ast.Attribute))
        self.ends = self.words & {"max", "min"}  # those that it names
        searches = {f.name for f in function.callees if f.searches} | self.leads_back
        self.sites: list[ast.Call] = [node for node in self.nodes if callee(node) in searches]
        self.all_loops: list[Loop] = self.of(Loop)
        self.assigned = defaultdict[str, list[ast.expr]](list)  # by the text of each target
        for node in self.nodes:
            self._note_assignment(node)

    @cached_property
    def leads_back(self) -> set[str]:
        """The functions of its file that call it, directly or not, whether or not they ran."""
        found, new = set[str](), {self.function.name}
        while new:
            new = {d.name for d, called in self.file.items() if called & new} - found
            found |= new
        return found

    def of(self, kind: Any, line: int | None = None) -> list[Any]:
        """The nodes of this kind, or those of them that hold a line, outermost first."""
        return [n for n in self.nodes if isinstance(n, kind) and (not line or holds(n, line))]

    def loops(self, line: int) -> list[Loop]:
        return [n for n in self.all_loops if holds(n, line) and n.body[0].lineno <= line]

    def ahead_in_loop(self, line: int) -> list[ast.stmt]:
        """The statements of the innermost loop round this line that end before it."""
        return [
            s for loop in self.loops(line)[-1:] for s in loop.body if (s.end_lineno or 0) < line
        ]

    def _note_assignment(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self._assign(target, value)
            case ast.AugAssign(target, op, value):
                self._assign(target, ast.copy_location(ast.BinOp(target, op, value), node))
            case ast.For(target, items) | ast.comprehension(target, items):
                self._assign(target, ast.Subscript(items, ast.Constant(ANY), ast.Load()))
            case ast.Call(ast.Attribute(target, "append" | "add"), [value]):
                self._assign(target, ast.List([value], ast.Load()))

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if not isinstance(target, ast.Tuple | ast.List):
            self.assigned[ast.unparse(target)].append(value)
        for i, part in enumerate(getattr(target, "elts", ())):
            self._assign(part, ast.Subscript(value, ast.Constant(i), ast.Load()))

    @cached_property
    def move_names(self) -> set[str]:
        """The variables that a loop sets for each move, before it searches that move."""
        found = set[str]()
        for site in (s for s in self.sites if not self._follows_a_search(s)):
            around = self.of(ast.ListComp | ast.DictComp | ast.GeneratorExp, site.lineno)
            found |= names_in(*(part.target for each in around for part in each.generators))
            for loop in self.loops(site.lineno):
                stores = [n for n in ast.walk(loop) if isinstance(n, ast.Name)]
                stores = [n for n in stores if isinstance(n.ctx, ast.Store)]
                begins = self.of(ast.stmt, site.lineno)[-1].lineno
                later = {n.id for n in stores if n.lineno >= begins}
                # A record that is made for each move, and then given its score, is no move.
                records = {name for name, line in _filled(loop) if line >= begins}
                later |= records - names_in(getattr(loop, "target", ast.Pass()))
                counted = names_in(loop.test) if isinstance(loop, ast.While) else set()
                found |= {n.id for n in stores if n.id not in later or n.id in counted}
        return found

    def _follows_a_search(self, site: ast.Call) -> bool:
        """An earlier statement of its loop has searched the move, so the score is known by now."""
        earlier = self.ahead_in_loop(site.lineno)
        return any(holds(statement, s.lineno) for statement in earlier for s in self.sites)

    def origins(self, expr: ast.expr, *keys: object) -> list[ast.expr]:
        """The expressions that `expr`, or its item at `keys`, may have been copied from."""
        found, seen, todo = [], set(), [(expr, keys)]
        while todo:
            expr, keys = step = todo.pop()
            if step not in seen and len(keys) < 5:
                seen.add(step)
                earlier = self._copied_from(expr, keys)
                if earlier is None and keys and type(keys[0]) is int and self.is_move(expr):
                    item = ast.Subscript(expr, ast.Constant(keys[0]), ast.Load())
                    expr = ast.copy_location(item, expr)  # Its parts may be kept in any order.
                found += [expr] if earlier is None else []
                todo += reversed(earlier or [])
        return found

    def _copied_from(self, expr: ast.expr, keys: Any) -> list[tuple[ast.expr, Any]] | None:
        is_target = isinstance(expr, ast.Name | ast.Attribute | ast.Subscript)
        text = _written(expr) if is_target else ""
        if text in self.move_names:
            return None
        if keys and (slot := f"{text}[{keys[0]!r}]") in self.assigned:
            return [(value, keys[1:]) for value in self.assigned[slot]]
        if text in self.assigned:
            return [(value, keys) for value in self.assigned[text]]
        match expr:
            case ast.IfExp(_, body, orelse):
                return [(body, keys), (orelse, keys)]
            case ast.Subscript(value, index):
                return [(value, (index.value if isinstance(index, ast.Constant) else ANY, *keys))]
            case ast.Tuple(items) | ast.List(items):
                one = items[keys[0] :][:1] if keys and type(keys[0]) is int else []
                return [(item, keys[1:]) for item in one or items]
            case ast.BinOp(ast.List() as head, ast.Add(), _) if keys == (0,):
                return [(head, keys)]
            case ast.Dict(names, values) if keys and keys[0] is not ANY and names:
                pairs = zip(names, values, strict=True)
                return [(v, keys[1:]) for k, v in pairs if getattr(k, "value", None) == keys[0]]
            case ast.ListComp(item) | ast.GeneratorExp(item):
                return [(item, keys[1:])]
            case ast.Call(_, args) if callee(expr) in CHOOSERS and expr not in self.sites:
                return [(arg, keys if len(args) > 1 else (ANY, *keys)) for arg in args]
        return None

    def is_score(self, expr: ast.expr) -> bool:
        """May it be made from what a child returned?"""
        origins = self.origins(expr.value if isinstance(expr, ast.Attribute) else expr)
        return any(node in self.sites for origin in origins for node in ast.walk(origin))

    def holds_a_score(self, tree: ast.AST) -> bool:
        return any(self.is_score(part) for part in ast.walk(tree) if isinstance(part, ast.expr))

    @cached_property
    def score_tables(self) -> set[str]:
        """The lists and dicts in which it stores a score, as in `table[key] = best`."""
        stores = [n for n in self.of(ast.Assign) if self.holds_a_score(n.value)]
        filled = [t.value for n in stores for t in n.targets if isinstance(t, ast.Subscript)]
        return {getattr(x, "id", None) or getattr(x, "attr", "") for x in filled}

    def ranks(self, end: str) -> bool:
        """Does it take the "max", or the "min", of a list or dict that holds its scores?"""
        calls = [n for n in self.of(ast.Call) if callee(n) == end and len(n.args) == 1]
        return any(
            self.holds_a_score(n.args[0]) or names_in(n.args[0]) & self.score_tables for n in calls
        )

    def is_move(self, expr: ast.expr) -> bool:
        """Is it made of nothing but the loop's own variables?"""
        names = names_in(expr)
        return bool(names) and names <= self.move_names

    @cached_property
    def negates(self) -> bool:
        """Is a child's score turned round, as in negamax?"""
        passed = {node for site in self.sites for node in ast.walk(site)} - set(self.sites)
        for node in (n for n in self.of(ast.UnaryOp | ast.BinOp) if n not in passed):
            match node:
                case (
                    ast.UnaryOp(ast.USub() | ast.Not(), x)
                    | ast.BinOp(ast.Constant() | ast.UnaryOp(), ast.Sub() | ast.Mult(), x)
                    | ast.BinOp(x, ast.Mult(), ast.UnaryOp())
                ) if self.is_score(x) and not re.match(r"0\.\d", ast.unparse(node)):
                    return True
        return False

    def number(self, expr: ast.expr) -> list[float]:
        """What a constant such as `-math.inf` is. With a sign in a variable, it may be either."""
        if any(node in self.sites for node in ast.walk(expr)):
            return []  # It only passes an infinity down.
        text = ast.unparse(expr)
        sign, word = -1 if text.count("-") % 2 else 1, text.lstrip("+-")
        if isinstance(known := self.function.globals.get(word), int | float):
            return [sign * known]
        if re.search(r"\binf(ty|inity)?\b", word, re.I):
            return [math.inf, -math.inf] if "*" in word else [sign * math.inf]
        if word == "sys.maxsize":
            return [sign * sys.maxsize]
        if power := re.fullmatch(r"(\d+) \*\* (\d\d?)", word):
            return [sign * int(power[1]) ** int(power[2])]
        return [sign * float(word)] if re.fullmatch(r"[\d.]+(e\+\d+)?", word) else []


def source(function: Routine) -> Source:
    if function.text is None:
        function.text = Source(function)
    found: Source = function.text
    return found
