"""The parent of a lecture's process. It runs no lecture code, so it can always clean up.

Its standard input is a lifeline: when the supervisor writes to it, or dies, the lecture ends.
"""

import contextlib
import ctypes
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from typing import NoReturn

import psutil

from standarderror.generator.kernel.tracking import system_calls
from standarderror.generator.run import protocol
from standarderror.generator.run.fork_server import worker_command

PR_SET_CHILD_SUBREAPER = 36


def main(scratch: str) -> None:
    adopt_orphans()
    ours, theirs = socket.socketpair()
    shared = [theirs.fileno()] if sys.platform == "linux" else []
    command = worker_command("lecture", scratch, *map(str, shared))
    watch_over(
        subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=shared).pid, scratch, ours
    )


def adopt_orphans() -> None:
    """Become the parent of any process that the lecture detaches."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def watch_over(pid: int, scratch: str, connection: socket.socket) -> NoReturn:
    log = os.path.join(scratch, protocol.USES)
    threading.Thread(target=system_calls.serve, args=[connection, pid, log], daemon=True).start()
    lecture = psutil.Process(pid)
    threading.Thread(target=_stop_on_request, args=[lecture, scratch], daemon=True).start()
    status = lecture.wait() or 0
    if _may_have_children():
        _kill_descendants()
    for descriptor in (2, 1):
        with contextlib.suppress(OSError):
            os.write(descriptor, protocol.marker(scratch, protocol.EXITED, status))
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _stop_on_request(lecture: psutil.Process, scratch: str) -> None:
    if not os.read(0, 1):  # the supervisor is dead, and cannot clear up
        shutil.rmtree(scratch, ignore_errors=True)
    if sys.platform != "win32":
        with contextlib.suppress(psutil.Error):
            lecture.send_signal(signal.SIGUSR2)  # it writes down the line that it is on
            time.sleep(0.02)
    _kill_descendants()


def _may_have_children() -> bool:
    """Cheaper than a search of all processes, where every orphan becomes our own child."""
    if sys.platform == "linux":
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return False
    return True


def _kill_descendants() -> None:
    spared: set[psutil.Process] = set()
    while descendants := set(psutil.Process().children(recursive=True)) - spared:
        for process in descendants:
            with contextlib.suppress(psutil.Error):
                process.kill()
        spared |= descendants
