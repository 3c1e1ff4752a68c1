import json
import os
import shlex
import subprocess
import sys

import pytest
from pypdf import PdfReader

from minimax_viz.cli import main
from tests.lab import NOTEBOOKS


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


@pytest.fixture
def solve(capsys):
    def run(*words):
        assert main(["solve", *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=refuse)

    return run


def test_the_plain_answer(capsys):
    assert main(["solve", "20 90 100 50 45 56 80 70", "--alphabeta"]) == 0
    assert capsys.readouterr().out.splitlines()[:3] == [
        "value:         90",
        "best line:     0, 0, 1, ending at leaf 1",
        "pruned leaves: 3, 6, 7",
    ]


def test_json_and_flags(solve):
    assert solve("3 4 3 1", "--alphabeta") == {
        "value": 3,
        "best_move": 0,
        "best_path": [0, 0],
        "visited_leaves": [0, 1, 2],
        "pruned_leaves": [3],
    }
    assert solve("3 4 3 1", "--no-prune-ties")["pruned_leaves"] == []
    assert solve("3 4 3 1", "--right-to-left")["visited_leaves"] == [3, 2, 1, 0]
    assert solve("3 5 2 9", "--root", "min")["value"] == 5
    assert solve("1 2 3 4 5 6", "--branching", "3,2")["value"] == 5
    assert solve("1 2 3 4", "--layers", "max,chance")["value"] == 3.5
    assert len(solve("1 2", "--steps")["steps"]) == 4


@pytest.mark.parametrize(
    ("words", "value"),
    [
        (["-3", "-5"], -3),
        (["-3,-5"], -3),
        (["-.5 -1"], -0.5),
        (["-inf", "-inf"], "-inf"),
        (["1 inf"], "inf"),
        (["-1/3", "-1"], "-1/3"),
        (["-1 math.inf"], "inf"),
        ([f"{2**60 + 1} 0"], 2**60 + 1),
    ],
)
def test_awkward_numbers(solve, words, value):
    assert solve(*words)["value"] == value


def test_files_in_and_out(solve, tmp_path):
    (tmp_path / "tree.csv").write_text("Leaves\n3\n5\n2\n9\n")
    answer = solve(str(tmp_path / "tree.csv"), "--steps", "--out", str(tmp_path / "a.pdf"))
    assert answer["value"] == 3
    assert len(PdfReader(tmp_path / "a.pdf").pages) == len(answer["steps"])


def test_standard_input_and_an_ascii_terminal():
    done = subprocess.run(
        [sys.executable, "-m", "minimax_viz", "solve", "-", "--alphabeta", "--steps"],
        input="−3 5 2 9\r\n".encode("utf-16"),
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert "α = −∞" in done.stdout.decode() and "value:         2" in done.stdout.decode()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["1 2 3 4 5 6 7 8 9"], "--branching 3"),
        (["4 7 1O 6"], "1O"),
        ([""], "no leaves"),
        (["missing.csv"], "missing.csv"),
        (["1 2", "--branching", "two"], "branching"),
        (["1 2", "--root", "me"], "root"),
        (["1 2", "--out", "a.jpg"], ".png"),
    ],
)
def test_bad_input_is_one_short_message(capsys, words, message):
    assert main(["solve", *words]) == 2
    out, error = capsys.readouterr()
    assert out == "" and message in error and error.count("\n") == 1


def test_the_examples_in_the_help_run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "homework.csv").write_text("3,5,2,9")
    with pytest.raises(SystemExit):
        main(["solve", "--help"])
    examples = [x for x in capsys.readouterr().out.splitlines() if x.startswith("  minimax-viz ")]
    assert len(examples) == 3
    assert [main(shlex.split(line)[1:]) for line in examples] == [0, 0, 0]


def test_lab_copies_the_notebooks_but_never_over_a_file(tmp_path):
    folder = tmp_path / "new/course"
    assert main(["lab", str(folder), "--copy-only"]) == 0
    sources = sorted(NOTEBOOKS.glob("0*.ipynb"))
    assert [f.read_bytes() for f in sorted(folder.iterdir())] == [f.read_bytes() for f in sources]
    first, second = (folder / source.name for source in sources[:2])
    first.write_text("my work")
    second.unlink()
    assert main(["lab", str(folder), "--copy-only"]) == 0
    assert first.read_text() == "my work" and second.read_bytes() == sources[1].read_bytes()
