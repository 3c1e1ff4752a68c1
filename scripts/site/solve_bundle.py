"""Pack the solve page's Python as bytecode: our modules, and the standard library that they use.

This runs inside Pyodide. It acts out a visit and keeps every module which that loads, so it also
stops the build if the page's Python can't run there.
"""

import ast
import json
import marshal
import sys
import types
from dataclasses import asdict
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

PROJECT, LIVE = Path("/project"), Path("/live")
# Modules that the standard library imports only at need, as when it words an error.
SPARES = [
    "traceback",
    "linecache",
    "tokenize",
    "_colorize",
    "heapq",
    "encodings.unicode_escape",
    "encodings.raw_unicode_escape",
    "encodings.latin_1",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.utf_8_sig",
]
VISIT = [
    ("open", "#tree=[[3,5],[2,chance([(0.5,1/3),(0.5,2.5)])]]&alphabeta&letters&step=2"),
    ("pick", "n-0-1"),
    ("download", "tex"),
    ("open", "#tree=Leaves+(3+marks):%0Aname,value%0AW,3%0AX,5&show-code"),
    ("open", "#tree=[[3,5],[?x,9]]"),
    ("open", "#tree=[[3,5],[2,%22\\d%22,,]]"),
    ("open", "#quiz"),
    ("value:n", "2,5"),
    ("check", ""),
]
HUNT = {"tree": "[chance([(0.5, 1), (0.5, 2)]), 3]", "you": "max", "seed": None, "path": []}


def act_out_a_visit():
    # The real __init__ loads public names on first use, which takes a library that isn't needed.
    package = sys.modules["minimax_viz"] = types.ModuleType("minimax_viz")
    package.__path__ = [str(PROJECT / "minimax_viz")]
    from minimax_viz.web.live.replies import respond
    from minimax_viz.web.live.visit import Visit

    state = asdict(Visit())
    for action, value in VISIT:
        state = json.loads(respond(json.dumps([state, action, value]))).get("state", state)
    respond(json.dumps([HUNT, "door", "n-0"]))


def bytecode(source, name):
    """A .pyc with no source beside it: its header needs only the magic number."""
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", optimize=2))


def write_archive(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                name, data = name + "c", bytecode(data, name)
            archive.writestr(name, data)


sys.dont_write_bytecode = True
act_out_a_visit()
for spare in SPARES:
    __import__(spare)
loaded = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}

ours = [Path(name) for name in loaded if name.startswith(f"{PROJECT}/")]
ours += PROJECT.glob("minimax_viz/figures/*.json")
files = {str(path.relative_to(PROJECT)): path.read_bytes() for path in ours}
write_archive(LIVE / "minimax_viz.zip", {**files, "minimax_viz/__init__.py": b""})

home = Path(ast.__file__).parent
with ZipFile(LIVE / "python_stdlib.zip") as whole:
    files = {name: whole.read(name) for name in whole.namelist() if f"{home}/{name}" in loaded}
write_archive(LIVE / "python_stdlib.zip", files)
