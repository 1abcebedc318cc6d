"""Lets clean-up run when the process is told to end."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """Meanwhile, a signal that would kill the process outright raises SystemExit."""
    with ExitStack() as restore:
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
            number = getattr(signal, name, None)
            ours = number and threading.current_thread() is threading.main_thread()
            if number and ours and signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, lambda caught, _: sys.exit(128 + caught))
                restore.callback(signal.signal, number, signal.SIG_DFL)
        yield
