"""A live picture of a tree, with room for one control lined up under each leaf."""

from collections.abc import Iterable, Mapping, Sequence

import ipywidgets as widgets

from ..figures.compose import compose, set_stage
from ..figures.layout import Frame
from ..figures.raster import quick_png
from ..figures.view import View
from ..trees.values import Value
from .common import discard

MOST_COLUMNS = 32  # With more leaves than this, a control under each would be too narrow to use.


class Canvas(widgets.Box):  # type: ignore[misc]
    """New PNG bytes go to one Image: unlike an Output, it doesn't flicker or keep figures."""

    def __init__(self, labels: Mapping[str, str] | None, column_width: float) -> None:
        self._labels, self._column_width = labels, column_width
        self.picture = widgets.Image(format="png", layout={"width": "100%", "margin": "0"})
        self._columns = widgets.HBox(layout={"flex": "0 0 auto"})
        self._sheet = widgets.VBox([self.picture, self._columns], layout={"width": "100%"})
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
        frame = Frame(gap=27, least_pitch=self._column_width if count else 0)
        stage = set_stage(view, self._labels, frame, spare_values)
        layout = stage.layout
        scene = compose(view, stage, heading=False, legend=bool(layout.left_out))
        self.picture.value = quick_png(scene)
        # In percentages, the controls stay under their leaves when a narrow window shrinks both.
        self._columns.layout.margin = f"0 0 0 {layout.left / scene.width:.3%}"
        self._columns.layout.width = f"{count * layout.pitch / scene.width:.3%}"
        smallest = 0.85 * self._column_width / layout.pitch if count else 0.7
        self._sheet.layout.max_width = f"{scene.width}px"
        self._sheet.layout.min_width = f"{round(scene.width * max(smallest, 0.7))}px"
