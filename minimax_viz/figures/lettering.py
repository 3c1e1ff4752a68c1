"""Measure, wrap and outline text. It never passes through mathtext, so `$` is only a dollar."""

import unicodedata
import warnings
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

FAMILY = "DejaVu Sans"  # It ships with Matplotlib, so pictures match on every machine.
CAP_HEIGHT = 0.73
_EM = text_to_path.FONT_SCALE


def _properties(families: list[str], bold: bool) -> FontProperties:
    return FontProperties(
        family=families,
        weight="bold" if bold else "normal",
        size=_EM,
        style="normal",
        variant="normal",
        stretch="normal",
    )


@cache
def _characters(family: str, bold: bool) -> frozenset[int]:
    try:
        path = font_manager.findfont(_properties([family], bold), fallback_to_default=False)
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError, ValueError):  # a font that is broken, or since removed
        return frozenset()


@cache
def _family_with(char: str, bold: bool) -> str | None:
    """DejaVu Sans if it has this character, or else any installed font that does."""
    if ord(char) in _characters(FAMILY, bold):
        return FAMILY
    # Last Resort has a placeholder for everything, and the others put symbols at odd code points.
    unfit = ("Last Resort", "STIX", "cm")
    fonts = [f for f in font_manager.fontManager.ttflist if (f.weight, f.style) == (400, "normal")]
    others = sorted({f.name for f in fonts if not f.name.startswith(unfit)})
    return next((name for name in others if ord(char) in _characters(name, False)), None)


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)


@lru_cache(maxsize=4096)
def typeset(text: str, bold: bool) -> tuple[str, FontProperties]:
    """The text as it can be printed, with a box for each unknown character, and its fonts."""
    text = "".join(char if _family_with(char, bold) else "□" for char in _tidy(text))
    extra = sorted({_family_with(char, bold) or FAMILY for char in text} - {FAMILY})
    return text, _properties([FAMILY, *extra], bold and not extra)  # They may have no bold.


def warn_if_unprintable(texts: Iterable[str]) -> None:
    """One warning for all of the characters that no font has."""
    hit = [t for t in dict.fromkeys(texts) if not all(_family_with(c, False) for c in _tidy(t))]
    if hit:
        listed = ", ".join(hit[:5]) + (f" and {len(hit) - 5} more" if len(hit) > 5 else "")
        warnings.warn(
            f"No installed font has all of the characters in {listed}, so they are drawn as □. "
            "Install a font for that script, such as Noto Sans, and clear Matplotlib's font cache.",
            stacklevel=3,
        )


@cache
def _advance(char: str, bold: bool) -> float:
    char, properties = typeset(char, bold)
    own = _properties(properties.get_family()[-1:], properties.get_weight() == "bold")
    font = font_manager.get_font(font_manager.findfont(own))
    font.set_size(_EM, 72)
    return sum(font.load_char(ord(c)).linearHoriAdvance for c in char) / 65536 / _EM


@lru_cache(maxsize=4096)
def _ems(text: str, bold: bool) -> float:
    return sum(_advance(char, bold) for char in text)


def width(text: str, size: float, bold: bool = False) -> float:
    return size * _ems(text, bold)


@lru_cache(maxsize=1024)
def outline(text: str, bold: bool) -> Path:
    """The letters as one path, one unit to the em, starting at the baseline's left end."""
    text, properties = typeset(text, bold)
    vertices, codes = text_to_path.get_text_path(properties, text, ismath=False)
    return Path(np.reshape(vertices, (-1, 2)) / _EM, np.asarray(codes, dtype=Path.code_type))


def wrap(text: str, size: float, room: float, most: int, bold: bool = False) -> list[str]:
    """Break text into at most `most` lines no wider than `room`, ending in … if more was left."""
    rest, lines = " ".join(text.split()), list[str]()
    while rest and len(lines) < most:
        fits = _count_that_fit(rest, room / size, bold)
        if fits < len(rest) and len(lines) == most - 1:
            return [*lines, rest[: _count_that_fit(rest, room / size - 1, bold)].rstrip() + "…"]
        if fits < len(rest) and " " in rest[: fits + 1]:
            fits = rest.rindex(" ", 0, fits + 1)
        lines.append(rest[:fits])
        rest = rest[fits:].lstrip()
    return lines


def _count_that_fit(text: str, ems: float, bold: bool) -> int:
    for count, char in enumerate(text):
        ems -= _advance(char, bold)
        if ems < 0:
            return max(count, 1)
    return len(text)
