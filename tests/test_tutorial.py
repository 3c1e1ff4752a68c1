import json
import os
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from minimax_viz import tutorial

pytestmark = pytest.mark.skipif(os.name != "posix", reason="These send POSIX signals.")

LAB = "from minimax_viz.cli import main; raise SystemExit(main(['lab', 'my course']))"
CONFIG = """
c.ServerApp.root_dir = c.FileContentsManager.root_dir = {other!r}
c.ServerApp.preferred_dir = {other!r} + "/inner"
c.FileContentsManager.preferred_dir = "inner"
c.ServerApp.ip, c.ServerApp.port = "127.0.0.1", 0
c.ServerApp.open_browser = c.LabApp.open_browser = False
c.ServerApp.jpserver_extensions = dict(jupyter_lsp=False)
"""
AS_ON_WINDOWS = """
import signal, types
from minimax_viz import tutorial
signal.signal(signal.SIGINT, signal.default_int_handler)
tutorial.os = types.SimpleNamespace(name="nt", path=tutorial.os.path)
"""
# As a console does, it sends Ctrl+C to itself and its parent. Then it is slow to stop.
SLOW_JUPYTER = """
import os, pathlib, signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
for _ in range(2):
    time.sleep(0.3)
    os.killpg(0, signal.SIGINT)
time.sleep(0.4)
pathlib.Path("stopped").touch()
"""


def start(code, folder, **variables):
    paths = os.pathsep.join([str(folder), *sys.path])
    env = {**os.environ, "PYTHONPATH": paths, **variables}
    with (folder / "log").open("w") as log:
        options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        command = [sys.executable, "-c", code]
        return subprocess.Popen(command, cwd=folder, env=env, start_new_session=True, **options)


def test_lab_serves_the_tutorial_though_the_config_names_another_folder(tmp_path):
    (tmp_path / "other/inner").mkdir(parents=True)
    (tmp_path / "jupyter_lab_config.py").write_text(CONFIG.format(other=str(tmp_path / "other")))
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    lab = start(LAB, tmp_path, **dict.fromkeys(homes, str(tmp_path)))
    try:
        for _ in range(900):
            log = (tmp_path / "log").read_text()
            assert lab.poll() is None, log
            if "To access the server" in log:
                break
            time.sleep(0.1)
        server = json.loads((tmp_path / f"jpserver-{lab.pid}.json").read_text())
        address = f"{server['url']}api/contents?token={server['token']}"
        with build_opener(ProxyHandler({})).open(address, timeout=60) as reply:
            served = {file["name"] for file in json.load(reply)["content"]}
    finally:
        lab.kill()
        lab.wait()
    assert served == {path.name for path in tutorial.notebooks()}
    opened = (tmp_path / f"jpserver-file-to-run-{lab.pid}-open.html").read_text()
    assert f"/tree/{tutorial.notebooks()[0].name}" in opened


def test_ctrl_c_on_windows_lets_jupyter_finish_shutting_down(tmp_path):
    (tmp_path / "jupyterlab.py").write_text(SLOW_JUPYTER)
    assert start(AS_ON_WINDOWS + LAB, tmp_path).wait(60) == 0, (tmp_path / "log").read_text()
    assert (tmp_path / "my course/stopped").exists()
