"""Starting a lecture's process: forked from the fork server on Linux, spawned elsewhere."""

import os
import re
import subprocess
import threading
from collections.abc import Iterable, Sequence

from standarderror.generator.run.environment import lecture_environment
from standarderror.generator.run.fork_server import (
    ForkServer,
    can_fork,
    new_fork_server,
    start_worker,
    worker_command,
)
from standarderror.generator.run.job import Job
from standarderror.generator.run.packages import to_preload

# Packages read some variables as they load, which in the fork server has happened already.
_SETS_VARIABLES = re.compile(
    r"environ(\[[^\]\n]*\] *=[^=]|\.update|\.setdefault)|putenv|load_dotenv"
)


class Launcher:
    """The starter of a lecture's parent process, which starts the lecture and later ends it."""

    def __init__(self, threads: int) -> None:
        self.environment = lecture_environment(threads)
        self._can_fork = can_fork()
        self._server: ForkServer | None = None
        self._lock = threading.Lock()

    def start(
        self, job: Job, root: str, scratch: str, streams: Sequence[int]
    ) -> subprocess.Popen[bytes] | None:
        """`streams` are the lifeline, standard output and error. A spawned parent is returned."""
        own_style = os.path.exists(os.path.join(root, os.path.dirname(job.path), "matplotlibrc"))
        own_variables = any(_SETS_VARIABLES.search(each.code) for each in job.instructions)
        if self._can_fork and not own_style and not own_variables:
            self._ask(job.modules, scratch, streams)
            return None
        return start_worker(worker_command("parent", scratch), self.environment, *streams)

    def preload(self, modules: Iterable[str]) -> None:
        if self._can_fork:
            self._ask(modules, "", ())

    def close(self) -> None:
        with self._lock:
            if self._server:
                self._server.close()
                self._server = None

    def _ask(self, modules: Iterable[str], scratch: str, streams: Sequence[int]) -> None:
        with self._lock:
            if self._server is None or not self._server.alive:
                self._server = new_fork_server(self.environment)
            self._server.ask(to_preload(modules), scratch, streams)
