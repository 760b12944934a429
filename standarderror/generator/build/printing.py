"""The browser and the cache behind `--pdf`: a lecture is printed again only if its page changed."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from standarderror.generator.build.progress import Progress
from standarderror.generator.build.records import LectureRecord
from standarderror.generator.build.store import Store
from standarderror.generator.formats.pdf.requirements import find_browser
from standarderror.generator.model.problems import Problem
from standarderror.generator.site.model import Files
from standarderror.generator.site.pdf_plan import pdf_path

if TYPE_CHECKING:
    from standarderror.generator.formats.pdf.browser import Browser

# So that the students' copy and the teacher's do not push each other out of the cache.
_KEPT = 2


class BrowserPress:
    """A `Press` that starts the browser when it is first needed. Making one checks that it can."""

    def __init__(self, store: Store, software: str, progress: Progress) -> None:
        self._store, self._software, self._progress = store, software, progress
        self._program = find_browser()
        self._printed: dict[str, bytes] = {}

    @cached_property
    def _browser(self) -> Browser:
        from standarderror.generator.formats.pdf.browser import Browser

        return Browser(self._program)

    def print(self, name: str, path: str, files: Files) -> bytes:
        return self._browser.print(name, path, files)

    def print_once(self, name: str, key: str, path: str, files: Callable[[], Files]) -> bytes:
        key = f"{self._software} {name} {key}"
        if key not in self._printed:
            kept = self._store.get("printouts", name) or {}
            if key not in kept:
                started = time.monotonic()
                kept[key] = self.print(name, path, files())
                self._store.put("printouts", name, dict(list(kept.items())[-_KEPT:]))
                self._progress.say(f"printed {name} in {time.monotonic() - started:.1f} s")
            self._printed[key] = kept[key]
        return self._printed[key]

    def close(self) -> None:
        if browser := vars(self).pop("_browser", None):
            browser.close()

    @staticmethod
    def clashes(records: Mapping[str, LectureRecord]) -> Iterator[Problem]:
        """A lecture may link to a file of the author's that is published where a PDF would go."""
        outlines = [record.outline for record in records.values() if record.outline]
        taken = {pdf_path(each.source).casefold(): each.source.path for each in outlines}
        for outline in outlines:
            source = outline.source
            for name, file in outline.files.items():
                if owner := taken.get(f"lectures/{source.slug}/{name}".casefold()):
                    message = f"{file} would be published at the address of the PDF of {owner}"
                    line = records[source.path].links.get(file, 1)
                    yield Problem(source.path, line, message, "Rename that file and this link.")
