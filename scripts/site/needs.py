"""Say what the build lacks, before it downloads anything. This runs on any Python 3."""

import shutil
import subprocess
import sys

OLDEST_NODE = 18


def lacking():
    if sys.version_info < (3, 11):  # noqa: UP036
        yield "Python 3.11 or later. Try: make site PYTHON=python3.12"
    if not (shutil.which("node") and shutil.which("npm")):
        yield "Node.js and npm, to fetch and run Pyodide. On Debian: apt-get install nodejs npm"
        return
    version = subprocess.check_output(["node", "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        yield f"Node.js {OLDEST_NODE} or later, and this is {version}."


def require():
    missing = ["The site's build needs " + thing for thing in lacking()]
    if missing:
        sys.exit("\n".join(missing))


if __name__ == "__main__":
    require()
