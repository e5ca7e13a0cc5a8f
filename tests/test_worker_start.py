import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from story2vec import parallel
from story2vec.parallel import map_over_files, workers_starting

HELD = []


def grow(_):
    HELD[:] = HELD or [b"x" * 350_000_000]  # as compiling the kernels does
    time.sleep(1.1)  # loky looks at a worker's memory once a second
    return os.getpid()


@pytest.mark.filterwarnings("error")
def test_workers_that_started_early_are_kept_as_they_grow():
    with workers_starting([], 2, ["story2vec.corpus.jobs"]):
        pass
    assert len(set(map_over_files(grow, range(4), [], 2))) <= 2


def test_ctrl_c_that_reaches_another_thread_waits_until_the_workers_have_started():
    with ThreadPoolExecutor(1) as other:
        other.submit(int).result()
        started = False
        with pytest.raises(KeyboardInterrupt), parallel._interrupts_held():
            other.submit(signal.raise_signal, signal.SIGINT).result()
            time.sleep(0.05)
            started = True
    assert started
