"""What a link comes to: a search to step through, the cases of an unknown, or a reason for none."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from ...errors import InputError
from ...figures import search_views
from ...figures.film import Film, film_of
from ...figures.listings import why_no_listing
from ...practice.typed_answers import read_value
from ...questions.what_if import WhatIf, what_if, what_if_record_of
from ...search.ranged import clean_range
from ...search.record import Record, Rules
from ...search.result import Result
from ...search.searches import down_to, record_for
from ...search.sentences import capital, describe
from ...trees.build import build
from ...trees.node import Node
from ...trees.unknown import UnknownLeafError
from ...trees.values import for_user
from .link import Link, items, whole


@dataclass(frozen=True)
class Outcome:
    tree: Node
    rules: Rules
    film: Film  # It has no steps if the tree can't be solved as it stands.
    why: Callable[[Node], str]  # a leaf was read or skipped
    record: Record | None = None  # of the search, if there is just one
    cases: WhatIf | None = None
    remark: str = ""  # such as why there is no search, or no code


@lru_cache(maxsize=4)
def outcome_of(link: Link) -> Outcome:
    """Every step of one search shares one outcome."""
    return _outcome_of(replace(link, step="", quiz=False))


def tree_of(link: Link) -> Node:
    """The tree that is searched, before any letters are added to it."""
    return down_to(link.read_tree()[0], whole(link.depth, "depth") if link.depth else None)


@lru_cache(maxsize=4)
def _outcome_of(link: Link) -> Outcome:
    tree = build(tree_of(link), letters=link.letters)
    span = [for_user(read_value(end)) for end in items(link.leaf_range)]
    rules = Rules(
        "alphabeta" if link.alphabeta else "minimax",
        not link.no_prune_ties,
        link.right_to_left,
        int(link.depth) if link.depth else None,
        clean_range(span, tree) if span else None,
    )
    if link.vary or link.given or (link.what_if and tree.unknowns):
        return _by_cases(link, tree, rules)
    try:
        record = record_for(tree, rules)
    except UnknownLeafError:
        return _by_cases(link, tree, rules)
    result = Result(record)
    film, remark = film_of(result), why_no_listing(record) if link.show_code else None
    if link.show_code and not remark:
        film = film.with_code(link.hide_unread)
    return Outcome(tree, rules, film, lambda leaf: result.why(leaf.id), record, None, remark or "")


def _by_cases(link: Link, tree: Node, rules: Rules) -> Outcome:
    pairs = (item.partition("=") for item in items(link.given))
    given = {name: for_user(read_value(value)) for name, _, value in pairs}
    is_place = link.vary.isdecimal() and all(node.name != link.vary for node in tree.walk())
    leaf = whole(link.vary, "vary") if is_place else link.vary or None
    flags = {"prune_ties": rules.prune_ties, "right_to_left": rules.right_to_left}
    try:
        cases = what_if(tree, leaf, given=given, **flags)
    except InputError as error:
        remark = error.worded(lambda _: "tap that leaf, and type a number")
        puzzle = Film(partial(search_views.puzzle, tree))
        return Outcome(tree, rules, puzzle, lambda _: remark, remark=remark)

    def why(leaf: Node) -> str:
        when = cases.when_pruned(leaf.id)
        fate = "read in every case" if when == "never" else f"skipped for {when}"
        return f"{capital(describe(leaf))} is {fate}."

    record = what_if_record_of(cases)
    remark = f"Each step is alpha-beta's answer for one range of {record.letter}."
    return Outcome(tree, record.rules, film_of(cases), why, None, cases, remark)
