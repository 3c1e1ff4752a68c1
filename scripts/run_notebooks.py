"""Run the notebooks named, or else all of them, and save them with their outputs."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from minimax_viz.atomic import replacing
from minimax_viz.tutorial import notebooks


def refresh(path):
    book = nbformat.read(path, as_version=4)
    options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    NotebookClient(book, **options).execute(cwd=path.parent)
    book.metadata = {"kernelspec": book.metadata.kernelspec, "language_info": {"name": "python"}}
    for cell in book.cells:
        for output in cell.get("outputs", []):
            # With no kernel behind it, a saved widget would show as an error. Its text stays,
            # with a flag for the web site.
            if output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None):
                output.metadata["widget"] = True
    with replacing(path) as file:
        file.write(nbformat.writes(book).encode() + b"\n")


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or notebooks():
        print(path.name, flush=True)
        refresh(path)
