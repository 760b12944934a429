"""The fork server: imports the heavy packages once, and forks for each lecture."""

import contextlib
import functools
import gc
import importlib
import json
import os
import signal
import socket
import sys
from collections.abc import Iterator, Sequence
from select import select

from standarderror.generator.kernel.process import lecture, parent
from standarderror.generator.kernel.tracking import hooks

MAX_REQUEST = 1 << 17


def main() -> None:
    connection = socket.socket(fileno=0)
    signal.signal(signal.SIGCHLD, _reap)
    tried: set[str] = set()
    while True:
        request, streams, _, _ = socket.recv_fds(connection, MAX_REQUEST, 3)
        if not request:
            os._exit(0)
        modules, scratch = json.loads(request)
        _preload([name for name in modules if name not in tried])
        tried.update(modules)
        hooks.has_opaque_modules()
        if scratch and os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            connection.detach()
            for number, descriptor in enumerate(streams):
                os.dup2(descriptor, number)
                os.close(descriptor)
            _become_parent(scratch)
        for descriptor in streams:
            os.close(descriptor)
        # This saves each later lecture a little, so the first one does not wait for it.
        if "matplotlib.pyplot" in sys.modules and (
            scratch or not select([connection], [], [], 0)[0]
        ):
            _warm_up_drawing()


def _preload(modules: Sequence[str]) -> None:
    with _shared_with_forks():
        for name in modules:
            # A module that fails here fails again in the lecture, at the author's line.
            with contextlib.suppress(Exception):
                importlib.import_module(name)


@functools.cache
def _warm_up_drawing() -> None:
    with _shared_with_forks():
        from standarderror.generator.outputs.figure.reading.capture import warm_up

        # Choosing a backend searches every installed package.
        sys.modules["matplotlib.pyplot"].switch_backend("agg")
        warm_up()


@contextlib.contextmanager
def _shared_with_forks() -> Iterator[None]:
    """Frozen objects are never scanned, so no fork has to copy their memory."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def _become_parent(scratch: str) -> None:
    os.setsid()
    parent.adopt_orphans()
    ours, theirs = socket.socketpair()
    if (pid := os.fork()) == 0:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed()  # fresh entropy: else every fork would draw the same numbers
        lecture.main(scratch, theirs.fileno())
    parent.watch_over(pid, scratch, ours)


def _reap(*_: object) -> None:
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
