"""Keeping a run that a preview started early from touching anything outside its process.

While nobody has asked for the run, its scratch folder holds the file `EARLY`. Whoever removes that
file decides: the preview removes it to ask for the run, and the run removes it to give up.
"""

import os
import sys
import threading
from typing import Any

from standarderror.generator.run import protocol

# Audit events. The tracker reports the rest: other processes, and native code that it cannot see.
_REACHES_OUT = frozenset(
    [f"socket.{name}" for name in ("bind", "connect", "sendmsg", "sendto", "sethostname")]
    + [f"socket.get{name}" for name in ("addrinfo", "hostbyaddr", "hostbyname", "nameinfo")]
    + [f"os.{name}" for name in ("chflags", "chmod", "chown", "link", "rename", "symlink")]
    + [f"os.{name}" for name in ("remove", "removexattr", "rmdir", "setxattr", "truncate", "utime")]
    + ["os.exec", "os.kill", "os.killpg", "os.lockf", "fcntl.flock", "fcntl.lockf"]
    + ["syslog.syslog", "webbrowser.open", "winreg.CreateKey", "winreg.SetValue"]
)
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class EarlyGuard:
    """What ends an unasked run just before it would act on the world. Other runs pay nothing."""

    def __init__(self, scratch: str) -> None:
        self._scratch = scratch + os.sep
        self._mark = os.path.join(scratch, protocol.EARLY)
        self._is_early = os.path.exists(self._mark)
        self._lock = threading.Lock()

    def install(self) -> None:
        if self._is_early:
            sys.addaudithook(self._on_event)

    def stop_unless_asked(self) -> None:
        if not self._is_early:
            return
        with self._lock:  # or a second thread would take the missing file for permission
            try:
                os.remove(self._mark)
            except FileNotFoundError:
                # With the folder gone, the preview has dropped the run and not asked for it.
                if os.path.exists(self._scratch + protocol.ORDERS):
                    self._is_early = False
                    return
            os._exit(0)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            acts = bool(arguments[2] & _WRITING) and not isinstance(arguments[0], int)
        elif event == "os.mkdir":
            acts = not os.path.isdir(arguments[0])
        else:
            acts = event in _REACHES_OUT
        if acts and not self._is_housekeeping(arguments[0]):
            self.stop_unless_asked()

    def _is_housekeeping(self, subject: object) -> bool:
        """Our own files, and the bytecode that Python saves as it imports."""
        if not isinstance(subject, str):
            return False
        is_ours = subject == os.devnull or subject.startswith(self._scratch)
        return is_ours or "__pycache__" in subject.split(os.sep)
