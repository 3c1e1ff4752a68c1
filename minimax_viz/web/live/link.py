"""What the solve page's address holds. A link is stored data: it opens the same in every release.

The keys are the flags of `minimax-viz solve`. Add new ones, and never change what one means.
"""

import re
import warnings
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, Self
from urllib.parse import parse_qsl, quote_plus

from ...errors import InputError, quote
from ...trees.as_python import python_line
from ...trees.branching import parse_branching
from ...trees.build import build
from ...trees.node import Node
from ...trees.values import plain

MAX_CHARACTERS, MAX_LEAVES, MAX_LAYERS = 30_000, 256, 20
_WHOLE_NUMBERS = re.compile("(?:(?:0|-?[1-9][0-9]{0,8})(?: |$)){2,}+")
_SWITCHES = {"": True, "1": True, "true": True, "0": False, "false": False}


@dataclass(frozen=True)
class Link:
    """Each value is as it was typed, and an empty one is left out of the address.

    >>> str(Link.read("#step=4&no-prune-ties&tree=3%205%202%209")[0])
    'tree=3+5+2+9&alphabeta&no-prune-ties&step=4'
    """

    tree: str = ""
    branching: str = ""
    root: str = ""
    layers: str = ""
    letters: bool = False
    alphabeta: bool = False
    no_prune_ties: bool = False
    right_to_left: bool = False
    depth: str = ""
    leaf_range: str = ""
    what_if: bool = False
    vary: str = ""
    given: str = ""
    hide_unread: bool = False
    show_code: bool = False
    shapes: str = ""
    no_numbers: bool = False
    quiz: bool = False
    step: str = ""  # left out, the search is shown finished

    @classmethod
    def read(cls, fragment: str) -> tuple[Self, list[str]]:
        """The link after a #, and any keys in it that this page doesn't know."""
        _check_length(fragment, 3 * MAX_CHARACTERS)  # A character is escaped as three.
        kinds = {field.name.replace("_", "-"): field.type for field in fields(cls)}
        given: dict[str, Any] = {}
        pairs = dict(parse_qsl(fragment.removeprefix("#"), keep_blank_values=True))
        for key in kinds.keys() & pairs.keys():
            value = _SWITCHES.get(pairs[key].lower()) if kinds[key] is bool else pairs[key]
            if value is None:
                raise InputError(f"{key} takes no value, but has {quote(pairs[key])}.")
            given[key.replace("-", "_")] = value
        link = cls(**given)
        prunes = link.alphabeta or link.no_prune_ties or link.right_to_left or bool(link.leaf_range)
        return replace(link, alphabeta=prunes), [key for key in pairs if key not in kinds]

    def __str__(self) -> str:
        pairs = ((name.replace("_", "-"), value) for name, value in vars(self).items() if value)
        return "&".join(
            key if value is True else f"{key}={quote_plus(value, ',/', errors='replace')}"
            for key, value in pairs
        )

    def read_tree(self, usual: str = "") -> tuple[Node, str]:
        """The tree, and any doubts about how its text was read. `usual` is as in `build`."""
        return _read_tree(self.tree, self.branching, self.root, self.layers, usual)

    def with_text(self, tree: str) -> Self:
        """The same rules on another text, without the keys that were about the old tree."""
        return replace(
            self, tree=tree, branching="", root="", layers="", depth="", vary="", given=""
        )

    def holding(self, tree: Node) -> Self:
        """The same rules on another tree, which is written as a person would if that is enough."""
        layers = sorted({(len(node.id), node.player) for node in tree.walk() if node.player})
        players = [player for _, player in layers]
        if (
            len(tree.leaves) < 2
            or len(players) != tree.height()
            or not all(map(_is_bare, tree.walk()))
        ):
            return self.with_text(python_line(tree))
        link = self.with_text("")
        if players == (["min", "max"] * len(players))[: len(players)]:
            link = replace(link, root="min")
        elif players != (["max", "min"] * len(players))[: len(players)]:
            link = replace(link, layers=",".join(players))
        choices = choices_of(tree)
        if choices is None:
            return replace(link, tree=_bracketed(tree))
        branching = ",".join(map(str, choices[:1] if len(set(choices)) == 1 else choices))
        leaves = " ".join(map(_bracketed, tree.leaf_nodes()))
        return replace(link, tree=leaves, branching="" if branching == "2" else branching)


def choices_of(tree: Node) -> list[int] | None:
    """The choices at each layer, or None if the tree is uneven."""
    choices = [len(node.children) for node in tree.path_to(tree.leaf(0).id)]
    is_even = all(len(node.children) == choices[len(node.id)] for node in tree.walk())
    return choices[:-1] if is_even else None


def items(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


def whole(typed: str, key: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", typed):
        raise InputError(f"{key} must be a whole number of 0 or more, not {quote(typed)}.")
    return int(typed)


def whole_numbers(typed: str) -> list[int]:
    """The leaves, if that is all the text holds. The reader is slow to import and to run."""
    return [*map(int, typed.split())] if _WHOLE_NUMBERS.fullmatch(typed) else []


def check_size(leaves: int, layers: int) -> None:
    for count, limit, what in ((leaves, MAX_LEAVES, "leaves"), (layers, MAX_LAYERS, "layers")):
        if count > limit:
            raise InputError(
                f"That tree has {count:,} {what}, and this page's limit is {limit}. Use a smaller "
                "tree, or solve it in a notebook."
            )


def _check_length(typed: str, limit: int) -> None:
    if len(typed) > limit:
        raise InputError(f"That is more than {limit:,} characters, which is this page's limit.")


@lru_cache(maxsize=8)
def _read_tree(typed: str, branching: str, root: str, layers: str, usual: str) -> tuple[Node, str]:
    _check_length(typed, MAX_CHARACTERS)
    shape = parse_branching(branching)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        tree = build(
            whole_numbers(typed) or typed,
            branching=shape,
            root=root or None,
            layers=items(layers) or None,
            usual=items(usual) or None,
        )
    check_size(len(tree.leaves), tree.height())
    return tree, " ".join(dict.fromkeys(str(warning.message) for warning in caught))


def _is_bare(node: Node) -> bool:
    """Whether numbers, brackets and a player for each layer say all that there is of this node."""
    has_more = node.name or node.move or node.board or node.estimated or node.estimate is not None
    if node.children:
        return not has_more and len({child.probability for child in node.children}) == 1
    return not (has_more or (node.unknown and not re.fullmatch("[A-Za-z][0-9]*", node.unknown)))


def _bracketed(node: Node) -> str:
    if node.children:
        return f"[{', '.join(map(_bracketed, node.children))}]"
    return f"?{node.unknown}" if node.unknown else plain(node.value)
