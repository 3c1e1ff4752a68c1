"""Encode pixels: fast for a live widget, small for a notebook or a GIF."""

import struct
import zlib
from io import BytesIO

import numpy as np
from PIL import Image

from .paint import pixels
from .scene import Scene


def quick_png(scene: Scene) -> bytes:
    """A PNG for a live widget. Pillow's search for each row's best filter takes most of a frame."""
    image = pixels(scene)
    height, width, _ = image.shape
    rows = np.zeros((height, 1 + 3 * width), np.uint8)  # Each row starts with filter 0: none.
    for channel in range(3):
        rows[:, 1 + channel :: 3] = image[..., channel]
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8-bit RGB
    packer = zlib.compressobj(level=1, memLevel=6)
    chunks = (b"IHDR" + header, b"IDAT" + packer.compress(rows.data) + packer.flush(), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def sharp_zoom(width: float) -> int:
    """Twice the pixels, for dense screens, unless the picture will be shrunk to fit anyway."""
    return 2 if width < 1500 else 1


def small_png(image: Image.Image) -> bytes:
    file = BytesIO()
    few_colours(image).save(file, format="png")
    return file.getvalue()


def few_colours(image: Image.Image) -> Image.Image:
    """The image in its 256 commonest colours. Pillow's quantizers would tint the white paper."""
    packed = np.asarray(image.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF
    colours, counts = np.unique(packed, return_counts=True)
    rgb = (colours[:, None] >> (0, 8, 16) & 0xFF).astype(np.int32)
    kept = rgb[np.argsort(-counts, kind="stable")[:256]]
    nearest = np.zeros(1 << 24, np.uint8)
    nearest[colours] = ((kept**2).sum(axis=1) - 2 * rgb @ kept.T).argmin(axis=1)
    small = Image.fromarray(nearest[packed])
    small.putpalette(kept.astype(np.uint8).tobytes())
    return small
