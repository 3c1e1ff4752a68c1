"""Compile the modules that a lesson imports, inside the archives that hold them.

Pyodide otherwise compiles them afresh in every new tab, which is most of the wait for a first cell.
This runs inside Pyodide, so it also stops the build if the package can't be imported there.
"""

import py_compile
import sys
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import piplite  # noqa: F401
import pyodide_kernel  # noqa: F401

import minimax_viz

sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__  # the kernel took them
for public in set(minimax_viz.__all__) - {"layer_values"}:  # which alone needs NumPy
    getattr(minimax_viz, public)
loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def compiled(source, name):
    Path("/tmp/source.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # unpacking changes a file's date
    made = py_compile.compile(
        "/tmp/source.py", dfile=name, doraise=True, invalidation_mode=unchecked
    )
    return Path(made).read_bytes()


def add_bytecode(path, home, *, keep_source):
    with ZipFile(path) as old:
        files = {entry: old.read(entry) for entry in old.namelist()}
    for entry in [e for e in files if e.endswith(".py") and f"{home}/{e}" in loaded]:
        if keep_source:
            files[cache_from_source(entry)] = compiled(files[entry], f"{home}/{entry}")
        else:
            files[entry + "c"] = compiled(files.pop(entry), f"{home}/{entry}")
    with ZipFile(path, "w", ZIP_DEFLATED) as new:
        for entry, data in files.items():
            new.writestr(entry, data)


# Only our own source stays beside its bytecode, for tracebacks and for `mv.draw??`.
packages = Path(minimax_viz.__file__).parent.parent
for wheel in Path("/runtime").glob("*.whl"):
    add_bytecode(wheel, packages, keep_source=wheel.name.startswith("minimax_viz"))
add_bytecode("/runtime/python_stdlib.zip", Path(py_compile.__file__).parent, keep_source=False)
