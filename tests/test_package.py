"""Rules of the package's layout that import-linter can't see."""

import ast
import subprocess
import sys
from pathlib import Path

import minimax_viz as mv

PACKAGE = Path(mv.__file__).parent


def private_names(path):
    """The underscored names that a module defines, and those that it takes from other things."""
    defined, used = set(), set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
                | ast.Attribute(attr=name, value=ast.Name(id="self"), ctx=ast.Store())
            ):
                defined.add(name)
            case ast.Attribute(attr=name) | ast.alias(name=name):
                used.add(name)
    return [{n for n in names if n[0] == "_" and n[-1] != "_"} for names in (defined, used)]


def test_no_module_reads_anothers_underscored_names():
    modules = {path: private_names(path) for path in PACKAGE.rglob("*.py")}
    ours = set().union(*(defined for defined, _ in modules.values()))
    assert "_record" in ours
    taken = {path.name: used & ours - defined for path, (defined, used) in modules.items()}
    assert {name: names for name, names in taken.items() if names} == {}


def test_a_notebook_shows_bad_input_as_the_readers_line_and_the_message():
    cell = "import minimax_viz as mv\nmv.draw(mv.minimax([3, 5]), step=50)"
    script = f"import IPython; IPython.InteractiveShell.instance().run_cell({cell!r})"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    line, message = run.stdout.strip().splitlines()
    assert line == "In: mv.draw(mv.minimax([3, 5]), step=50)"
    assert message.startswith("InputError: step must be")
