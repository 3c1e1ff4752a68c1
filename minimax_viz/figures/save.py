"""Export a picture, or a whole search. The same input always gives the same bytes."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from PIL import GifImagePlugin, Image, ImageChops
from tqdm import tqdm

from ..atomic import replacing
from ..errors import InputError, quote, true_or_false
from ..trees.limits import MAX_EXPORT_STEPS
from . import view as views
from .compose import compose, set_stage
from .draw import choose_view, picture
from .lettering import warn_if_unprintable
from .page import write_page
from .paint import pixels
from .raster import few_colours
from .scene import Scene

T = TypeVar("T")

FORMATS = (".png", ".svg", ".pdf", ".gif", ".html")


def save(
    tree_or_result: object,
    path: str | os.PathLike[str],
    *,
    steps: bool = False,
    labels: Mapping[str, str] | None = None,
) -> None:
    """Write a .png, .svg or .pdf still, a .gif of the search, or an .html page of its steps.

    With `steps=True` a PDF has a page a step. The steps of a tree alone are those of minimax.
    If anything goes wrong, an earlier file of that name is left as it was.

    >>> import tempfile, minimax_viz as mv
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(mv.alphabeta([3, 5, 2, 9]), f"{folder}/slides.pdf", steps=True)
    """
    target = checked_path(path)
    kind = target.suffix.lower()
    if true_or_false(steps, "steps") and kind in (".png", ".svg"):
        raise InputError(f"A {kind} file holds one picture. For steps, use .pdf, .gif or .html.")
    moving = steps or kind in (".gif", ".html")
    view = choose_view(tree_or_result, step=0 if moving else None)
    stage = set_stage(view, labels)
    still = compose(view, stage)
    warn_if_unprintable(label.text for label in still.labels)
    if not moving or view.result is None:
        with replacing(target) as file:
            _write_still(still, file, kind)
        return

    result, count = view.result, len(view.result.events)
    if count > MAX_EXPORT_STEPS:
        raise InputError(
            f"This search has {count:,} steps, and the limit for an export is "
            f"{MAX_EXPORT_STEPS:,}. Use a smaller tree, or save a still."
        )
    moments = (views.at_step(result, step) for step in progress(range(count), "step"))
    with replacing(target) as file:
        if kind == ".html":
            write_page(((each, compose(each, stage, heading=False)) for each in moments), file)
        elif kind == ".gif":
            _write_gif((compose(each, stage) for each in moments), file, count)
        else:
            with pdf_pages(file) as pages:
                for each in moments:
                    pages.savefig(picture(compose(each, stage)))  # type: ignore[no-untyped-call]


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'path must be a file name such as "tree.png", not {quote(path)}.')
    target = Path(path).expanduser()
    if target.suffix.lower() not in FORMATS:
        raise InputError(
            f"Can't save {target.name!r}. End its name in one of {', '.join(FORMATS)}."
        )
    return target


def progress(items: Sequence[T], unit: str) -> Iterable[T]:
    """Show a progress bar, if there are enough items to keep someone waiting."""
    return tqdm(items, unit=unit) if len(items) >= 30 else items


@contextmanager
def _repeatable() -> Iterator[None]:
    """Shut out the user's own export settings, and the random ids in an SVG."""
    defaults = matplotlib.rcParamsDefault.find_all(r"^(savefig|svg|pdf)\.")
    with matplotlib.rc_context(defaults):
        matplotlib.rcParams["svg.hashsalt"] = "minimax_viz"
        matplotlib.rcParams["pdf.fonttype"] = 42  # TrueType, so that any text can be searched
        yield


@contextmanager
def pdf_pages(file: BinaryIO) -> Iterator[PdfPages]:
    with _repeatable(), PdfPages(file, metadata={"CreationDate": None}) as pages:
        yield pages


def _write_still(scene: Scene, file: BinaryIO, kind: str) -> None:
    metadata: dict[str, dict[str, str | None]] = {
        ".png": {"Description": scene.description},
        ".svg": {"Date": None, "Title": scene.description},
        ".pdf": {"CreationDate": None},
    }
    with _repeatable():
        picture(scene).savefig(file, format=kind[1:], dpi=200, metadata=metadata[kind])


def _write_gif(scenes: Iterable[Scene], file: BinaryIO, count: int) -> None:
    """Frame by frame, since Image.save would hold them all in memory."""
    previous = None
    for index, scene in enumerate(scenes):
        frame = Image.fromarray(pixels(scene)).convert("RGB")
        box = (0, 0, *frame.size)
        if previous is None:
            header, _ = GifImagePlugin.getheader(few_colours(frame), info={"loop": 0})
            file.writelines(header)
        else:
            box = ImageChops.difference(frame, previous).getbbox() or box
        changed, pause = few_colours(frame.crop(box)), 5000 if index == count - 1 else 2200
        file.writelines(
            GifImagePlugin.getdata(changed, box[:2], duration=pause, include_color_table=True)
        )
        previous = frame
    file.write(b";")  # the GIF trailer
