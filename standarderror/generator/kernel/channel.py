"""The sending end of the protocol."""

import contextlib
import os
import pickle
import sys
import threading

from standarderror.generator.run import protocol
from standarderror.generator.run.job import Trace


class Channel:
    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self._events = open(os.path.join(scratch, protocol.EVENTS), "wb")  # noqa: SIM115
        # Copies, which the lecture cannot close or redirect by accident.
        self._streams = os.dup(2), os.dup(1)
        self._pid = os.getpid()
        self._lock = threading.RLock()

    @property
    def connected(self) -> bool:
        """False in a process that the lecture forked."""
        return os.getpid() == self._pid

    def send(self, event: protocol.Event) -> None:
        if not self.connected:
            return
        if isinstance(event, protocol.Began):
            marker = protocol.marker(self._scratch, protocol.BEGAN, event.index)
        else:
            letter = protocol.ENDED if isinstance(event, Trace) else protocol.EVENT
            marker = protocol.marker(self._scratch, letter)
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):  # the lecture may have put anything there
                stream.flush()
        with self._lock:
            self._events.write(pickle.dumps(event))
            self._events.flush()
            for descriptor in self._streams:
                os.write(descriptor, marker)
