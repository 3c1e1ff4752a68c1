"""How the built-in games show themselves in a notebook. Only then do they load the pictures."""

from typing import Any


class Shown:
    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        from ..figures import boards, showing

        return showing.bundle(boards.position_scene(self), repr(self))

    def _repr_svg_(self) -> str:
        from ..figures import boards
        from ..figures.painters.svg import svg

        return svg(boards.position_scene(self))
