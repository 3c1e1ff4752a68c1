"""How the built-in games show themselves in a notebook."""

from typing import Any


class Shown:
    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {"image/svg+xml": self._repr_svg_()}

    def _repr_svg_(self) -> str:
        from .svg import position_svg  # It imports the games, which import this.

        return position_svg(self)
