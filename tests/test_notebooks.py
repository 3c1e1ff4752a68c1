"""What nbval can't see: the lessons as first opened, folded solutions, and links."""

import ast
import json
import re
import subprocess
import sys
from functools import cache

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import minimax_viz as mv
from tests.lab import NOTEBOOKS

ROOT = NOTEBOOKS.parent
BOOKS = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
HINT, SOLUTION = "<summary>Hint</summary>", "<summary>Solution</summary>"
each_book = pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.stem)


@cache
def read(path):
    return nbformat.read(path, 4)


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def python_blocks(markdown):
    return re.findall(r"```python\n(.*?)```", markdown, re.DOTALL)


def tags(cell):
    return set(cell.metadata.get("tags", []))


@each_book
def test_every_code_cell_was_run_in_order_and_is_checked(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    markers = json.dumps([(cell.source, cell.metadata) for cell in cells])
    assert not re.search(r"(?i)nbval|raises-exception", markers)
    assert "widgets" not in read(path).metadata
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"


@each_book
def test_a_picture_on_the_last_line_shows_exactly_once(path):
    for cell in code_cells(path):
        if cell.source.splitlines()[-1].startswith("mv.draw("):
            assert sum("image/png" in output.get("data", {}) for output in cell.outputs) == 1


@each_book
def test_every_saved_picture_shows_before_the_notebook_is_trusted(path):
    forms = [out.data for cell in code_cells(path) for out in cell.outputs if "data" in out]
    pictures = [
        data
        for data in forms
        if any(kind.startswith("image/") for kind in data)
        or re.search(r"<svg|image/svg", data.get("text/html", ""))
    ]
    assert pictures
    assert [data["text/plain"] for data in pictures if "image/png" not in data] == []


@each_book
def test_a_reader_is_not_marked_wrong_before_answering(path):
    assert "not right" in str(mv.mark([1, 2], value=0))
    for cell in code_cells(path):
        scolds = "not right" in json.dumps(cell.outputs)
        assert scolds == ("wrong-on-purpose" in tags(cell)), cell.source


@each_book
def test_each_exercise_has_a_hint_and_then_a_solution_in_cells_of_their_own(path):
    """A double click opens a cell's source, with all that is folded in it."""
    sources = [cell.source for cell in read(path).cells]
    for source in (source for source in sources if "<details>" in source):
        assert source.count("<details>") == 1 and source.endswith("</details>"), source
    hints = [place for place, source in enumerate(sources) if HINT in source]
    assert [place - 1 for place, source in enumerate(sources) if SOLUTION in source] == hints
    assert len(hints) == len(re.findall(r"(?m)^\*\*\d\. ", prose(path))) >= 3


@each_book
def test_code_that_the_web_site_cannot_run_is_tagged(path):
    uses = {"needs-matplotlib": r"\bplt\b|matplotlib", "needs-numpy": r"\bnp\b|numpy|layer_values"}
    for cell in read(path).cells:
        code = cell.source if cell.cell_type == "code" else "".join(python_blocks(cell.source))
        needs = {tag for tag, pattern in uses.items() if re.search(pattern, code)}
        assert needs == tags(cell) & set(uses), cell.source
        assert "%pip" not in code
        if "plt.show()" in code:
            assert cell.metadata.get("alt"), "A pyplot figure can't describe itself."


@pytest.mark.parametrize(
    "word",
    ["adversarial search", "zero-sum", "terminal state", "utility", "expectimax", "heuristic"],
)
def test_a_word_that_exams_use_is_given_where_the_glossary_says(word):
    glossary = prose(NOTEBOOKS / "08_practice.ipynb")
    (name,) = re.findall(rf"(?im)^\| \*\*{word}\*\* \|.*\]\((\w+\.ipynb)\)", glossary)
    assert next(book.name for book in BOOKS if word in prose(book).lower()) == name
    assert f"**{word}**" in prose(NOTEBOOKS / name)


def names_in(tree):
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def names_bound(tree):
    """The globals that this code may set or change."""
    match tree:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.alias(name=name, asname=other):
            return {other or name.split(".")[0]}
        case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            return names_in(tree)
        case ast.Attribute(ctx=ast.Store()):
            return names_in(tree)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(id=owner)), args)) if owner != "mv":
            # graph.add_edge(...) changes its owner, and nx.set_node_attributes(graph) its argument.
            return {owner, *(arg.id for arg in args if isinstance(arg, ast.Name))}
        case ast.comprehension():
            return set()
    return set().union(*map(names_bound, ast.iter_child_nodes(tree)))


def statements_needed(path, solutions):
    """Each cell's statements that the solutions rest on. Running all the rest is nbval's job."""
    cells = {cell.id: ast.parse(cell.source).body for cell in code_cells(path)}
    wanted, known = names_in(ast.parse("\n".join(solutions))), None
    while wanted != known:
        known = wanted
        kept = {key: [s for s in body if names_bound(s) & known] for key, body in cells.items()}
        wanted = known.union(*(names_in(s) for body in kept.values() for s in body))
    return kept


@each_book
def test_every_folded_solution_works_where_it_stands(path):
    cells = read(path).cells
    solutions = {cell.id: python_blocks(cell.source) for cell in cells if SOLUTION in cell.source}
    needed = statements_needed(path, [code for (code,) in solutions.values()])
    scope = {"__name__": "__main__"}
    for cell in cells:
        if cell.id in needed:
            exec(compile(ast.Module(needed[cell.id], []), path.name, "exec"), scope)
        for code in solutions.get(cell.id, []):
            assert "assert " in code or ".require()" in code
            exec(code, dict(scope))


def test_a_wrong_saved_number_fails_nbval(tmp_path):
    book = new_notebook(metadata=read(BOOKS[0]).metadata)
    for count, saved in enumerate(["90", "100"], 1):
        answer = new_output("execute_result", {"text/plain": saved}, execution_count=count)
        book.cells.append(new_code_cell("max(20, 90)", execution_count=count, outputs=[answer]))
    nbformat.write(book, tmp_path / "wrong.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "wrong.ipynb"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout and "Cell outputs differ" in done.stdout


@pytest.mark.parametrize(
    "path", [*BOOKS, ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(path):
    text = re.sub(r"(?s)```.*?```|`[^`]*`", "", prose(path))
    links = re.findall(r"\]\((?!https://)([^)#\s]+)[^)]*\)", text)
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
