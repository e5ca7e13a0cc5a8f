"""The `story2vec` program. It takes charge of Ctrl-C before anything slow is imported."""

import os
import signal
import sys
from types import FrameType

INTERRUPTED = 130


def main() -> None:
    # An idle OpenBLAS thread spins for 2^n cycles, and the usual 28 costs each process a tenth of a second as it loads.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    presses = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        presses.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # A shell's background jobs are meant to ignore it.
        signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = _repeat_lost_interrupt
    try:
        from story2vec import cli

        cli.main()
    except BaseException:
        # A library that is interrupted while it loads may raise an ImportError or a RuntimeError instead.
        if presses:
            # After Ctrl-C in code made from a string, such as a dataclass's, Python would end by the signal and not
            # with our status. Running another string makes it forget.
            exec("")
            sys.exit(INTERRUPTED)
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Only tidying up is left.


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python prints an exception in a finaliser or a callback and carries on, so Ctrl-C there is sent again."""
    if not issubclass(lost.exc_type, KeyboardInterrupt):
        sys.__unraisablehook__(lost)
        return
    from threading import Timer

    Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()


if __name__ == "__main__":
    main()
