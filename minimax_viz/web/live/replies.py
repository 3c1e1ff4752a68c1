"""The one function that the worker calls: from a state and an action, to a new state and its HTML.

The page keeps the state and Python keeps none, so a worker that fails can simply be replaced.
"""

import json
from dataclasses import asdict
from typing import Any

from ...errors import InputError
from ...figures.painters.svg import svg
from .hunt_visit import HuntVisit
from .link import MAX_CHARACTERS, Link
from .visit import Visit, as_controls
from .visit_html import options_of, view_of, visit_html

Reply = dict[str, Any]
_ENTERING = ("open", "solve", "shape")


def respond(request: str) -> str:
    """`request` is JSON: the state, an action such as "layer:1", and the value of its control."""
    state, action, value = json.loads(request)
    if "you" in state:
        return json.dumps(shown(HuntVisit(**state).after(action, value)))
    old, (name, *details) = Visit.restored(state), action.split(":")
    if action == "download":
        return json.dumps(_download(old, value))
    visit = Visit.restored(json.loads(request)[0])  # a copy that shares nothing with `old`
    try:
        visit.slip = ""
        getattr(visit, f"on_{name}")(*details, value)
        reply = shown(visit)
    except InputError as error:
        return json.dumps(shown(_refused(old, name, value, error)))
    if not visit.embedded:
        reply |= _address(old, visit, name, value)
    if name in ("pick", "next") and visit.editing:
        reply["focus"] = "[name=leaf]"
    return json.dumps(reply)


def shown(visit: Visit | HuntVisit) -> Reply:
    html = visit.html() if isinstance(visit, HuntVisit) else visit_html(visit)
    return {"state": asdict(visit), "html": html}


def _address(old: Visit, new: Visit, action: str, value: str) -> Reply:
    """Back goes to the last tree or rule, and not to each step or to each value of a drag."""
    if action == "open":  # A link with no tree gets the one that is shown, so that it will last.
        return {} if _tree_in(value) else {"address": str(new.link), "replaces": True}
    is_dragged = new.picked and new.picked == new.edited == old.edited
    replaces = action == "step" or bool(is_dragged and new.link.tree != old.link.tree)
    return {} if new.link == old.link else {"address": str(new.link), "replaces": replaces}


def _refused(visit: Visit, action: str, value: str, error: InputError) -> Visit:
    """The visit as it was, with the reason near the control that was used."""
    reason = error.worded(as_controls)
    if action not in _ENTERING:
        visit.slip = reason
        return visit
    visit.note = reason
    if action != "shape":
        visit.shapes, visit.waiting = [], ""
    if action == "open":
        visit.note = f"This link can't be opened, so the picture is of another tree. {reason}"
        visit.typed = _tree_in(value)
    return visit


def _tree_in(fragment: str) -> str:
    """The text of a link's tree, even a broken one, which the reader can then mend."""
    try:
        return Link.read(fragment)[0].tree.strip()[:MAX_CHARACTERS]
    except InputError:
        return ""


def _download(visit: Visit, ending: str) -> Reply:
    """The picture as `mv.save` would write it."""
    from ...figures.painters.tikz import tikz  # The first picture doesn't wait for it.

    is_over = not (visit.link.step or visit.link.quiz or visit.editing)
    view = visit.outcome.film.still() if is_over else view_of(visit)
    scene = options_of(visit).setter(view)(view)
    return {"file": [f"tree.{ending}", (svg if ending == "svg" else tikz)(scene)]}
