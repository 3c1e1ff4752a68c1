"""A picture as plain data. Units are pixels at 100 dpi, from the top left corner."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .. import palette
from . import lettering

Outline = Literal["up", "down", "oval", "box", "rectangle", "cross"]


class Pen(NamedTuple):
    """How a mark is painted. Higher levels cover lower ones, and text covers them all."""

    level: int
    fill: str | None = None
    stroke: str | None = None
    width: float = 0
    dashed: bool = False


class Line(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    pen: Pen


class Shape(NamedTuple):
    """An outline, centred on (x, y)."""

    outline: Outline
    x: float
    y: float
    width: float
    height: float
    pen: Pen


class Label(NamedTuple):
    """One line of text. `y` is the middle of its capitals."""

    text: str
    x: float
    y: float
    size: float
    colour: str = palette.INK
    bold: bool = False
    anchor: float = 0.5  # the part of the text that stands at x: 0 its left end, 1 its right

    @property
    def width(self) -> float:
        return lettering.width(self.text, self.size, self.bold)

    @property
    def left(self) -> float:
        return self.x - self.anchor * self.width


@dataclass
class Scene:
    width: int
    height: int
    description: str = ""  # the alt text
    lines: list[Line] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def write(self, lines: list[str], first: Label) -> None:
        """Add lines of text in the style of `first`, downwards from its place."""
        for row, text in enumerate(lines):
            self.labels.append(first._replace(text=text, y=first.y + row * first.size * 1.3))
