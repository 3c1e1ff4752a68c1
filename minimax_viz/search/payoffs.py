"""Games with a payoff for each player, where everyone looks after their own (max^n)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..errors import InputError, quote, whole_number
from ..trees.chance import average
from ..trees.node import Node, NodeId
from ..trees.payoffs import Payoff, build_payoffs
from ..trees.values import for_user, plain, pretty
from .printing import printable
from .result import Step
from .sentences import capital, leaf_list, listing, name_move, names


@dataclass(frozen=True, eq=False, repr=False)
class PayoffRecord:
    tree: Node
    payoffs: dict[NodeId, Payoff]  # what each node is worth
    movers: dict[NodeId, int] = field(default_factory=dict)  # who moves, where it isn't chance
    best: dict[NodeId, list[Node]] = field(default_factory=dict)  # the mover takes the first
    solved: list[Node] = field(default_factory=list)  # the inner nodes, as they were settled

    @cached_property
    def ties(self) -> list[Node]:
        """Where the mover doesn't mind, and someone else does."""
        return [node for node in self.solved if self.tie_matters(node)]

    def tie_matters(self, node: Node) -> bool:
        return len({self.payoffs[child.id] for child in self.best.get(node.id, ())}) > 1

    def narrate(self, step: int) -> str:
        if step == 0:
            return (
                "Each leaf holds a payoff for each player, and player k wants the most in entry k."
            )
        if step > len(self.solved):
            return (
                f"The search is over: the game is worth {written(self.payoffs[()])}{self._plays}."
            )
        node = self.solved[step - 1]
        start, worth = f"At {_place(node)}", written(self.payoffs[node.id])
        if node.player == "chance":
            return f"{start}, chance averages each entry, which gives {worth}."
        mover, best = self.movers[node.id], self.best[node.id]
        offers = [pretty(self.payoffs[child.id][mover]) for child in node.children]
        looks = f"compares {listing(offers)}" if 1 < len(offers) < 7 else f"looks at entry {mover}"
        text = f"{start}, player {mover} {looks}, and takes {worth}"
        if self.tie_matters(node):
            rival = next(c for c in best if self.payoffs[c.id] != self.payoffs[node.id])
            text += f": it ties with {written(self.payoffs[rival.id])}, and the leftmost is taken"
        return capital(text) + "."

    @property
    def _plays(self) -> str:
        best = self.best.get(())
        return f", and player {self.movers[()]} plays {name_move(best[0])}" if best else ""

    @property
    def word_on_ties(self) -> str:
        if not self.ties:
            return ""
        more = " and elsewhere" if self.ties[1:] else ""
        return (
            f"A tie at {_place(self.ties[0])}{more} went to the leftmost move. "
            "Another rule for ties could change the answer."
        )


def written(payoff: Payoff, digits: int | None = None) -> str:
    return f"({', '.join(pretty(entry, digits) for entry in payoff)})"


def _place(node: Node) -> str:
    if names([node]):
        return f"node {node.name}"
    return f"the node over {leaf_list(node.leaves)}" if node.id else "the root"


@dataclass(frozen=True, eq=False, repr=False)
class PayoffResult:
    """What `maxn` found. Players, moves and leaves count from 0."""

    _record: PayoffRecord

    @property
    def value(self) -> Payoff:
        """What each player gets."""
        return tuple(map(for_user, self._record.payoffs[()]))

    @property
    def best_move(self) -> int | None:
        """The leftmost of the first player's best moves. None at a chance root."""
        return next(iter(self.best_path), None)

    @property
    def best_path(self) -> list[int]:
        """The moves of best play, as far as a leaf or a chance node."""
        path: NodeId = ()
        while path in self._record.best:
            path = self._record.best[path][0].id
        return list(path)

    @property
    def ties(self) -> list[NodeId]:
        """The nodes whose mover had equal best moves, which are not equal for someone else."""
        return [node.id for node in self._record.ties]

    @property
    def steps(self) -> list[Step]:
        """The search, a node at a time. `draw(result, step=i)` shows `steps[i]`."""
        record = self._record
        return [Step(record, index, record.narrate) for index in range(len(record.solved) + 2)]

    def __repr__(self) -> str:
        move = "" if self.best_move is None else f", best move {self.best_move}"
        ties = f". {self._record.word_on_ties}" if self.ties else ""
        return printable(f"<maxn: value ({', '.join(map(plain, self.value))}){move}{ties}>")


def payoff_record_of(result: PayoffResult) -> PayoffRecord:
    return result._record


def maxn(tree: object, *, turns: Sequence[int] | None = None) -> PayoffResult:
    """Solve a game whose innermost tuples or lists are payoffs. Player k maximises entry k.

    `turns` says who moves at each depth, and repeats. A tie goes to the leftmost move.

    >>> maxn([[(10, 1), (8, 3)], [(2, 4), (15, 9)]])
    <maxn: value (15, 9), best move 1>
    """
    record = PayoffRecord(*build_payoffs(tree))
    players = range(len(next(iter(record.payoffs.values()))))
    if turns is not None and (not isinstance(turns, Sequence) or not turns):
        raise InputError(f"turns lists who moves at each depth, as in (0, 1), not {quote(turns)}.")
    order = [whole_number(k, "Each player in turns", 0, players[-1]) for k in turns or players]

    def solve(node: Node, turn: int) -> Payoff:
        if not node.children:
            return record.payoffs[node.id]
        offers = [solve(child, turn + (node.player != "chance")) for child in node.children]
        if node.player == "chance":
            pairs = zip(node.children, offers, strict=True)
            odds = [(child.probability, offer) for child, offer in pairs if child.probability]
            worth = tuple(average([(p, o[k]) for p, o in odds], _place(node)) for k in players)
        else:
            k = record.movers[node.id] = order[turn % len(order)]
            worth = max(offers, key=lambda offer: offer[k])
            record.best[node.id] = [c for c in node.children if record.payoffs[c.id][k] == worth[k]]
        record.payoffs[node.id] = worth
        record.solved.append(node)
        return worth

    solve(record.tree, 0)
    return PayoffResult(record)
