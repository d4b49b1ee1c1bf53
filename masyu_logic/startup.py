"""Ctrl-C while the ``masyu`` command is still importing, before any of its own code has run.

Python imports the package before the command, so this is the only place early enough. It does nothing when
another program imports the package.
"""

import os
import signal
import sys
from contextlib import suppress

# As a shell reports a program ended by SIGINT.
INTERRUPTED = 130


def _is_command() -> bool:
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":
        return sys.orig_argv[-len(sys.argv)] in ("masyu_logic", "-mmasyu_logic")
    return os.path.basename(program) in ("masyu", "masyu.exe")


def _stop(*_: object) -> None:
    # Nothing is open yet, so there is nothing to unwind.
    os._exit(INTERRUPTED)


def finish_startup() -> None:
    """Let Ctrl-C raise KeyboardInterrupt again, now that the command is ready for it."""
    if signal.getsignal(signal.SIGINT) is _stop:
        signal.signal(signal.SIGINT, signal.default_int_handler)


if _is_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    # Only the main thread may set a handler.
    with suppress(ValueError):
        signal.signal(signal.SIGINT, _stop)
