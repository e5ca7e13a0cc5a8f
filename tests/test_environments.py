"""The program on machines unlike a developer's, and stopped at awkward moments."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import numpy as np
import psutil
import pytest

from story2vec import StoryIndex
from story2vec.index import storage
from tests.scripts import DEMO

ROOT = DEMO.parent
KERNEL = """
from story2vec.compiling import compiled

@compiled(nogil=True)
def double(number):
    return 2 * number

print(double(21))
"""


@pytest.mark.parametrize("writable", [True, False])
def test_a_kernel_runs_whether_or_not_it_can_be_cached(tmp_path, writable):
    (tmp_path / "kernel.py").write_text(KERNEL)
    if not writable:
        (tmp_path / "__pycache__").touch()  # A file in a folder's place stops even root.
    environment = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], os.devnull)
    assert subprocess.check_output([sys.executable, tmp_path / "kernel.py"], env=environment) == b"42\n"
    assert any(tmp_path.rglob("*.nbi")) == writable


def test_every_kernel_uses_our_decorator():
    sources = (ROOT / "story2vec").rglob("*.py")
    assert [path.name for path in sources if re.search(r"\bnjit\b", path.read_text())] == ["compiling.py"]


PRESSING = """
import signal, threading, time, warnings

def press():
    signal.raise_signal(signal.SIGINT)

class Finalised:
    def __del__(self):
        press()
"""
AWKWARD_PRESSES = {
    "plain": "press()",
    "turned into another error": "try: press()\nexcept KeyboardInterrupt: raise ImportError('half loaded')",
    "in generated code": "exec('press()')",
    "in a finaliser": "Finalised()",
    "caught": "try: press()\nexcept BaseException: pass",
    "caught while workers start": """
try: press()
except BaseException: signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
""",
    "with a thread that fails": "try: press()\nfinally: threading.Thread(target=[].pop).start(); time.sleep(0.1)",
    "with a warning": "try: press()\nfinally: warnings.warn('tasks were cancelled')",
}


def pressed_while_loading(folder, code):
    (folder / "cyclopts.py").write_text(f"{PRESSING}{code}\nfor _ in range(300): time.sleep(0.1)")
    return subprocess.run([sys.executable, "-m", "story2vec", "--help"], cwd=folder, capture_output=True)


@pytest.mark.parametrize("press", AWKWARD_PRESSES)
def test_ctrl_c_while_a_library_loads_is_quiet(tmp_path, press):
    run = pressed_while_loading(tmp_path, AWKWARD_PRESSES[press])
    assert (run.returncode, run.stderr) == (130, b"")


def test_tidying_up_after_ctrl_c_is_not_cut_short(tmp_path):
    run = pressed_while_loading(tmp_path, "try: press()\nfinally: time.sleep(0.3); print('tidy')")
    assert (run.returncode, run.stdout) == (130, b"tidy\n")


def test_without_gensim_only_what_needs_it_is_left_out(cli, demo_model, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    assert cli("export", demo_model, "--out", tmp_path / "films.bin").code == 0
    failed = cli("export", demo_model, "--out", tmp_path / "films.kv")
    assert failed.code == 1 and "needs gensim" in failed.err
    assert {path.name for path in tmp_path.iterdir()} == {"films.bin", "films.bin.json"}


def test_where_open_files_cannot_be_replaced_a_loaded_model_holds_none(demo_model, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "OPEN_FILES_CAN_BE_REPLACED", False)
    folder = shutil.copytree(demo_model, tmp_path / "model")
    index = StoryIndex.load(folder)
    assert not [file for file in psutil.Process().open_files() if file.path.startswith(str(folder))]
    index.save(folder)
    np.testing.assert_array_equal(StoryIndex.load(folder).vectors(), index.vectors())


def test_every_library_that_we_import_is_declared():
    def canonical(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines]
    declared = {*map(canonical, project["dependencies"] + extras), "story2vec", "distributed"}  # dask[distributed]
    imported = {
        name.partition(".")[0]
        for path in (ROOT / "story2vec").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in ([node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names])
    }
    owners = packages_distributions()
    libraries = imported - sys.stdlib_module_names
    assert [name for name in libraries if declared.isdisjoint(map(canonical, owners.get(name, [name])))] == []
