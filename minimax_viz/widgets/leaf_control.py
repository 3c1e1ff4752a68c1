"""A slider and a text box for one leaf.

A browser slider clamps, snaps to its step and rounds long numbers. So the leaf's true value lives
in the tree and the box, and the slider is only parked at the nearest place that it can show.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets
from traitlets import validate

from ..errors import InputError, quote
from ..trees.build import build
from ..trees.values import Value, plain

_REACH = 10**9  # A slider doesn't stretch for values beyond this.


def read_number(text: str, what: str) -> Value:
    """One typed number, in any spelling that a pasted tree may use."""
    try:
        tree = build(text)
    except InputError:
        tree = None
    if tree is None or tree.children or tree.name:
        raise InputError(
            f"{what} must be one number, such as 7, -2.5, 1/3 or inf, not {quote(text)}."
        )
    return tree.value


def slider_range(values: Iterable[Value]) -> tuple[int, int]:
    """Round limits that hold all of the values within reach."""
    near = [value for value in values if -_REACH <= value <= _REACH] or [0]
    size = max(max(near), -min(near))
    if size <= 1 and any(value % 1 for value in near):
        return -1, 1
    unit = 10 ** max(1, len(str(int(size))) - 1)
    top = unit if size <= unit else (int(size) // unit + 1) * unit
    return (-top if min(near) < 0 else 0), top


class LeafSlider(widgets.FloatSlider):  # type: ignore[misc]
    min: float
    max: float

    @validate("value")
    def _validate_value(self, proposal: Any) -> float:
        """Stretch for a value set from Python, where a plain slider would clamp it."""
        value = float(proposal["value"])
        if not abs(value) <= _REACH:
            raise InputError(f"A slider can't show {value}. Use set_leaf, or type it in the box.")
        self.min, self.max = min(self.min, math.floor(value)), max(self.max, math.ceil(value))
        return value


class LeafControl:
    """Calls `edit(leaf, value)` for a drag, and `type_in(leaf, text)` for typing."""

    def __init__(
        self,
        leaf: int,
        edit: Callable[[int, Value], None],
        type_in: Callable[[int, str], None],
        vertical: bool = True,
    ) -> None:
        self.leaf, self._edit, self._type_in = leaf, edit, type_in
        self._quiet = self._dragging = False
        size = {"height": "74px", "width": "28px", "margin": "4px 0 0"}
        self.slider = LeafSlider(
            orientation="vertical" if vertical else "horizontal",
            readout=False,
            layout=size if vertical else {"width": "300px"},
        )
        size = {"width": "94%", "max_width": "64px", "margin": "0"}
        self.box = widgets.Text(
            continuous_update=False, layout=size if vertical else {"width": "90px"}
        )
        self.slider.observe(self._slid, "value")
        self.box.observe(self._typed, "value")

    def show(self, value: Value, span: tuple[int, int]) -> None:
        """Display the leaf's value, without taking that for an edit."""
        self._quiet = True
        try:
            self.box.value = plain(value)
            if not self._dragging:
                self._park(value, *span)
        finally:
            self._quiet = False

    def _park(self, value: Value, low: int, high: int) -> None:
        near = max(low, min(high, value))
        decimals = 2 if high == 1 else next((d for d in (0, 1) if round(near, d) == near), 2)
        slider = self.slider
        # One message, so that the browser never clamps a new value to the old range.
        with slider.hold_sync():
            slider.value = round(float(near), decimals)
            slider.min, slider.max, slider.step = low, high, 10**-decimals

    def _slid(self, change: Any) -> None:
        value, old = change["new"], change["old"]
        if "value" in self.slider._property_lock:  # that is, if the browser sent it
            # Its arithmetic is slightly off, and it echoes parked values back as if they were new.
            decimals = round(-math.log10(self.slider.step))
            value, old = round(value, decimals), round(old, decimals)
        if self._quiet or value == old:
            return
        self._dragging = True
        try:
            self._edit(self.leaf, int(value) if value.is_integer() else value)
        finally:
            self._dragging = False

    def _typed(self, change: Any) -> None:
        if not self._quiet:
            self._type_in(self.leaf, change["new"])
