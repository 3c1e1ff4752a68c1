"""The state of the solve page or of one explorer, and what each action does to it."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...errors import InputError, Setting, one_of, quote
from ...practice.marking import Marker
from ...trees.branching import shapes_that_fit
from ...trees.node import PLAYERS, Node
from ...trees.values import Value, plain
from ..parts import name_of
from . import tree_edits
from .attempt import Attempt, Marks
from .link import MAX_CHARACTERS, Link, check_size, whole, whole_numbers
from .outcome import Outcome, outcome_of, tree_of

EXAMPLE = Link("3 12 8 2 4 6 14 5 2", branching="3", alphabeta=True)  # Russell and Norvig's
_MOST_UNDOS, _MOST_SHAPES = 50, 8
_REACH = 10**9  # A slider doesn't stretch for values beyond this.


@dataclass
class Visit:
    """An action named x calls `on_x`. If that raises InputError, the visit is thrown away."""

    link: Link = EXAMPLE
    embedded: bool = False  # in a lesson, with no box for a tree and no address of its own
    labels: dict[str, str] = field(default_factory=dict)
    typed: str = EXAMPLE.tree  # what is in the box for a tree
    shapes: list[str] = field(default_factory=list)  # that fit the bare numbers last typed
    waiting: str = ""  # a link whose bare numbers have no shape yet
    note: str = ""  # about the text of the tree, or the link
    slip: str = ""  # about the last tap, or what was typed into a leaf
    editing: bool = False
    picked: str = ""  # the node that was tapped
    leaf_text: str = ""
    span: list[int] = field(default_factory=list)  # of the picked leaf's slider
    undo: list[str] = field(default_factory=list)  # earlier links
    edited: str = ""  # the leaf that the last edit changed: a whole drag is undone at once
    attempt: Attempt = field(default_factory=Attempt)
    every_node: bool = False
    score: list[bool] = field(default_factory=list)  # for each tree, right at the first try?

    @classmethod
    def restored(cls, kept: Mapping[str, Any]) -> Self:
        parts = {"link": Link(**kept["link"]), "attempt": Attempt(**kept["attempt"])}
        return cls(**{**kept, **parts})

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.link)

    @property
    def node(self) -> Node | None:
        """The picked node."""
        nodes = self.outcome.tree.walk() if self.picked else ()
        return next((node for node in nodes if name_of(node.id) == self.picked), None)

    def marks(self) -> Marks:
        """A link that names alpha-beta pins the tie rule. Otherwise either rule is right."""
        tree, rules = self.outcome.tree, self.outcome.rules
        ties = rules.prune_ties if self.link.alphabeta else None
        marker = Marker(tree, ties, rules.right_to_left, rules.leaf_range)
        return self.attempt.marks(marker, self.every_node)

    # Entering a tree

    def on_open(self, fragment: str) -> None:
        link, strange = Link.read(fragment)
        if not link.tree.strip():
            link = EXAMPLE if link == Link() else replace(link, tree=EXAMPLE.tree, branching="3")
            if link.quiz:
                link = link.holding(tree_edits.dealt(tree_of(link), outcome_of(link).rules))
        self.typed = link.tree
        self._enter(link)
        self.shapes = self.shapes if self.waiting else []
        if strange:
            self.note += f" This page ignores {', '.join(map(quote, strange[:5]))} in the link."

    def on_type(self, text: str) -> None:
        self.typed = text[: MAX_CHARACTERS + 1]

    def on_solve(self, _: str) -> None:
        """Who moves first is kept, unless the text says. As many leaves keep the whole shape."""
        if not self.typed.strip():
            raise InputError("Type the leaves from left to right, such as 3 5 2 9.")
        link = replace(self.link.with_text(self.typed), leaf_range="", step="")
        count, old = _bare_numbers(self.typed), self.link.read_tree()[0]
        # If the text names no player, a root of chance shows through.
        trial = replace(link, branching=str(count or "")).read_tree(usual="chance")[0]
        is_alike = len(trial.leaves) == len(old.leaves)
        if trial.player == "chance":
            link = replace(link, root=self.link.root, layers=self.link.layers * is_alike)
        self._remember()
        self._enter(replace(link, branching=self.link.branching) if count and is_alike else link)

    def on_shape(self, branching: str) -> None:
        link = Link.read(self.waiting)[0] if self.waiting else self.link
        self._remember()
        self._enter(replace(link, branching=branching))

    def _enter(self, link: Link) -> None:
        """Show this link's tree, or ask for its shape if it is bare numbers that don't have one."""
        count = _bare_numbers(link.tree)
        fitting = shapes_that_fit(count)[:_MOST_SHAPES] if count > 2 else []
        self.shapes, self.waiting = [",".join(map(str, shape)) for shape in fitting], ""
        try:
            self.note = link.read_tree()[1]
        except InputError:
            if link.branching or not self.shapes:
                raise
            self.waiting = str(link)
            self.note = (
                f"Pick the shape of your {count} leaves: a button gives the choices at each "
                "layer. For an uneven tree, put brackets around each node's children."
            )
            return
        if link.read_tree()[0] is not self.link.read_tree()[0]:
            self.attempt = Attempt()
        self.link, self.picked = link, ""
        self.editing &= not link.quiz

    # Rules and steps

    def on_tab(self, name: str) -> None:
        link, self.editing, self.picked = self.link, name == "edit", ""
        if name == "minimax":
            link = replace(link, no_prune_ties=False, right_to_left=False, leaf_range="")
        if name in ("minimax", "alphabeta"):
            link = replace(link, alphabeta=name == "alphabeta", step="")
        self.link = replace(link, quiz=name == "quiz")

    def on_switch(self, key: str, is_on: bool) -> None:
        """The box for ties says the opposite of its key."""
        changes: dict[str, Any] = {key: is_on != (key == "no_prune_ties")}
        if key in ("no_prune_ties", "right_to_left", "what_if"):
            changes |= {"alphabeta": True, "step": ""}
            self.attempt.checked = False
        self.link = replace(self.link, **changes)

    def on_step(self, step: int) -> None:
        is_last = step + 1 >= self.outcome.film.all_steps().count
        self.link, self.picked = replace(self.link, step="" if is_last else str(step)), ""

    def step(self) -> int:
        last = self.outcome.film.all_steps().count - 1
        return min(whole(self.link.step, "step"), last) if self.link.step else last

    # Editing

    def on_pick(self, name: str) -> None:
        self.picked, self.edited = name, ""
        if (node := self.node) and not node.children:
            self.leaf_text = f"?{node.unknown}" if node.unknown else plain(node.value)
            self.span = _span([leaf.value for leaf in self.outcome.tree.leaf_nodes()])

    def on_next(self, _: str) -> None:
        """Enter in a leaf's box goes on to the next leaf."""
        self.on_slide(self.leaf_text)
        if (node := self.node) and self.editing:
            tree = self.outcome.tree
            self.on_pick(name_of(tree.leaf((node.number + 1) % len(tree.leaves)).id))

    def on_leaf(self, text: str) -> None:
        """Half of a number, such as a minus, is no slip until Enter is pressed."""
        self.leaf_text = text
        with suppress(InputError):
            self.on_slide(text)

    def on_slide(self, text: str) -> None:
        if (node := self.node) and not node.children:
            tree = tree_edits.with_typed_leaf(tree_of(self.link), node.id, text)
            self._edit(tree, leaf=self.picked)
            self.leaf_text = text

    def on_add(self, _: str) -> None:
        if node := self.node:
            self._edit(tree_edits.with_child(tree_of(self.link), node.id))
            self.picked = name_of(node.id)
            if node.player == "chance":
                self.slip = "The outcomes of that chance node now have equal odds."

    def on_remove(self, _: str) -> None:
        if node := self.node:
            self._edit(tree_edits.without(tree_of(self.link), node.id))

    def on_layer(self, depth: str, player: str) -> None:
        mover = one_of(player, "A layer", PLAYERS)
        self._edit(tree_edits.with_layer(tree_of(self.link), int(depth), mover))

    def on_swap(self, _: object) -> None:
        self._edit(tree_edits.with_sides_swapped(tree_of(self.link)))

    def on_depth(self, depth: str) -> None:
        tree = tree_of(self.link)
        self._edit(tree_edits.reshaped(tree, int(depth), len(tree.children) or 2))

    def on_branching(self, choices: str) -> None:
        tree = tree_of(self.link)
        self._edit(tree_edits.reshaped(tree, tree.height() or 1, int(choices)))

    def on_deal(self, _: str) -> None:
        self._edit(tree_edits.dealt(tree_of(self.link), self.outcome.rules))
        self.link = replace(self.link, leaf_range="", step="")

    def on_undo(self, _: str) -> None:
        if self.undo:
            self._enter(replace(Link.read(self.undo.pop())[0], quiz=self.link.quiz))
            self.typed, self.shapes, self.edited = self.link.tree, [], ""

    def _edit(self, tree: Node, leaf: str = "") -> None:
        """`leaf` is the one whose value changed, if that is all. It stays picked."""
        link = self.link.holding(tree)
        if link != self.link and not (leaf and leaf == self.edited):
            self._remember()
            self.edited = leaf
        self.link, self.typed, self.picked, self.attempt = link, link.tree, leaf, Attempt()
        self.shapes, self.waiting, self.note = [], "", ""

    def _remember(self) -> None:
        if self.undo[-1:] != [str(self.link)]:
            self.undo = [*self.undo, str(self.link)][-_MOST_UNDOS:]

    # Practising

    def on_cut(self, name: str) -> None:
        self.attempt.cuts, self.attempt.checked = sorted({*self.attempt.cuts} ^ {name}), False

    def on_value(self, name: str, text: str) -> None:
        self.attempt.values[name], self.attempt.checked = text, False

    def on_every(self, is_on: bool) -> None:
        self.every_node, self.attempt.checked = is_on, False

    def on_check(self, _: str) -> None:
        self.attempt.checked, right = True, self.marks().right
        if right is not None and not self.attempt.counted:
            self.score.append(right)
            self.attempt.counted = True


def as_controls(setting: Setting) -> str:
    """An error's advice, for a reader who has this page and no function to call."""
    if setting.name == "root":
        return f"replace those words with “{setting.typed.upper()} moves first”"
    return f"put {setting.name}={setting.typed} in the link"


def _bare_numbers(text: str) -> int:
    """How many leaves `text` lists with no shape of their own, or 0 if it is anything else."""
    spec: object = whole_numbers(text := text[:MAX_CHARACTERS]) or None
    if spec is None:
        from ...trees.reading.text import literal, read

        with warnings.catch_warnings(action="ignore"), suppress(InputError):
            spec = literal(text)
            # Leaves in several rows are refused here, as ambiguous, so they too get the buttons.
            if read(text).branching:
                return 0
    leaves = list(spec.values()) if isinstance(spec, dict) else spec
    if not isinstance(leaves, list) or any(isinstance(x, list | tuple | str) for x in leaves):
        return 0
    check_size(len(leaves), layers=1)
    return len(leaves)


def _span(values: list[Value]) -> list[int]:
    """Round ends for a slider, with room to pass every leaf."""
    near = [float(value) for value in values if -_REACH < value < _REACH] or [0]
    size = int(max(max(near), -min(near)))
    unit = 10 ** max(1, len(str(size)) - 1)
    top = min((size // unit + 1) * unit, 10 * unit - 1)  # One more digit would widen the picture.
    return [-top if min(near) < 0 else 0, top]
