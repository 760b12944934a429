"""The program's entry point: sets up the process, then hands over to the verbs."""

import atexit
import contextlib
import gc
import os
import signal
import sys

from standarderror.generator.run import fork_server


class _Interrupted(KeyboardInterrupt):
    """The exception for Ctrl-C.

    With a plain KeyboardInterrupt inside `exec`, Python would override our exit status.
    """


def _interrupt(*_: object) -> None:
    raise _Interrupted


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":
        # File names become addresses, which must not depend on the locale.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    with contextlib.suppress(AttributeError):
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Collect garbage rarely, and not at all at exit: our data has few cycles, and it saves time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

    try:
        with fork_server.started_early():
            from standarderror.generator.cli.commands import program, verbs

            verbs(prog_name=program())
    except KeyboardInterrupt:  # before a verb began
        sys.exit(128 + signal.SIGINT)
