"""Work out from its parameter names how a function wants to be called."""

import inspect
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from inspect import Parameter
from itertools import product
from types import CodeType
from typing import Any

from ..errors import InputError, quote
from .cases import Case, Family, Tree

Function = Callable[..., Any]

# Each pattern must match a whole name, in lower case and without its underscores.
_SPELLINGS = {
    "alpha": "alpha|alfa|α",
    "beta": "beta|β",
    "target": "(target|max|tree|total|final|leaf|last)(depth|level|height|ply|d)"
    "|(depth)?limit|height|h|target",
    "depth": "(cur+|current|remaining)?(depth|level|ply|plies)(left|remaining)?|d|remaining",
    "index": "(node|cur+|current|leaf)?(idx|index|ind)|i",
    "is_max": "(bool|is)?max(imi[sz](e|er|ing))?s?(player)?(turn|node|tomove)?|mx|(is)?(my|ai)turn",
    "is_min": "(bool|is)?min(imi[sz](e|er|ing))?s?(player)?(turn|node|tomove)?",
    "sign": "colou?r|sign",
    "player": "(cur+|current)?(player|turn)|side|who|mover|tomove",
    "branching": "n|b|k|branch(ing|es)?(factor)?|(n|num)?(choices|branches)|(n|num)children"
    "|width|arity",
    "leaves": "arr(ay)?|(leaf)?(scores|values|vals)|leaves|leafs|leafnodes|lst|nums|numbers|xs",
    "node": "(cur+|current|game|sub|root)?(node|tree|state|position|board)|root|pos",
}
# What MAX and MIN may be called, for each kind of turn parameter.
_PLAYERS: dict[str, list[tuple[object, object]]] = {
    "is_max": [(True, False)],
    "is_min": [(False, True)],
    "sign": [(1, -1)],
    "player": [(True, False), ("max", "min"), ("MAX", "MIN"), ("X", "O"), (1, -1), (0, 1), (1, 2)],
}
# Other words for MAX and for MIN. A pair is tried if the function itself mentions both.
_LABELS = (
    r"max\w*|x|ai|computer|cpu|bot|me|white|a|p(layer)?[ _]?1",
    r"min\w*|o|human|opp(onent)?|enemy|player|user|you|black|b|p(layer)?[ _]?2",
)


@dataclass(frozen=True)
class Form:
    """One reading of a signature. Where the names leave a doubt, there are several."""

    parameters: Sequence[Parameter]
    roles: Mapping[str, str]  # role: parameter name
    layout: str  # "flat", "nested", or "full" for nested lists with every leaf at one depth
    counts: str | None  # the depth counts "up" or "down"; None leaves it to its default
    players: tuple[object, object] | None
    for_mover: bool  # the value is for whoever moves first, as in negamax, and not for MAX
    container: Callable[[Any], object]

    @property
    def family(self) -> Family:
        binary = self.layout == "flat" and "branching" not in self.roles
        branchings = None if self.layout == "nested" else (2,) if binary else (2, 3, 4)
        return Family(branchings, self.players is not None)

    @property
    def has_window(self) -> bool:
        return "alpha" in self.roles and "beta" in self.roles

    def arguments(
        self, case: Case, leaves: Sequence[object], window: tuple[int, int] | None = None
    ) -> tuple[list[object], dict[str, object]]:
        """Fresh arguments for one call, since the function may change what it is given."""
        flat = self.layout == "flat"
        given = {
            "tree": self.container(leaves) if flat else self._nest(case.tree, iter(leaves)),
            "index": 0,
            "target": case.depth,
            "branching": case.branching,
        }
        if self.counts:
            given["depth"] = 0 if self.counts == "up" else case.depth
        if self.players:
            given["turn"] = self.players[not case.max_first]
        required = {p.name for p in self.parameters if p.default is p.empty}
        for role, bound in zip(("alpha", "beta"), window or (-math.inf, math.inf), strict=True):
            if window or self.roles.get(role) in required:  # A default is part of the answer.
                given[role] = bound
        named = {name: given[role] for role, name in self.roles.items() if role in given}
        positional = []
        for p in self.parameters:
            if p.kind is p.KEYWORD_ONLY or (p.name not in named and p.kind != p.POSITIONAL_ONLY):
                break
            positional.append(named.pop(p.name, p.default))
        return positional, named

    def _nest(self, tree: Tree, leaves: Iterator[object]) -> object:
        if isinstance(tree, int):
            return next(leaves)
        return self.container([self._nest(child, leaves) for child in tree])

    def call_text(self, name: str, case: Case) -> str:
        positional, named = self.arguments(case, case.leaves)
        parts = [*map(repr, positional), *(f"{key}={value!r}" for key, value in named.items())]
        return f"{name}(" + re.sub(r"(-?inf)\b", r'float("\1")', ", ".join(parts)) + ")"

    def assumptions(self) -> list[str]:
        """What was taken for granted that the names didn't say."""
        notes = []
        if self.counts and "target" not in self.roles:
            way = "up from 0" if self.counts == "up" else "down to 0"
            notes.append(f"I took {self.roles['depth']} to count {way}.")
        if self.players and not isinstance(self.players[0], bool):
            turn, (first, second) = self.roles["turn"], self.players
            notes.append(f"I took {turn} to be {first!r} for MAX and {second!r} for MIN.")
        if self.for_mover:
            notes.append("I took the value to be for the player who moves, as in negamax.")
        if self.layout == "full":
            notes.append("I tried only full trees, with every leaf at the same depth.")
        return notes

    def doubts(self) -> list[str]:
        """Guesses about the call that may be the real cause of a failure that has no name."""
        notes = []
        if self.roles.get("branching") == "n":
            notes.append("I took n to be the number of choices at each turn.")
        if self.container is tuple:
            notes.append("I passed tuples in place of lists, since the function is cached.")
        turn = self.roles.get("turn", "")
        if self.players == (True, False) and _role(turn) == "player":
            notes.append(f"I took {turn} to be True for MAX and False for MIN.")
        return notes


def readings(function: Function) -> list[Form]:
    """The ways in which `function` might want to be called, likeliest first."""
    parameters = _parameters(function)
    roles = _roles(parameters)
    defaults = {p.name: p.default for p in parameters if p.default is not p.empty}
    layouts = _layouts(roles)
    players: Sequence[tuple[object, object] | None] = [None]
    if kind := next((kind for kind in _PLAYERS if kind in roles), None):
        roles["turn"] = roles.pop(kind)
        turn = next(p for p in parameters if p.name == roles["turn"])
        players = _player_pairs(function, turn) if kind == "player" else _PLAYERS[kind]
    tree = roles.pop("leaves", None) or roles.pop("node", None)
    roles = {role: name for role, name in roles.items() if role not in ("node", *_PLAYERS)}
    known = {tree, *roles.values()}
    if tree is None or any(p.name not in known and p.name not in defaults for p in parameters):
        raise _signature_error(function, parameters, {**roles, "tree": tree} if tree else roles)
    roles["tree"] = tree
    counts: list[str | None] = [None] if roles.get("depth") in (None, *defaults) else []
    if "depth" in roles and "target" in roles:
        counts = ["up"]
    elif "depth" in roles and defaults.get(roles["depth"]) != 0:  # From 0 it can only count up.
        counts += ["up", "down"]
    container = tuple if hasattr(function, "cache_info") else list  # A cache can't hash a list.
    return [
        Form(parameters, roles, layout, count, pair, for_mover, container)
        for layout, count, pair in product(layouts, counts, players or [None])
        for for_mover in ((False, True) if pair else (False,))
    ]


def _player_pairs(function: Function, turn: Parameter) -> list[tuple[object, object]]:
    """What a parameter such as `player` might be for MAX and for MIN."""
    if turn.annotation in (bool, "bool"):
        return [(True, False)]
    words = sorted({*_words(function), *([turn.default] if isinstance(turn.default, str) else [])})
    sides = [[w for w in words if re.fullmatch(label, w.lower())] for label in _LABELS]
    pairs = list(dict.fromkeys([*product(sides[0][:2], sides[1][:2]), *_PLAYERS["player"]]))
    if turn.default is turn.empty or turn.default is None:
        return pairs
    return [pair for pair in pairs if repr(turn.default) in map(repr, pair)]


def _words(function: Function) -> Iterator[str]:
    """The strings that a function mentions, itself or through a global such as `AI = "ai"`."""
    function = inspect.unwrap(function)
    things: list[object] = [getattr(function, "__code__", None)]
    while things:
        thing = things.pop()
        if isinstance(thing, str):
            yield thing
        elif isinstance(thing, CodeType):
            named = map(function.__globals__.get, thing.co_names)
            things += [*thing.co_consts, *(word for word in named if isinstance(word, str))]
        elif isinstance(thing, tuple | frozenset):
            things += thing


def name_of(function: Function) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "f"


def _parameters(function: Function) -> list[Parameter]:
    if not callable(function):
        raise InputError(
            f"mv.check takes a function, not {quote(function)}. Give its name without calling it, "
            "as in mv.check(minimax)."
        )
    try:
        every = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Some built-in functions have no signature.
        return []
    named = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if every and not named and inspect.isfunction(function):
        # A decorator without functools.wraps hides the names, but holds on to the function.
        held = inspect.getclosurevars(function).nonlocals.values()
        inner = [thing for thing in held if inspect.isfunction(thing) and thing is not function]
        if len(inner) == 1:
            return _parameters(inner[0])
    return named


def _role(name: str) -> str | None:
    word = name.lower().replace("_", "")
    return next((role for role, pattern in _SPELLINGS.items() if re.fullmatch(pattern, word)), None)


def _roles(parameters: Sequence[Parameter]) -> dict[str, str]:
    names = [p.name for p in parameters]
    required = [p.name for p in parameters if p.default is p.empty]
    roles = {"alpha": "a", "beta": "b"} if {"a", "b"} <= set(names[1:]) else {}
    # Plain `depth` comes last, so that beside `level` or `curr_depth` it can be the target.
    for name in sorted(names, key=lambda name: (name == "depth", name not in required)):
        if (role := _role(name)) and name not in roles.values():
            roles.setdefault("target" if role == "depth" and role in roles else role, name)
    if "leaves" in roles and "node" in roles:
        if roles["leaves"] not in required and "index" not in roles:
            del roles["leaves"]  # Something optional beside the tree, such as a log.
        elif "index" not in roles:
            roles["index"] = roles.pop("node")
    elif len(required) == 1 and not {"leaves", "node"} & set(roles):
        roles = {role: name for role, name in roles.items() if name != required[0]}
        roles["node"] = required[0]
    return roles


def _layouts(roles: Mapping[str, str]) -> list[str]:
    if "index" in roles:
        return ["flat"] if "leaves" in roles else ["flat", "nested"]
    nested = [] if "branching" in roles else ["nested"]
    if {"depth", "target", "branching"} & set(roles):
        nested.append("full")
    return ["flat", *nested] if "leaves" in roles else nested


def _signature_error(
    function: Function, parameters: Sequence[Parameter], roles: Mapping[str, str]
) -> InputError:
    name = name_of(function)
    needed = [p for p in parameters if p.default is p.empty]
    unknown = [p.name for p in needed if p.name not in roles.values()]
    usual = {"tree": "node", "turn": "is_max"}
    if "index" in roles or len(needed) > 4:
        usual = {"depth": "curr_depth", "index": "idx", "target": "target_depth"}
        usual |= {"turn": "is_max", "tree": "arr"}
    spare = [word for role, word in usual.items() if role not in roles]
    # With too few places for what is missing, the tree matters most.
    spare = sorted(spare, key=lambda word: len(spare) > len(unknown) and word != usual["tree"])
    guesses = dict(zip(unknown, [*spare, *["..."] * len(unknown)], strict=False))
    passed = [guesses.get(p.name, p.name) for p in needed] or spare
    ours = [word for word in passed if word != "..."]
    for at, p in enumerate(needed):
        passed[at] = f"{p.name}={passed[at]}" if p.kind is p.KEYWORD_ONLY else passed[at]
    signature = f"{name}({', '.join(p.name for p in parameters)})"
    if needed and not unknown:
        return InputError(
            f"{signature} has no parameter for the tree, so I can't try it on others. "
            f"Add one called {usual['tree']}, in place of any global variable."
        )
    return InputError(
        f"I can't tell what to pass for {', '.join(unknown) or 'the tree'} in {signature}. "
        "Use names such as (node, is_max) or (curr_depth, idx, target_depth, is_max, arr), "
        "or adapt it with a lambda like this one, with each argument in its right place: "
        f"mv.check(lambda {', '.join(ours)}: {name}({', '.join(passed)}))"
    )
