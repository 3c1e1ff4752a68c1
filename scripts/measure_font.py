"""Write the table of DejaVu Sans widths by which the package measures text."""

import json
from pathlib import Path

from matplotlib import font_manager, ft2font

TABLE = Path(__file__).parent.parent / "minimax_viz/figures/widths.json"


def runs(weight):
    """For each unbroken run of code points, the first, and the widths in 2048ths of an em."""
    path = font_manager.findfont(font_manager.FontProperties(family=["DejaVu Sans"], weight=weight))
    font = font_manager.get_font(path)
    font.set_size(2048, 72)
    found, start, last = {}, None, -2
    for code in sorted(font.get_charmap()):
        start, last = (start if code == last + 1 else code), code
        glyph = font.load_char(code, ft2font.LoadFlags.NO_HINTING)
        found.setdefault(start, []).append(round(glyph.linearHoriAdvance / 65536))
    return found


def table():
    return json.dumps({w: runs(w) for w in ("normal", "bold")}, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    TABLE.write_text(table())
