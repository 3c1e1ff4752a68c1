"""The quiz: work a tree by hand, and get a hint before the solution."""

import random
from dataclasses import replace

import ipywidgets as widgets

from ..errors import InputError, one_of, true_or_false
from ..figures import search_views as views
from ..search import sentences
from ..search.record import Cut, Enter, Event, News, Rules
from ..search.walk import search
from ..teaching.exercises import deal, shape_of
from ..teaching.marking import mark
from ..trees.build import build
from ..trees.node import Node
from .canvas import Canvas
from .common import Panel, Status, button, checkbox, row
from .leaf_control import read_number

MAX_LEAVES = 128


def quiz(tree: object, *, mode: str = "answer", prune_ties: bool = True) -> widgets.VBox:
    """Practise alpha-beta on `tree`, and then on fresh trees.

    In "answer" mode you give the value and tick the pruned leaves. In "steps" mode the search
    pauses at each node, and asks for α, β and whether to cut.

    >>> quiz([3, 5, 2, 9], mode="steps")
    <quiz on a tree of 4 leaves; run this notebook to use it>
    """
    kind = _AnswerQuiz if one_of(mode, "mode", ("answer", "steps")) == "answer" else _StepQuiz
    rules = Rules("alphabeta", true_or_false(prune_ties, "prune_ties"))
    root = build(tree)
    if len(root.leaves) > MAX_LEAVES:
        raise InputError(
            f"This tree has {len(root.leaves):,} leaves, and the limit for a quiz is {MAX_LEAVES}. "
            "Check an answer with mv.mark instead."
        )
    search(root, Rules())  # If any part of the tree has no value, say so now.
    return kind(root, rules)


class _Quiz(Panel):
    """What the two modes share. Each supplies `start`, `check`, `hint` and `solve`."""

    def __init__(self, tree: Node, rules: Rules, fields: list[widgets.Widget]) -> None:
        self.rules = rules
        self.question, self.feedback = Status(), Status(layout={"min_height": "54px"})
        self.canvas = Canvas()
        guard = self.feedback.guard
        self.check_button = button("Check", guard(self.check), button_style="primary")
        self.hint_button = button("Hint", guard(self.give_hint))
        self.solution_button = button("Solution", guard(self.solve), tooltip="Take a hint first")
        buttons = [self.check_button, self.hint_button, self.solution_button]
        controls = row(*fields, *buttons, button("New problem", guard(self.deal)), flex_flow="wrap")
        in_force = widgets.Label(f"Rules: {rules}.")
        super().__init__([self.question, self.canvas, controls, self.feedback, in_force])
        self.layout.max_width = "1100px"
        self.load(tree)

    def summary(self) -> str:
        return f"quiz on a tree of {len(self.result.tree.leaves)} leaves"

    def load(self, tree: Node) -> None:
        self.result = search(tree, self.rules)
        self.start()

    def deal(self) -> None:
        """A fresh tree of the same shape, if an exercise can have that shape."""
        tree = self.result.tree
        depth, branching = tree.height(), len(tree.children)
        if min(depth, branching) < 2 or branching**depth != len(tree.leaves):
            depth, branching = 3, 2
        seed = random.Random().randrange(1_000_000)
        self.load(deal(seed, shape_of(depth, branching, False), None))
        call = f"mv.exercise({seed}, depth={depth}, branching={branching})"
        self.feedback.say(f"This is {call}.")

    def set_open(self, is_open: bool) -> None:
        """Open a question, with its solution locked until a hint is seen, or close it."""
        self.check_button.disabled = self.hint_button.disabled = not is_open
        self.solution_button.disabled = True

    def give_hint(self, prefix: str = "") -> None:
        self.feedback.say(prefix + self.hint())
        self.solution_button.disabled = False

    def start(self) -> None:
        raise NotImplementedError

    def check(self) -> None:
        raise NotImplementedError

    def hint(self) -> str:
        raise NotImplementedError

    def solve(self) -> None:
        raise NotImplementedError


def _number_box(name: str) -> widgets.Text:
    layout = {"width": f"{90 + 8 * len(name)}px"}
    return widgets.Text(description=name, style={"description_width": "initial"}, layout=layout)


class _AnswerQuiz(_Quiz):
    def __init__(self, tree: Node, rules: Rules) -> None:
        self.value = _number_box("Value")
        super().__init__(tree, rules, [self.value])

    def start(self) -> None:
        self.question.say(
            "What is the root worth? Tick the leaves that alpha-beta prunes.", bold=True
        )
        layout = {"width": "16px", "margin": "0", "overflow": "hidden"}
        leaves = self.result.tree.leaves
        self.ticks = [widgets.Checkbox(indent=False, layout=layout) for _ in leaves]
        self.canvas.set_columns([[tick] for tick in self.ticks])
        self.value.value = ""
        self.set_open(True)
        self.canvas.show(views.puzzle(self.result.tree))

    def ticked(self) -> list[int]:
        return [leaf for leaf, tick in enumerate(self.ticks) if tick.value]

    def check(self) -> None:
        read_number(self.value.value, "The value")
        message, correct = self.marked()
        if correct:
            self.finish(message)
        else:
            self.give_hint()

    def hint(self) -> str:
        message, correct = self.marked()
        if correct and not self.value.value.strip():
            return f"{message} For the value, pass the numbers up from the leaves that were read."
        return message

    def marked(self) -> tuple[str, bool]:
        """Mark what is filled in so far, and ring the place to look at."""
        tree, typed = self.result.tree, self.value.value.strip()
        value = read_number(typed, "The value") if typed else None
        ties = self.rules.prune_ties
        feedback = mark(tree, value=value, pruned_leaves=self.ticked(), prune_ties=ties)
        place = [] if feedback._place is None else [feedback._place]
        self.canvas.show(replace(views.puzzle(tree), flagged=place))
        return feedback.message, feedback.correct

    def solve(self) -> None:
        cuts = [sentences.cut(event) for event in self.result.cuts] or ["Nothing is pruned."]
        self.finish(" ".join([*cuts, sentences.narrate(self.result, -1)]))

    def finish(self, message: str) -> None:
        self.set_open(False)
        self.feedback.say(message)
        self.canvas.show(views.finished(self.result))


class _StepQuiz(_Quiz):
    def __init__(self, tree: Node, rules: Rules) -> None:
        self.alpha, self.beta, self.cut = _number_box("α"), _number_box("β"), checkbox("cut here")
        super().__init__(tree, rules, [self.alpha, self.beta, self.cut])

    def start(self) -> None:
        self.pauses = [
            step
            for step, event in enumerate(self.result.events)
            if isinstance(event, Enter | News) and event.node.player != "chance"
        ]
        self.asked = self.unaided = 0
        self.ask()

    @property
    def event(self) -> Event:
        return self.result.events[self.pauses[self.asked]]

    @property
    def cuts_now(self) -> bool:
        return isinstance(self.result.events[self.pauses[self.asked] + 1], Cut)

    def ask(self) -> None:
        self.set_open(self.asked < len(self.pauses))
        self.alpha.value = self.beta.value = ""
        self.cut.value, self.cut.disabled = False, True
        if self.asked == len(self.pauses):
            score = f"You answered {self.unaided} of {self.asked} without a hint."
            self.question.say(f"{sentences.narrate(self.result, -1)} {score}", bold=True)
            self.canvas.show(views.finished(self.result))
            return
        event, here = self.event, sentences.describe(self.event.node)
        text = f"The search arrives at {here}. What are α and β? (Type inf for ∞.)"
        if isinstance(event, News):
            news = f"{sentences.describe(event.child)} is worth {sentences.worth(event.got)}"
            self.cut.disabled = event.child is event.node.children[-1]
            cut = "" if self.cut.disabled else " Does it cut?"
            text = f"{sentences.capital(news)}. What are α and β now at {here}?{cut}"
        self.question.say(f"{self.asked + 1} of {len(self.pauses)}. {text}", bold=True)
        self.canvas.show(views.before_step(self.result, self.pauses[self.asked]))

    def check(self) -> None:
        answer = read_number(self.alpha.value, "α"), read_number(self.beta.value, "β")
        event = self.event
        right = [(event.alpha.value, event.beta.value)]
        if self.rules.closed(*right[0]):  # Some books return before they update the bound.
            before = self.result.events[: self.pauses[self.asked]]
            last = next(earlier for earlier in reversed(before) if earlier.node is event.node)
            right.append((last.alpha.value, last.beta.value))
        if answer not in right:
            wrong = [
                name
                for name, *pair in zip("αβ", answer, right[0], strict=True)
                if len(set(pair)) > 1
            ]
            self.give_hint(f"Look again at {' and '.join(wrong)}. ")
        elif self.cut.value != self.cuts_now:
            self.give_hint("α and β are right, but look again at the cut. ")
        else:
            self.unaided += self.solution_button.disabled
            self.move_on("Right. ")

    def hint(self) -> str:
        event = self.event
        if isinstance(event, Enter) and len(event.node.id) == 0:
            return "At the start neither player has anything, so the window is as wide as can be."
        if isinstance(event, Enter):
            return "A node starts with its parent's α and β. Below a chance node they start afresh."
        move = "A MAX node raises α to any larger value, and leaves β alone."
        if event.node.player == "min":
            move = "A MIN node lowers β to any smaller value, and leaves α alone."
        return (
            f"{move} It cuts its other children once α {'≥' if self.rules.prune_ties else '>'} β."
        )

    def solve(self) -> None:
        self.move_on(f"{sentences.window(self.event)}. ")

    def move_on(self, prefix: str) -> None:
        step = self.pauses[self.asked]
        self.feedback.say(prefix + sentences.narrate(self.result, step + self.cuts_now))
        self.asked += 1
        self.ask()
