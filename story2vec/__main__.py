"""The `story2vec` program. It takes charge of Ctrl-C before anything slow is imported."""

import os
import signal
import sys
import threading
import warnings
from _thread import interrupt_main
from types import FrameType

INTERRUPTED = 130


class _Interrupt(KeyboardInterrupt):
    """Ctrl-C that is raised again if a library or a finaliser drops it.

    A plain KeyboardInterrupt inside `exec`, as when a dataclass is made, would also override our exit status.
    """

    def __del__(self) -> None:
        if not sys.is_finalizing() and signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
            threading.Timer(0.05, interrupt_main).start()


def main() -> None:
    # An idle OpenBLAS thread spins for 2^n cycles, and the usual 28 costs each process a tenth of a second as it loads.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    presses = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        presses.append(number)
        # Work that is cut short complains in warnings, finalisers and threads, and the user knows the cause.
        warnings.simplefilter("ignore")
        sys.unraisablehook = lambda lost: None
        threading.excepthook = lambda failure: None
        raise _Interrupt

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # A shell's background jobs are meant to ignore it.
        signal.signal(signal.SIGINT, interrupt)
    try:
        from story2vec import cli

        cli.main()
    except BaseException:
        # A library that is interrupted while it loads may raise an ImportError or a RuntimeError instead.
        if presses:
            sys.exit(INTERRUPTED)
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Only tidying up is left.


if __name__ == "__main__":
    main()
