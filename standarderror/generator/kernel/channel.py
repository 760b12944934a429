"""Taking orders from the supervisor, and sending events back."""

import contextlib
import os
import pickle
import sys
import threading
import time
from typing import Any

from standarderror.generator.run import protocol
from standarderror.generator.run.job import Trace

_LETTERS = {
    protocol.Began: protocol.BEGAN,
    protocol.Finished: protocol.FINISHED,
    Trace: protocol.ENDED,
}


class Channel:
    """The lecture's end of its link to the supervisor."""

    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self._events = open(os.path.join(scratch, protocol.EVENTS), "wb")  # noqa: SIM115
        self._orders = open(os.path.join(scratch, protocol.ORDERS), "rb")  # noqa: SIM115
        # Copies, which the lecture cannot close or redirect by accident.
        self._streams = os.dup(2), os.dup(1)
        self._pid = os.getpid()
        self._lock = threading.RLock()

    @property
    def connected(self) -> bool:
        """False in a process that the lecture forked."""
        return os.getpid() == self._pid

    def receive(self) -> Any:
        """Wait for the next order."""
        start = self._orders.tell()
        while True:
            with contextlib.suppress(EOFError, pickle.UnpicklingError):  # not yet written in full
                return pickle.load(self._orders)
            self._orders.seek(start)
            time.sleep(0.005)

    def send(self, event: protocol.Event) -> None:
        if not self.connected:
            return
        letter = _LETTERS.get(type(event), protocol.EVENT)
        number = event.index if isinstance(event, protocol.Began) else 0
        marker = protocol.marker(self._scratch, letter, number)
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):  # the lecture may have put anything there
                stream.flush()
        with self._lock:
            self._events.write(pickle.dumps(event))
            self._events.flush()
            for descriptor in self._streams:
                os.write(descriptor, marker)
