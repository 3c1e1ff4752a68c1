"""`watch`: make the learner's own call, and report on it."""

from collections.abc import Callable

from ..report import Report


def watch(function: Callable[..., object], /, *args: object, **kwargs: object) -> Report:
    """Call `function(*args, **kwargs)` once, and judge the tree that its calls form."""
    raise NotImplementedError("watch can't judge a run yet.")
