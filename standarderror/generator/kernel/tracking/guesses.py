"""What native code may have used, on systems where its system calls cannot be watched."""

import glob
import os
import sys
from collections.abc import Iterable
from typing import Any

from standarderror.generator.files import signature
from standarderror.generator.kernel.tracking.record import Record
from standarderror.generator.kernel.tracking.relevance import words


class Guesses:
    """A cautious account: all the course's data, and each file that a string or path names."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._data = {path: signature(path) for path in record.observer.course_files("data")}
        self._guessed: set[str] = set()
        record.ask(("data", "."))

    def started_process(self, command: Iterable[Any]) -> None:
        self._record.ask(("code", "."))
        # A child Python or a fork (no command) logs the files it uses. Other programs don't.
        if next(words(command), sys.executable) != sys.executable:
            self._record.note("unseen")

    def named(self, word: str) -> None:
        record = self._record
        if "://" in word:
            record.note("network")
        elif os.path.isfile(word):
            if (path := record.absolute(word)) not in record.inputs and path not in record.appended:
                record.note("read", word)
                self._guessed.add(path)
        elif word.strip("/\\.*") and ("/" in word or os.sep in word or os.path.isdir(word)):
            # A folder or pattern that reaches beyond the course's data may stand for any file.
            found = map(record.absolute, glob.iglob(word[:500]))
            if any(map(self._is_beyond_data, found)):
                record.note("unseen")

    def used(self, action: str, name: str) -> None:
        """Withdraw the guess at a file that turns out to be named in order to be written."""
        if action in ("read", "update", "write", "append"):
            path = self._record.absolute(name)
            if path in self._guessed and action in ("write", "append"):
                self._record.dependencies.pop(("file", self._record.observer.subject(path)), None)
                self._record.inputs.pop(path, None)
            self._guessed.discard(path)

    def written(self) -> list[str]:
        files = self._record.observer.course_files("data")
        return [path for path in files if signature(path) != self._data.get(path)]

    def _is_beyond_data(self, path: str) -> bool:
        hidden = "/." in "/" + self._record.observer.subject(path).rstrip(".")
        return self._record.matters(path) and (hidden or not self._record.in_course(path))
