"""The front page, and each lesson as a plain page. They need no JavaScript."""

import base64
import re
import struct
from itertools import pairwise
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .lessons import description

TEMPLATES = Path(__file__).parent / "templates"


def write(site, course):
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
    )
    templates.filters.update(markdown=markdown, python=python)
    (site / "read").mkdir(parents=True)
    for lesson in course:
        cells = [(cell, outputs_of(cell, lesson, site / "read")) for cell in lesson.book.cells]
        page = templates.get_template("lesson.html").render(lesson=lesson, cells=cells, top="../")
        (site / f"read/{lesson.stem}.html").write_text(page, encoding="utf-8")
    glossary = next(one for one in course if any("## Glossary" in c.source for c in one.book.cells))
    front = templates.get_template("front.html").render(course=course, glossary=glossary, top="")
    (site / "index.html").write_text(front, encoding="utf-8")
    colours = HtmlFormatter(style="sas").get_token_style_defs("pre")
    style = (TEMPLATES / "style.css").read_text(encoding="utf-8")
    (site / "style.css").write_text(style + "\n".join(colours) + "\n", encoding="utf-8")


def outputs_of(cell, lesson, folder):
    """Each output as fields for the template. Pictures are written into `folder`."""
    shown = []
    for number, output in enumerate(cell.get("outputs", [])):
        if output.output_type == "stream":
            shown.append({"text": output.text.rstrip()})
        elif output.metadata.get("widget"):
            shown.append({"widget": True})
        elif "image/png" in output.data:
            png = base64.b64decode(output.data["image/png"])
            src = f"{lesson.stem}-{cell.execution_count}-{number}.png"
            (folder / src).write_bytes(png)
            across, down = struct.unpack(">II", png[16:24])
            width = round(output.metadata.get("image/png", {}).get("width", across))
            size = {"width": width, "height": round(down * width / across)}
            shown.append({"src": src, "alt": description(cell, output), **size})
        elif "text/html" in output.data:
            shown.append({"html": Markup(output.data["text/html"])})
        else:
            shown.append({"text": output.data["text/plain"]})
    return shown


def python(code):
    return Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip())


def markdown(text):
    """As Jupyter shows it, with the same names for headings, but with links to the plain pages."""
    parser = MarkdownIt(
        options_update={"highlight": lambda code, kind, _: kind == "python" and str(python(code))}
    ).enable("table")
    tokens = parser.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", following.content.replace(" ", "-"))
        for link in (child for child in token.children or [] if child.type == "link_open"):
            link.attrSet("href", re.sub(r"^(\w+)\.ipynb", r"\1.html", link.attrGet("href")))
    return Markup(parser.renderer.render(tokens, parser.options, {}))
