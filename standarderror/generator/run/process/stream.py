"""The supervisor's end of a lecture's standard output or error."""

import threading
import time

from standarderror.generator.run import protocol
from standarderror.generator.run.job import OUTPUT_LIMIT


class Stream(threading.Thread):
    """A thread that reads one pipe into `segments`, which the markers divide."""

    def __init__(self, descriptor: int, token: bytes) -> None:
        super().__init__(daemon=True)
        self._descriptor, self._token = descriptor, token
        self.segments = [bytearray()]
        # The instruction that began last, the time at which it did if it still runs, and how long
        # each finished one took.
        self.index = 0
        self.since: float | None = None
        self.seconds: dict[int, float] = {}
        self.ended: float | None = None
        self.status: int | None = None
        self.size = 0
        self.overflowed_in: int | None = None
        self.start()

    def run(self) -> None:
        with open(self._descriptor, "rb", buffering=0) as pipe:
            while self.status is None and (chunk := pipe.read(1 << 16)):
                self._take(chunk)
                if self.size > OUTPUT_LIMIT and self.overflowed_in is None:
                    self.overflowed_in = self.index

    def _take(self, chunk: bytes) -> None:
        length = len(self._token) + protocol.MARKER_TAIL
        unsplit = self.segments[-1]
        start = max(0, len(unsplit) - length)
        unsplit += chunk
        self.size += len(chunk)
        while 0 <= (found := unsplit.find(self._token, start)) <= len(unsplit) - length:
            tail = bytes(unsplit[found + len(self._token) : found + length])
            rest = unsplit[found + length :]
            del unsplit[found:]
            self.segments.append(rest)
            self.size -= length
            unsplit, start = rest, 0
            if tail.startswith(protocol.BEGAN):
                self.index, self.since = int(tail[1:]), time.monotonic()
                self.size = len(rest)
            elif tail.startswith(protocol.FINISHED) and self.since is not None:
                self.seconds[self.index], self.since = time.monotonic() - self.since, None
            elif tail.startswith(protocol.ENDED):
                self.ended = time.monotonic()
            elif tail.startswith(protocol.EXITED):
                self.status = int(tail[1:])
