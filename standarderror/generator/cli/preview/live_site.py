"""The site in memory, brought up to date after each save."""

import os
import re
import threading
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from markupsafe import escape

from standarderror.generator.build.driver import Driver, LostArticle
from standarderror.generator.build.flags import Flags
from standarderror.generator.build.records import BuildRecord
from standarderror.generator.build.store import Store
from standarderror.generator.cli.preview.attempts import Attempts
from standarderror.generator.cli.preview.last_good import LastGood
from standarderror.generator.cli.preview.renames import Renames
from standarderror.generator.cli.preview.snapshot import NOT_FOUND, Snapshot
from standarderror.generator.course.discover import load_course
from standarderror.generator.files import Digests
from standarderror.generator.model.course import Settings
from standarderror.generator.model.dependency import Dependencies
from standarderror.generator.model.edition import today_in_utc
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.model.urls import absolute_url
from standarderror.generator.run.instructions import instructions_of
from standarderror.generator.run.job import Outcome
from standarderror.generator.site.model import Article, Files, Part, RenderError


class LiveSite:
    """The previewed site. It starts from the last build's cache, and adds only runs to that."""

    def __init__(self, root: Path, jobs: int | None) -> None:
        self.snapshot = Snapshot()
        self._root, self._flags = root, Flags(jobs, drafts=True, live=True)
        last = Store(root).last_build()
        self._records = dict(last.lectures)
        # Folders outside the course that runs have read from, whether or not they then failed.
        self.elsewhere: set[str] = set()
        for record in self._records.values():
            self._note_folders(record.dependencies)
        self._digests = Digests(last.digests)
        self._articles: dict[str, Article] = {}
        self._made: dict[str, Files] = {}
        self._making = threading.Lock()
        self._attempts: Attempts | None = None
        self._last_good, self._renames = LastGood(Store(root)), Renames()
        self._today = today_in_utc()

    def has_news(self) -> bool:
        has_results = self._attempts is not None and self._attempts.any_finished()
        return has_results or self._today != today_in_utc()

    def update(self, saved: Collection[str]) -> None:
        """Never waits for lecture code. After a fault, the last good pages stay up."""
        self._today = today_in_utc()
        try:
            if self._attempts:
                self._attempts.saved(saved)
            self._update()
        except LostArticle as lost:
            del self._records[lost.args[0]]
            self.update(())
        except Exception as error:  # such as a file that went away in the middle of a save
            self.close()
            self.snapshot = replace(self.snapshot, problems=(Problem(".", 1, str(error)),))

    def late_file(self, path: str) -> bytes | Path | None:
        """The search index and the feed are made only when they are asked for."""
        for part in self.snapshot.late:
            if path in (files := self._make(part)):
                return files[path]
        return None

    def close(self) -> None:
        if self._attempts:
            self._attempts.close()
            self._attempts = None

    def _update(self) -> None:
        course = load_course(self._root)
        if has_errors(course.problems):
            self.close()
            self.snapshot = replace(self.snapshot, problems=course.problems, running=())
            return
        driver = Driver(course, self._flags, BuildRecord(self._records), self._digests)
        driver.articles = self._articles
        driver.stages.fill_gaps = partial(self._last_good.fill_gaps, course.settings)
        attempts, wanted = self._attempts_for(driver), set()

        def start(lecture: Lecture) -> Future[Outcome]:
            wanted.add(path := lecture.source.path)
            self._last_good.recall(path)
            if (future := attempts.start(lecture, driver.validity)).done():
                self._note_folders(future.result().trace.dependencies)
                instructions = instructions_of(lecture, course.settings)
                self._last_good.note(path, instructions, future.result())
            return future

        driver.update(driver.reuse(), start)
        driver.survey()
        for path in set(attempts.running) - wanted:
            attempts.drop(path)
        self._records = driver.records
        self._show(driver, attempts.running)

    def _note_folders(self, dependencies: Dependencies | None) -> None:
        self.elsewhere.update(
            subject if kind == "listing" else os.path.dirname(subject)
            for kind, subject in dependencies or ()
            if kind in ("file", "module", "listing") and os.path.isabs(subject)
        )

    def _attempts_for(self, driver: Driver) -> Attempts:
        if self._attempts is None or self._attempts.context != driver.validity.context:
            self.close()
            self._attempts = Attempts(driver)
            self._attempts.workers.preload(driver.earlier.modules(driver.course.sources))
        return self._attempts

    def _show(self, driver: Driver, running: list[str]) -> None:
        problems = driver.located(driver.problems())
        snapshot = self.snapshot
        try:
            parts = driver.plan()
            early = [part for part in parts if not part.late]
            files = {path: file for part in early for path, file in self._make(part).items()}
            keys = {path: part.key for part in early for path in self._make(part)}
            if isinstance(page := files.get(NOT_FOUND), bytes):
                files[NOT_FOUND] = _with_local_links(page, driver.course.settings)
            self._renames.note(each.outline for each in self._records.values() if each.outline)
            late = tuple(part for part in parts if part.late)
            snapshot = Snapshot(files, keys, late, self._renames.moved)
            with self._making:
                self._made = {p.key: self._made[p.key] for p in parts if p.key in self._made}
        except RenderError as error:
            problems.append(error.problem)
        stale = tuple(sorted(self._last_good.in_use & {each.path for each in problems}))
        self.snapshot = replace(
            snapshot, problems=tuple(problems), running=tuple(running), stale=stale
        )

    def _make(self, part: Part) -> Files:
        with self._making:
            if part.key not in self._made:
                self._made[part.key] = part.make()
            return self._made[part.key]


def _with_local_links(page: bytes, settings: Settings) -> bytes:
    """The "Page not found" links by `base-url`, which would lead out of the preview."""
    if settings.base_url:
        for address in (absolute_url(settings, ""), settings.base_url):
            published = re.escape(escape(address.rstrip("/")).encode())
            page = re.sub(rb"""(href=["']?)%b/*""" % published, rb"\1/", page)
    return page
