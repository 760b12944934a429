"""Which step used which of the course's files. A bundle leaves out what only a solution reads."""

import contextlib
from importlib.util import source_from_cache

from standarderror.generator.kernel.tracking.record import Record

_USES = ("read", "update", "run", "write", "append")


class StepFiles:
    """Unlike the record, which keeps a file's first use, this lists it for every step."""

    def __init__(self, record: Record) -> None:
        self.by_step: dict[int, frozenset[str]] = {}
        self._record = record
        self._paths: set[str] = set()

    def used(self, action: str, name: str) -> None:
        if action in _USES:
            path = self._record.absolute(name)
            if path.endswith(".pyc"):
                with contextlib.suppress(ValueError):
                    path = source_from_cache(path)
            self._paths.add(path)

    def so_far(self) -> frozenset[str]:
        """The course's files that the running step has used."""
        return self._record.subjects(filter(self._record.in_course, list(self._paths)))

    def end(self, step: int) -> None:
        if subjects := self.so_far():
            self.by_step[step] = subjects
        self._paths.clear()
