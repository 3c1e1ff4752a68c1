"""Scenes as the pages of a PDF, with real text."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from matplotlib.backends.backend_pdf import FigureCanvasPdf, PdfPages
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from ..scene import Scene
from .mpl import SceneArtist


@contextmanager
def pdf_pages(file: BinaryIO) -> Iterator[Callable[[Scene], None]]:
    """Gives a function that adds a page. It avoids savefig, which obeys the user's settings."""
    with PdfPages(file, metadata={"CreationDate": None}) as pages:

        def add_page(scene: Scene) -> None:
            figure = Figure(figsize=(scene.width / 100, scene.height / 100), frameon=False)
            figure.set_layout_engine("none")
            artist = SceneArtist(scene)
            upright = Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1)
            artist.set_transform(upright + figure.transFigure)
            figure.add_artist(artist)
            FigureCanvasPdf(figure).print_pdf(pages)  # type: ignore[no-untyped-call]

        yield add_page
