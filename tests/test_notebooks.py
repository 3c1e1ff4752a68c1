"""What nbval can't see: cells that it would pass over, folded solutions, and links."""

import json
import re
import subprocess
import sys

import matplotlib
import nbformat
import pytest
from matplotlib import pyplot

from tests.lab import NOTEBOOKS

ROOT = NOTEBOOKS.parent
BOOKS = sorted(NOTEBOOKS.glob("0*.ipynb"))
each_book = pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.stem)


def python_blocks(markdown):
    return re.findall(r"```python\n(.*?)```", markdown, re.DOTALL)


@each_book
def test_every_code_cell_was_run_in_order_and_is_checked(path):
    book = nbformat.read(path, 4)
    cells = [cell for cell in book.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    markers = json.dumps([(cell.source, cell.metadata) for cell in cells])
    assert not re.search(r"(?i)nbval|raises-exception", markers)
    assert "widgets" not in book.metadata
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"


@each_book
def test_a_picture_on_the_last_line_shows_exactly_once(path):
    cells = nbformat.read(path, 4).cells
    drawing = [c for c in cells if c.source.splitlines()[-1].startswith("mv.draw(")]
    assert drawing or "ax=" in json.dumps(cells)
    for cell in drawing:
        assert ["image/png" in output.data for output in cell.outputs] == [True]


@each_book
@pytest.mark.filterwarnings("ignore:.*non-interactive")
def test_every_folded_solution_works_where_it_stands(path):
    matplotlib.use("agg")
    scope, solved, exercises = {"__name__": "__main__"}, 0, 0
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, scope)
            continue
        exercises += len(re.findall(r"(?m)^\*\*\d\. ", cell.source))
        if "<summary>Solution</summary>" in cell.source:
            (solution,) = python_blocks(cell.source)
            assert "<summary>Hint</summary>" in cell.source and "assert " in solution
            exec(solution, dict(scope))
            solved += 1
    pyplot.close("all")
    assert solved == exercises >= 3


def test_a_wrong_saved_number_fails_nbval(tmp_path):
    book = nbformat.read(BOOKS[0], 4)
    place = next(i for i, c in enumerate(book.cells) if c.source == "minimax(0, 0, 3, True, boxes)")
    del book.cells[place + 1 :]
    (answer,) = book.cells[place].outputs
    assert answer.data["text/plain"] == "90"
    answer.data["text/plain"] = "100"
    nbformat.write(book, tmp_path / "wrong.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "wrong.ipynb"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (
        re.search(r"\b1 failed, \d+ passed", done.stdout) and "Cell outputs differ" in done.stdout
    )


@pytest.mark.parametrize(
    "path", [*BOOKS, ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(path):
    text = path.read_text(encoding="utf-8")
    if path in BOOKS:
        text = "".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
    links = re.findall(r"\]\(([^)#\s]+)[^)]*\)", re.sub(r"(?s)```.*?```|`[^`]*`", "", text))
    assert [link for link in links if not (path.parent / link).exists()] == []
    if path in BOOKS:  # An installed copy has only the notebooks beside it.
        assert set(links) <= {book.name for book in BOOKS}
    if path in BOOKS[:-1]:
        assert links[-1] == BOOKS[BOOKS.index(path) + 1].name


def test_the_readmes_example_prints_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    example = python_blocks((ROOT / "README.md").read_text(encoding="utf-8"))[0]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", example) != []
