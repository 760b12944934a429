"""Starting a lecture's process: forked from a warm template on Linux, spawned elsewhere."""

import os
import re
import subprocess
import threading
from collections.abc import Iterable, Sequence

from standarderror.generator.run.environment import lecture_environment
from standarderror.generator.run.fork_server import (
    Template,
    can_fork,
    new_template,
    start_worker,
    worker_command,
)
from standarderror.generator.run.job import Job
from standarderror.generator.run.packages import to_preload

# Packages read some variables as they load, which in a template has happened already.
_SETS_VARIABLES = re.compile(
    r"environ(\[[^\]\n]*\] *=[^=]|\.update|\.setdefault)|putenv|load_dotenv"
)


class Launcher:
    """Starts a keeper, which starts the lecture's process and ends it when its lifeline closes."""

    def __init__(self, threads: int) -> None:
        self.environment = lecture_environment(threads)
        self._can_fork = can_fork()
        self._template: Template | None = None
        self._lock = threading.Lock()

    def start(
        self, job: Job, root: str, scratch: str, streams: Sequence[int]
    ) -> subprocess.Popen[bytes] | None:
        """`streams` are the lifeline, standard output and error. A spawned keeper is returned."""
        own_style = os.path.exists(os.path.join(root, os.path.dirname(job.path), "matplotlibrc"))
        own_variables = any(_SETS_VARIABLES.search(each.code) for each in job.instructions)
        if self._can_fork and not own_style and not own_variables:
            self._ask(job.modules, scratch, streams)
            return None
        return start_worker(worker_command("keeper", scratch), self.environment, *streams)

    def preload(self, modules: Iterable[str]) -> None:
        if self._can_fork:
            self._ask(modules, "", ())

    def close(self) -> None:
        with self._lock:
            if self._template:
                self._template.close()
                self._template = None

    def _ask(self, modules: Iterable[str], scratch: str, streams: Sequence[int]) -> None:
        with self._lock:
            if self._template is None or not self._template.alive:
                self._template = new_template(self.environment)
            self._template.ask(to_preload(modules), scratch, streams)
