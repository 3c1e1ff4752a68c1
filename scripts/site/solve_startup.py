"""The solve page's sitecustomize: Python runs it as it starts, before Pyodide sets itself up."""

import gc
import sys
import types

# Pyodide imports an event loop and a package installer, which take longer than all of our modules.
# The worker awaits nothing and installs nothing, so each gets a stand-in that does nothing.
for name in ("asyncio", "pyodide.webloop", "pyodide._package_loader"):
    stand_in = sys.modules[name] = types.ModuleType(name)
    stand_in.__file__, stand_in.__getattr__ = None, lambda _: lambda: None

gc.disable()  # Imports leave next to no garbage. worker.js turns it on again after them.
