import logging
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from story2vec.cli import main
from story2vec.extras import MissingLibraryError
from story2vec.progress import log

ROOT = Path(__file__).parent.parent
UNPACK = ROOT.parent / "shared" / "data" / "unpack"
USER_ENVIRONMENT = dict(os.environ)

# A background job ignores Ctrl-C, and so would the processes that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """On a Python that gensim has no wheel for, skip the tests that turn out to need it."""
    try:
        return (yield)
    except MissingLibraryError as error:
        if find_spec("gensim"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def real_data():
    """The folder of third-party scripts and labels, which the repository may not hold."""
    from filelock import FileLock

    if not UNPACK.exists():
        pytest.skip("needs the third-party data in ../shared/data")
    with FileLock(ROOT / ".pytest_cache" / "unpack.lock"):
        return Path(subprocess.check_output(["bash", UNPACK], text=True, env=USER_ENVIRONMENT).strip())


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `story2vec ARGUMENTS` in this process. An exception that would be a traceback fails the test."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["story2vec", *map(str, arguments)])
        handler, level, code = logging.StreamHandler(), log.level, 0
        log.addHandler(handler)
        try:
            main()
        except SystemExit as stop:
            if isinstance(stop.code, str):
                print(stop.code, file=sys.stderr)
            code = 1 if isinstance(stop.code, str) else stop.code or 0
        finally:
            log.removeHandler(handler)
            log.setLevel(level)
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def demo_model(tmp_path_factory, _private_cache):
    """The folder of the default model, trained on the demo. Do not change it."""
    from story2vec import train

    folder = tmp_path_factory.mktemp("models") / "demo"
    train(ROOT / "data" / "scripts", metadata=ROOT / "data" / "metadata.csv").save(folder)
    return folder
