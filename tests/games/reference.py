"""Plain minimax over positions, which shares no code with the solver, and games to try it on."""

from dataclasses import dataclass, replace
from functools import cache

import minimax_viz as mv


@cache
def plain(position, depth=None):
    """(value, plies). Plies are None unless somebody wins."""
    if (outcome := position.outcome()) is not None:
        return outcome, 0 if outcome else None
    if depth == 0:
        return getattr(position, "estimate", lambda: 0)(), None
    pick = max if position.player == "max" else min
    return pick((worth(position, move, depth) for move in position.moves()), key=rank)


def worth(position, move, depth=None):
    value, plies = plain(position.play(move), depth and depth - 1)
    return value, None if plies is None else plies + 1


def rank(answer):
    value, plies = answer
    return value, -value * (plies or 0)


def first_best(position, depth=None):
    best = plain(position, depth)
    return next(move for move in position.moves() if worth(position, move, depth) == best)


def reachable(start):
    seen, stack = {start: None}, [start]
    while stack:
        position = stack.pop()
        for child in map(position.play, position.moves()):
            if child not in seen:
                seen[child] = None
                stack.append(child)
    return list(seen)


def random_connect_four(rng, plies):
    """An unfinished game of this length, in which nobody has taken a win."""
    while True:
        position = mv.ConnectFour()
        for _ in range(plies):
            children = [c for c in map(position.play, position.moves()) if c.outcome() is None]
            if not children:
                break
            position = rng.choice(children)
        else:
            return position


@dataclass(frozen=True)
class Maze:
    """A game on a small graph. A room is (player, estimate or outcome, rooms that it leads to)."""

    rooms: tuple
    at: int = 0

    @property
    def player(self):
        return self.rooms[self.at][0]

    def moves(self):
        return ([room] for room in self.rooms[self.at][2])  # A generator of unhashable moves.

    def play(self, move):
        return replace(self, at=move[0])

    def outcome(self):
        return None if self.rooms[self.at][2] else float(self.rooms[self.at][1])

    def estimate(self):
        return self.rooms[self.at][1]


def random_maze(rng, size=14):
    """Doors skip ahead, so one room is reached at several depths. Turns need not alternate."""
    rooms = []
    for at in range(size):
        ahead = range(at + 1, min(at + 6, size))
        player = rng.choice(["max", "min"])
        if at and (len(ahead) < 2 or rng.random() < 0.15):
            rooms.append((player, rng.choice([-1, 0, 0, 1]), ()))
        else:
            doors = rng.sample(ahead, rng.randint(1, min(3, len(ahead))))
            rooms.append((player, rng.choice([-0.9, -0.5, 0, 0, 0.25, 0.5]), tuple(doors)))
    return Maze(tuple(rooms))


@dataclass(frozen=True)
class Countdown:
    """Take 1 or 2. The last to take wins."""

    left: int = 7
    player: str = "max"

    def moves(self):
        return [n for n in (1, 2) if n <= self.left]

    def play(self, move):
        return type(self)(self.left - move, "min" if self.player == "max" else "max")

    def outcome(self):
        return None if self.left else -1 if self.player == "max" else 1


def broken(**members):
    """A Countdown with some members replaced."""
    return type("Broken", (Countdown,), members)()
