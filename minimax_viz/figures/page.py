"""One self-contained web page that steps through a search. It needs no network and no Python."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import BinaryIO

from PIL import Image

from .paint import pixels
from .raster import sharp_zoom, small_png
from .scene import Scene
from .view import View

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A game-tree search, step by step</title>
<style>
  body { font: 17px/1.4 system-ui, sans-serif; color: #1F2933; background: white;
         max-width: max-content; margin: 1em auto; padding: 0 1em }
  h1 { font-size: 1.25em; margin: 0.6em 0 0.3em }
  p { width: 0; min-width: 100%; min-height: 2.8em; margin: 0.4em 0 }
  img { max-width: 100%; height: auto }
  button { font: inherit; padding: 0.3em 1em }
  small { color: #52606D; margin-left: 0.6em }
</style>
<nav>
  <button id="back">Back</button> <button id="forward">Forward</button>
  <small>or use the arrow keys</small>
</nav>
<main aria-live="polite">
"""

_TAIL = """</main>
<script>
  const steps = document.querySelectorAll("section");
  const back = document.getElementById("back"), forward = document.getElementById("forward");
  let now = 0;
  function go(step) {
    now = Math.max(0, Math.min(steps.length - 1, step));
    steps.forEach((section, index) => { section.hidden = index !== now; });
    back.disabled = now === 0;
    forward.disabled = now === steps.length - 1;
  }
  back.onclick = () => go(now - 1);
  forward.onclick = () => go(now + 1);
  addEventListener("keydown", (event) => {
    const to = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: Infinity }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(to);
  });
  go(0);
</script>
</html>
"""


def write_page(steps: Iterable[tuple[View, Scene]], file: BinaryIO) -> None:
    file.write(_HEAD.encode())
    for view, scene in steps:
        png = small_png(Image.fromarray(pixels(scene, sharp_zoom(scene.width))))
        section = (
            f"<section><h1>{escape(view.title)}</h1>\n"
            f'<img width="{scene.width}" height="{scene.height}" alt="{escape(scene.description)}" '
            f'src="data:image/png;base64,{b64encode(png).decode()}">\n'
            f"<p>{escape(view.subtitle)}</p></section>\n"
        )
        file.write(section.encode(errors="replace"))
    file.write(_TAIL.encode())
