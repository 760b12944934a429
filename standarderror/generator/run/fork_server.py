"""The generator's end of the fork server, from which lectures are forked on Linux."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence

from standarderror.generator.run.environment import GENERATOR, lecture_environment


def can_fork() -> bool:
    return sys.platform == "linux" and os.getenv("STANDARDERROR_START") != "spawn"


def worker_command(module: str, *arguments: str) -> list[str]:
    """Run `main` in a module of this very copy of the generator, wherever it is installed."""
    program = (
        f"import sys; sys.path.insert(0, {str(GENERATOR.parent.parent)!r}); "
        "import standarderror; del sys.path[0]; "
        f"from standarderror.generator.kernel.process.{module} import main; main(*sys.argv[1:])"
    )
    return [sys.executable, "-P", "-c", program, *arguments]


def start_worker(
    command: list[str], environment: Mapping[str, str], stdin: int, stdout: int, stderr: int
) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        env=environment,
        # No matplotlibrc lies here, and Ctrl-C is for the generator to handle.
        cwd=GENERATOR,
        start_new_session=True,
    )


class ForkServer:
    """A process that imports the heavy packages once, and forks for each lecture."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self.environment = environment
        self._connection, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            streams = theirs.fileno(), subprocess.DEVNULL, subprocess.DEVNULL
            self._process = start_worker(worker_command("fork_server"), environment, *streams)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, modules: Sequence[str], scratch: str, streams: Sequence[int]) -> None:
        """Have it import `modules` and then, given a `scratch` folder, fork a lecture's parent."""
        socket.send_fds(self._connection, [json.dumps([modules, scratch]).encode()], streams)

    def close(self) -> None:
        self._connection.close()
        self._process.kill()
        threading.Thread(target=self._process.wait, daemon=True).start()  # reap it without waiting


_early: list[ForkServer] = []


@contextlib.contextmanager
def started_early() -> Iterator[None]:
    """Let a fork server's interpreter start up beside ours, in case a lecture has to run."""
    if can_fork():
        _early.append(ForkServer(lecture_environment(threads=1)))
    try:
        yield
    finally:
        while _early:
            _early.pop().close()


def new_fork_server(environment: Mapping[str, str]) -> ForkServer:
    return (
        _early.pop() if _early and _early[0].environment == environment else ForkServer(environment)
    )
