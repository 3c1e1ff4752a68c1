"""A live picture of a tree, with room for one control lined up under each leaf."""

from collections.abc import Iterable, Mapping, Sequence

import ipywidgets as widgets

from ..figures.compose import compose, set_stage
from ..figures.layout import Frame
from ..figures.raster import quick_png
from ..figures.view import View
from ..trees.values import Value
from .common import discard, stylesheet

MOST_COLUMNS = 32  # With more leaves than this, a control under each would be too narrow to use.
_COLUMN_WIDTH = 30
# Without its usual padding, a box this narrow still shows three digits.
_STYLE = """.mv-leaves .widget-text input {
  padding: 0 !important; text-align: center; text-overflow: ellipsis }"""


class Canvas(widgets.Box):  # type: ignore[misc]
    """New PNG bytes go to one Image: unlike an Output, it doesn't flicker or keep figures."""

    def __init__(self, labels: Mapping[str, str] | None = None) -> None:
        self._labels = labels
        self.picture = widgets.Image(format="png", layout={"width": "100%", "margin": "0"})
        self._columns = widgets.HBox(layout={"flex": "0 0 auto"})
        self._columns.add_class("mv-leaves")
        style = stylesheet(_STYLE)
        self._sheet = widgets.VBox([self.picture, self._columns, style], layout={"width": "100%"})
        super().__init__([self._sheet], layout={"overflow": "auto hidden", "flex": "0 0 auto"})

    def set_columns(self, columns: Sequence[Sequence[widgets.Widget]]) -> None:
        """Replace the controls under the leaves, and close the old ones."""
        old = self._columns.children
        layout = {"align_items": "center", "flex": "1 1 0", "min_width": "0", "overflow": "visible"}
        self._columns.children = [widgets.VBox(parts, layout=layout) for parts in columns]
        for column in old:
            discard(column)

    def show(self, view: View, spare_values: Iterable[Value] = ()) -> None:
        count = len(self._columns.children)
        frame = Frame(gap=27, least_pitch=_COLUMN_WIDTH if count else 0)
        stage = set_stage(view, self._labels, frame, spare_values)
        layout = stage.layout
        scene = compose(view, stage, heading=False, legend=bool(layout.left_out))
        self.picture.value = quick_png(scene)
        # In percentages, the controls stay under their leaves when a narrow window shrinks both.
        self._columns.layout.margin = f"0 0 0 {layout.left / scene.width:.3%}"
        self._columns.layout.width = f"{count * layout.pitch / scene.width:.3%}"
        smallest = max(0.6, _COLUMN_WIDTH / layout.pitch if count else 0)
        self._sheet.layout.max_width = f"{scene.width}px"
        self._sheet.layout.min_width = f"{round(scene.width * smallest)}px"
