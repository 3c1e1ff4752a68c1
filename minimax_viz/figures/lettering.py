"""Measure and wrap text, by a table of DejaVu Sans widths that scripts/measure_font.py makes."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pkgutil import get_data

CAP_HEIGHT = 0.73
CODE_ADVANCE = 1233 / 2048  # the width of every character of DejaVu Sans Mono, in ems
_BREAK = re.compile("(?<!=) (?!=)")  # "β = 5" stays on one line.


@cache
def _table(bold: bool) -> dict[int, int]:
    fonts = json.loads(get_data(__name__, "widths.json") or b"")  # The site imports from a zip.
    runs = fonts["bold" if bold else "normal"].items()
    return {code: units for start, run in runs for code, units in enumerate(run, int(start))}


def tidy(text: str) -> str:
    """One line, of characters that any file can hold."""
    if text.isprintable():
        return unicodedata.normalize("NFC", text)
    kept = []
    for char in unicodedata.normalize("NFC", text):
        kind = unicodedata.category(char)
        broken = kind == "Cs" or char in "\ufffe\uffff"
        kept.append(" " if kind in ("Cc", "Zl", "Zp") else "\ufffd" if broken else char)
    return "".join(kept)


@lru_cache(maxsize=4096)
def is_measured(text: str, bold: bool) -> bool:
    """Is its width known? Not if the font lacks a letter, or joins them as Arabic does."""
    return all(
        ord(char) in _table(bold) and unicodedata.bidirectional(char) not in ("AL", "R")
        for char in tidy(text)
    )


@cache
def _advance(char: str, bold: bool) -> float:
    """A character that the table lacks gets a whole em, as a Chinese one needs."""
    return sum(_table(bold).get(ord(c), 2048) for c in tidy(char)) / 2048


@lru_cache(maxsize=4096)
def _ems(text: str, bold: bool) -> float:
    return sum(_advance(char, bold) for char in text)


def width(text: str, size: float, bold: bool = False) -> float:
    return size * _ems(text, bold)


def wrap(text: str, size: float, room: float, most: int, bold: bool = False) -> list[str]:
    """Break text into at most `most` lines no wider than `room`, ending in … if more was left."""
    rest, lines = " ".join(text.split()), list[str]()
    while rest and len(lines) < most:
        fits = _count_that_fit(rest, room / size, bold)
        if fits < len(rest) and len(lines) == most - 1:
            return [*lines, rest[: _count_that_fit(rest, room / size - 1, bold)].rstrip() + "…"]
        spaces = [space.start() for space in _BREAK.finditer(rest) if space.start() <= fits]
        if fits < len(rest) and spaces:
            fits = spaces[-1]
        lines.append(rest[:fits])
        rest = rest[fits:].lstrip()
    return lines


def fitted(text: str, room: float, tries: Iterable[tuple[float, int]]) -> tuple[list[str], float]:
    """The lines and their type size, by the first (size, most lines) that holds all of the text."""
    for size, most in tries:
        lines = wrap(text, size, room, most)
        if not lines or not lines[-1].endswith("…"):
            break
    return lines, size


@lru_cache(maxsize=256)
def _count_that_fit(text: str, ems: float, bold: bool) -> int:
    for count, char in enumerate(text):
        ems -= _advance(char, bold)
        if ems < 0:
            return max(count, 1)
    return len(text)
