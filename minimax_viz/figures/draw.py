"""Draw a tree or a search on a Matplotlib figure."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..errors import InputError, quote
from ..search.record import Record, Rules
from ..search.result import Result, record_of
from ..search.walk import search
from ..trees.build import build
from ..trees.node import NodeId
from . import view as views
from .compose import compose, set_stage
from .layout import Frame, check_size
from .lettering import warn_if_unprintable
from .paint import SceneArtist
from .raster import sharp_zoom, small_png
from .scene import Scene
from .view import View


class Picture(Figure):
    """A Figure that shows itself once in a notebook, whether or not pyplot has been imported."""

    description = ""

    def png(self, zoom: float = 1) -> bytes:
        file = BytesIO()
        self.savefig(file, format="png", dpi=100 * zoom, bbox_inches=self.bbox_inches)
        return file.getvalue()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        width = round(self.get_figwidth() * 100)
        image = Image.open(BytesIO(self.png(sharp_zoom(width))))
        data = {"image/png": small_png(image), "text/plain": repr(self)}
        return data, {"image/png": {"width": width, "alt": self.description}}

    def __repr__(self) -> str:
        return f"<picture: {self.description}>"


def draw(
    tree_or_result: object,
    *,
    step: int | None = None,
    solved_layers: int | None = None,
    labels: Mapping[str, str] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Draw a tree as an unsolved puzzle, or a Result with its values, cuts and best play.

    `step=i` shows the search at `steps[i]`. `solved_layers=k` fills in only the lowest k layers of
    choices. Given a tree alone, both use minimax. `labels` captions the bands, by the keys "max",
    "min", "chance" and "leaves". With `ax`, the picture goes on those axes, and their figure is
    returned.

    >>> import minimax_viz as mv
    >>> draw(mv.minimax([3, 5, 2, 9]))
    <picture: Minimax: MAX can be sure of 3. MAX plays move 0. Every leaf was read.>
    """
    if not isinstance(ax, Axes | None):
        raise InputError(f"ax must be one Matplotlib Axes, such as axes[0], not {quote(ax)}.")
    view = choose_view(tree_or_result, step, solved_layers)
    if title is not None:
        view = replace(view, title=str(title))
    frame = Frame() if ax is None else Frame(room=max(480, ax.bbox.width / ax.figure.dpi * 100))
    scene = compose(view, set_stage(view, labels, frame))
    warn_if_unprintable(label.text for label in scene.labels)
    if ax is None:
        return picture(scene)
    show_on(ax, scene)
    return ax.figure.figure


def flagged(
    tree_or_result: object,
    *,
    title: str,
    subtitle: str = "",
    nodes: Collection[NodeId],
    caption: str,
) -> Picture:
    """Draw a tree or a Result with rings round `nodes`, which the legend explains by `caption`."""
    view = choose_view(tree_or_result)
    view = replace(view, title=title, subtitle=subtitle, flagged=nodes, flag_caption=caption)
    return picture(compose(view, set_stage(view)))


def choose_view(subject: object, step: int | None = None, solved_layers: int | None = None) -> View:
    if step is not None and solved_layers is not None:
        raise InputError("Give step or solved_layers, not both: they are two ways through a tree.")
    subject = record_of(subject) if isinstance(subject, Result) else subject
    tree = subject.tree if isinstance(subject, Record) else build(subject)
    check_size(tree)
    if step is None and solved_layers is None and not isinstance(subject, Record):
        return views.puzzle(tree)
    result = subject if isinstance(subject, Record) else search(tree, Rules())
    if solved_layers is not None:
        return views.solved_from_below(result, solved_layers)
    return views.finished(result) if step is None else views.at_step(result, step)


def picture(scene: Scene) -> Picture:
    size = (scene.width / 100, scene.height / 100)
    figure = Picture(figsize=size, dpi=100, facecolor="white")
    figure.set_layout_engine("none")
    FigureCanvasAgg(figure)
    figure.description = scene.description
    show_on(figure.add_axes((0, 0, 1, 1)), scene)
    return figure


def show_on(ax: Axes, scene: Scene) -> None:
    for earlier in [artist for artist in ax.artists if isinstance(artist, SceneArtist)]:
        earlier.remove()
    ax.add_artist(SceneArtist(scene))
    ax.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal", anchor="N")
    ax.set_axis_off()
