"""The recipes in docs/autograding.md, graded by nbgrader itself."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

ROOT = Path(__file__).parents[2]
RECIPES = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/autograding.md").read_text("utf-8"), re.S
)
# What the page warns against comes last.
TESTS = [*RECIPES, "mv.mark([[3, 5], [2, 9]], value=value).correct"]
POINTS = [1, 1, 1, 1, 4, 3, 1]

RIGHT = """
def minimax(node, is_max):
    if isinstance(node, int):
        return node
    return (max if is_max else min)(minimax(child, not is_max) for child in node)

def alphabeta(node, is_max, alpha=-99, beta=99):
    if isinstance(node, int):
        return node
    for child in node:
        value = alphabeta(child, not is_max, alpha, beta)
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if is_max else beta

@functools.cache
def worth(cells, mover, other):
    for a, step in (0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2):
        if cells[a : a + 3 * step : step] == other * 3:
            return -1, None
    free = [at for at in range(9) if cells[at] == " "]
    after = [(cells[:at] + mover + cells[at + 1 :], at) for at in free]
    return max([(-worth(c, other, mover)[0], at) for c, at in after] or [(0, None)])

def best_move(board):
    return worth("".join(board), "O", "X")[1]

value, move, pruned = 3, 0, [3]
"""
BLANK = """
def minimax(node, is_max):
    raise NotImplementedError()

alphabeta = minimax

def best_move(board):
    raise NotImplementedError()

value = move = pruned = ...
"""
SUBMISSIONS = {
    "right": (RIGHT, POINTS),
    "half": (
        RIGHT.replace("break", "pass").replace(", (2, 2):", ":").replace("0, [3]", "0, []"),
        [1, 0, 0, 0, 2, 2, 1],
    ),
    "wrong": (
        RIGHT.replace("min", "max").replace("maximax", "minimax").replace("3, 0, [3]", "9, 1, [0]")
        + "best_move = lambda board: board.index(' ')",
        [0, 0, 0, 0, 0, 0, 1],
    ),
    "unchecked": (  # right at one depth only, which `assert` would accept
        RIGHT + "alphabeta = minimax = lambda tree: max(map(min, tree))",
        [0, 0, 1, 1, 0, 3, 1],
    ),
    "blank": (BLANK, [0, 0, 0, 0, 0, 0, 1]),
}


def cell(source, name, **kind):
    about = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return nbformat.v4.new_code_cell(
        source, metadata={"nbgrader": about | kind | {"grade_id": name}}
    )


def save(notebook, folder):
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "search.ipynb")


@pytest.fixture(scope="module")
def grades(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")

    def nbgrader(command):
        line = [sys.executable, "-m", "nbgrader", command, "week5"]
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # for alembic
        env = os.environ | {"PYTHONPATH": str(ROOT), "PATH": path}
        subprocess.run(line, cwd=course, env=env, check=True)

    cells = [
        cell("import functools\nimport minimax_viz as mv", "imports", locked=True),
        cell(f"### BEGIN SOLUTION{RIGHT}### END SOLUTION", "answer", solution=True),
    ]
    for number, (test, points) in enumerate(zip(TESTS, POINTS, strict=True)):
        cells.append(cell(test, f"test{number}", grade=True, locked=True, points=points))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    master = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    save(master, course / "source/week5")
    nbgrader("generate_assignment")
    for student, (answer, _) in SUBMISSIONS.items():
        notebook = nbformat.read(course / "release/week5/search.ipynb", 4)
        notebook.cells[1].source = answer
        save(notebook, course / "submitted" / student / "week5")
    nbgrader("autograde")
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        names = [f"test{number}" for number in range(len(TESTS))]
        return {
            student: [book.find_grade(name, "search", "week5", student).score for name in names]
            for student in SUBMISSIONS
        }


@pytest.mark.parametrize("student", SUBMISSIONS)
def test_each_submission_gets_the_points_that_the_page_promises(grades, student):
    assert grades[student] == SUBMISSIONS[student][1]
