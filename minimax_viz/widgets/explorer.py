"""The explorer: drag the leaves, and step through the search."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets

from ..errors import InputError, one_of, true_or_false, whole_number
from ..figures import search_views as views
from ..figures.compose import clean_labels
from ..figures.layout import check_size
from ..search.record import Record, Rules
from ..search.result import Result
from ..search.walk import search
from ..trees.branching import parse_branching
from ..trees.build import build
from ..trees.node import Node
from ..trees.source import python_line
from ..trees.values import Value, clean_value, pretty
from .canvas import MOST_COLUMNS, Canvas
from .common import Panel, Status, button, checkbox, discard, row
from .leaf_control import LeafControl, read_number, slider_range


def explore(
    tree: object,
    *,
    algorithm: str = "minimax",
    prune_ties: bool = True,
    right_to_left: bool = False,
    labels: Mapping[str, str] | None = None,
) -> "Explorer":
    """A live picture with a slider under each leaf. It works on a copy of `tree`.

    >>> explorer = explore([3, 5, 2, 9], algorithm="alphabeta")
    >>> explorer.set_leaf(2, 7)
    >>> explorer.result.value, explorer.code
    (7, 'tree = mv.build_tree([[3, 5], [7, 9]])')
    """
    rules = Rules(
        one_of(algorithm, "algorithm", ("minimax", "alphabeta")),
        true_or_false(prune_ties, "prune_ties"),
        true_or_false(right_to_left, "right_to_left"),
    )
    root, captions = build(tree), clean_labels(labels)
    check_size(root)
    return Explorer(search(root, rules), captions)


class Explorer(Panel):
    """What `explore` returns: a box with `result`, `sliders`, `picture`, `code` and `set_leaf`.

    >>> explore([3, 5, 2, 9]).sliders[1].value
    5.0
    """

    def __init__(self, result: Record, labels: Mapping[str, str]) -> None:
        self._result = result
        self._quiet = False  # True while the controls are being set to match the result
        self._span = (0, 10)  # the range of the sliders
        self._answer = Status(layout={"margin": "2px 0 2px auto"})
        self._sentence = Status(
            layout={"flex": "1 1 0", "min_width": "240px", "margin": "2px 0 2px 14px"}
        )
        self._code = widgets.HTML(layout={"min_width": "0"})
        self._canvas = Canvas(labels)
        self._picker_row = row()
        parts = [self._rules_row(), self._canvas, self._picker_row, self._step_row()]
        super().__init__([*parts, self._code, self._paste_row()])
        self._load(result.tree)

    @property
    def result(self) -> Result:
        """The search of the tree on screen."""
        return Result(self._result)

    @property
    def sliders(self) -> list[widgets.FloatSlider]:
        """One for each leaf or, past 32 leaves, one for the picked leaf."""
        return [control.slider for control in self._controls]

    @property
    def picture(self) -> widgets.Image:
        """The picture on screen, as a PNG that follows every change."""
        return self._canvas.picture

    @property
    def code(self) -> str:
        """The line of Python that rebuilds the tree on screen."""
        return python_line(self._result.tree)

    def set_leaf(self, index: int, value: Value) -> None:
        """Change one leaf, and redraw. After an InputError, nothing has changed."""
        tree = self._result.tree
        index = whole_number(index, "The leaf", 0, len(tree.leaves) - 1)
        value = clean_value(value, f"The value for leaf {index}")
        result = search(tree.with_leaf(index, value), self._result.rules)
        if not self._span[0] <= value <= self._span[1]:
            self._span = slider_range([*self._span, value])
        self._show(result)

    def summary(self) -> str:
        return f"explorer: {self._headline()}"

    def _action(self, callback: Callable[..., object]) -> Callable[..., None]:
        """A control's callback. If it fails, the controls go back and the error shows."""

        def act(*args: object) -> None:
            if not self._quiet:
                try:
                    callback(*args)
                except InputError:
                    self._show(self._result)
                    raise

        return self._sentence.guard(act)

    def _rules_row(self) -> widgets.HBox:
        rules = self._result.rules
        self._algorithm = widgets.ToggleButtons(
            options=[("minimax", "minimax"), ("alpha-beta", "alphabeta")],
            value=rules.algorithm,
            style={"button_width": "auto"},
            layout={"flex": "0 0 auto"},
        )
        self._ties = checkbox("cut on ties", rules.prune_ties)
        self._backwards = checkbox("right to left", rules.right_to_left)
        switches = (self._algorithm, self._ties, self._backwards)
        for switch in switches:
            switch.observe(self._action(self._switch_rules), "value")
        reset = button("Reset", self._action(self._reset), tooltip="Undo every edit")
        shuffle = button("Shuffle", self._action(self._shuffle), tooltip="Swap the leaves around")
        return row(*switches, reset, shuffle, self._answer, flex_flow="row wrap", max_width="880px")

    def _step_row(self) -> widgets.HBox:
        self._step = widgets.IntSlider(max=0, readout=False, layout={"width": "150px"})
        self._play = widgets.Play(max=0, interval=1500, show_repeat=False, layout={"width": "auto"})
        for control in (self._step, self._play):
            control.observe(self._action(lambda change: self._go_to(change["new"])), "value")
        back = button("Back", self._action(lambda: self._go_to(max(0, self._step.value - 1))))
        forward = button("Forward", self._action(lambda: self._go_to(self._step.value + 1)))
        parts = (back, forward, self._play, self._step, self._sentence)
        return row(*parts, flex_flow="row wrap", min_height="58px", max_width="880px")

    def _paste_row(self) -> widgets.HBox:
        hint = "Paste your own tree, such as 3 5 2 9 or [[3, 5], [2, [9, 1]]]"
        self._paste = widgets.Textarea(placeholder=hint, rows=1, layout={"flex": "1 1 0"})
        self._branching = widgets.Text(placeholder="branching", layout={"width": "90px"})
        firsts = [("MAX first", "max"), ("MIN first", "min")]
        self._first = widgets.Dropdown(options=firsts, layout={"width": "105px"})
        load = button("Load", self._action(self._load_pasted))
        return row(self._paste, self._branching, self._first, load, max_width="880px")

    def _load(self, tree: Node) -> None:
        """Start afresh on a tree, with new controls for its leaves."""
        check_size(tree)
        result = search(tree, self._result.rules)
        self._original = tree
        edit, type_in = self._action(self.set_leaf), self._action(self._type_in)
        old, count = self._picker_row.children, len(tree.leaves)
        if count <= MOST_COLUMNS:
            self._controls = [LeafControl(leaf, edit, type_in) for leaf in range(count)]
            self._canvas.set_columns([(control.slider, control.box) for control in self._controls])
            self._picker_row.children = ()
        else:
            self._controls = [only := LeafControl(0, edit, type_in, vertical=False)]
            options = [(f"leaf {leaf}", leaf) for leaf in range(count)]
            picker = widgets.Dropdown(options=options, layout={"width": "110px"})
            picker.observe(self._action(self._pick), "value")
            self._canvas.set_columns([])
            self._picker_row.children = (picker, only.slider, only.box)
        for widget in old:
            discard(widget)
        self._span = slider_range(leaf.value for leaf in tree.leaf_nodes())
        self._show(result, len(result.events) - 1)

    def _load_pasted(self) -> None:
        branching = parse_branching(self._branching.value)
        self._load(build(self._paste.value, branching=branching, root=self._first.value))

    def _reset(self) -> None:
        self._span = slider_range(leaf.value for leaf in self._original.leaf_nodes())
        result = search(self._original, self._result.rules)
        self._show(result, len(result.events) - 1)

    def _shuffle(self) -> None:
        tree = self._result.tree
        before = [leaf.value for leaf in tree.leaf_nodes()]
        values = list(before)
        while values == before and len(set(before)) > 1:
            random.Random().shuffle(values)  # Its own generator leaves the user's seed alone.
        for index, value in enumerate(values):
            tree = tree.with_leaf(index, value)
        self._show(search(tree, self._result.rules))

    def _switch_rules(self, _: object) -> None:
        rules = Rules(self._algorithm.value, self._ties.value, self._backwards.value)
        self._show(search(self._result.tree, rules))

    def _type_in(self, leaf: int, text: str) -> None:
        self.set_leaf(leaf, read_number(text, f"Leaf {leaf}"))

    def _pick(self, change: Any) -> None:
        self._controls[0].leaf = change["new"]
        self._show(self._result)

    def _go_to(self, step: int) -> None:
        # The explorer opens on the last step, so Forward from there starts again.
        self._show(self._result, step % len(self._result.events))

    def _show(self, result: Record, step: int | None = None) -> None:
        """Make everything on screen agree with `result`. A finished search stays finished."""
        last = len(result.events) - 1
        if step is None:
            step = last if self._step.value == self._step.max else min(self._step.value, last)
        view = views.at_step(result, step)
        leaves = result.tree.leaf_nodes()
        if self._picker_row.children:
            picked = leaves[self._controls[0].leaf]
            view = replace(view, flagged={picked.id}, flag_caption="picked leaf")
        self._canvas.show(view, spare_values=self._span)
        self._result = result
        self._quiet = True
        try:
            self._match_controls(leaves, step, last)
        finally:
            self._quiet = False
        self._answer.say(self._headline(), bold=True)
        self._sentence.say(f"Step {step} of {last}. {view.subtitle}")
        style = "white-space:pre; overflow-x:auto; user-select:all; font-family:monospace"
        self._code.value = f'<div style="{style}; max-width:876px">{escape(self.code)}</div>'

    def _match_controls(self, leaves: list[Node], step: int, last: int) -> None:
        for control in self._controls:
            control.show(leaves[control.leaf].value, self._span)
        for stepper in (self._step, self._play):
            with stepper.hold_sync():
                stepper.max, stepper.value = last, step
        rules = self._result.rules
        self._algorithm.value, self._backwards.value = rules.algorithm, rules.right_to_left
        self._ties.value, self._ties.disabled = rules.prune_ties, not rules.prunes

    def _headline(self) -> str:
        result = self._result
        read = f"{len(result.visited_leaves)} of {len(result.tree.leaves)} leaves read"
        move = "" if result.best_move is None else f", best move {result.best_move}"
        if result.best_move is not None and (own := result.tree.children[result.best_move].move):
            move = f", best move {own}"
        return f"Value {pretty(result.value, 20)}{move}, {read}"
