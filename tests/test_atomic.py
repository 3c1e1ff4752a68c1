import errno
import os
import stat
from pathlib import Path

import pytest

from minimax_viz import InputError
from minimax_viz.atomic import make_folder, replacing, replacing_together


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("before", [0o600, 0o664, 0o444])
def test_a_file_keeps_its_permissions_and_its_links(tmp_path, before):
    key, link = tmp_path / "key.csv", tmp_path / "link.csv"
    key.write_text("old")
    key.chmod(before)
    link.symlink_to(key)
    with replacing(link) as file:
        file.write(b"new")
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == 0o600
    assert contents(tmp_path) == {"key.csv": b"new", "link.csv": b"new"}
    assert mode(key) == before and link.is_symlink()


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    with replacing(tmp_path / ("n" * 255)):
        pass
    assert mode(tmp_path / ("n" * 255)) == mode(tmp_path / "usual")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("n" * 300, "shorter name"),
        ("n" * 300 + "/a.png", "shorter name"),
        ("missing/a.png", "no folder"),
        ("file/a.png", "no folder"),
        (".", "is a folder"),
        ("pipe", "a device or a pipe"),
        ("a\0.png", "another name"),
    ],
    ids=range(7),
)
def test_a_place_that_cannot_be_written(tmp_path, name, message):
    (tmp_path / "file").touch()
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match=message), replacing(tmp_path / name):
        pass
    assert sorted(os.listdir(tmp_path)) == ["file", "pipe"]


def test_a_folder_that_cannot_be_entered_or_made(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="Can't make the folder"):
        make_folder(tmp_path / ("n" * 300))

    def denied(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:  # chmod would not stop root.
        patch.setattr(Path, "stat", denied)
        with pytest.raises(InputError, match="Permission denied"), replacing(tmp_path / "a.png"):
            pass


@pytest.mark.parametrize("fault", [PermissionError(errno.EACCES, "In use"), KeyboardInterrupt()])
@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("failing_move", range(5))
def test_all_files_change_or_none(tmp_path, monkeypatch, fault, after, failing_move):
    old = dict.fromkeys("acd", b"old")
    for name, data in old.items():
        (tmp_path / name).write_bytes(data)
    moves, replace = iter(range(99)), Path.replace

    def flaky(source, target):
        fails = next(moves) == failing_move
        if after or not fails:
            replace(source, target)
        if fails:
            raise fault

    monkeypatch.setattr(Path, "replace", flaky)
    with pytest.raises((InputError, KeyboardInterrupt)), replacing_together() as batch:
        for name in "abcd":
            with batch.open(tmp_path / name) as file:
                file.write(b"new")
    assert contents(tmp_path) == old

    with replacing_together() as batch:
        for name in "abcd":
            with batch.open(tmp_path / name) as file:
                file.write(b"new")
    assert contents(tmp_path) == dict.fromkeys("abcd", b"new")
