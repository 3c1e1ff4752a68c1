"""Learn and teach game-tree search.

>>> import minimax_viz as mv
>>> mv.minimax([20, 90, 100, 50, 45, 56, 80, 70]).value
90

The public names are listed in __init__.pyi. Each loads on first use, so a search never waits for
Matplotlib or ipywidgets.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
