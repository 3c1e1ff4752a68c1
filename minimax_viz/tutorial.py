"""Copy the tutorial's notebooks to a folder, and open them in JupyterLab."""

import os
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from .atomic import make_folder, replacing
from .errors import InputError


def notebooks() -> list[Path]:
    """A wheel carries them inside the package. In a clone they stand beside it."""
    package = Path(__file__).parent
    folder = (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy those that `folder` lacks, and return them. A learner's work is never overwritten."""
    make_folder(folder)
    missing = [source for source in notebooks() if not os.path.lexists(folder / source.name)]
    for source in missing:
        with replacing(folder / source.name) as file:
            file.write(source.read_bytes())
    return missing


def open_in_lab(folder: Path) -> int:
    """Run JupyterLab on the first notebook until the user stops it."""
    if find_spec("jupyterlab") is None:
        raise InputError(
            "JupyterLab is not installed, so the notebooks were copied but not opened. "
            "Run: python -m pip install jupyterlab"
        )
    folder = folder.resolve()
    command = [sys.executable, "-m", "jupyterlab", notebooks()[0].name]
    # The user's Jupyter config may name another folder, in any of these ways.
    command += [f"--{part}.root_dir={folder}" for part in ("ServerApp", "FileContentsManager")]
    command += [f"--ServerApp.preferred_dir={folder}", "--FileContentsManager.preferred_dir="]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        command.append("--allow-root")
    if os.name == "posix":  # Hand over, so that Ctrl+C and signals go straight to Jupyter.
        sys.stdout.flush()
        os.chdir(folder)
        os.execv(sys.executable, command)
    return _wait_for(subprocess.Popen(command, cwd=folder))


def _wait_for(jupyter: "subprocess.Popen[bytes]") -> int:
    """Ctrl+C reaches Jupyter too, which then needs time to stop its kernels."""
    while True:
        with suppress(KeyboardInterrupt):
            return jupyter.wait()
