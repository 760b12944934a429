"""The site in memory, brought up to date after each save."""

import os
import threading
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from standarderror.generator.build.pipeline import LostArticle, Options, Pipeline
from standarderror.generator.build.progress import Progress
from standarderror.generator.build.records import Ledger, Review, slowest_first
from standarderror.generator.build.store import Store
from standarderror.generator.cli.preview.attempts import Attempts
from standarderror.generator.course.discover import load_course
from standarderror.generator.files import Digests, digest_of
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.run.dependencies import Dependencies
from standarderror.generator.site.model import Article, Files, Part, RenderError


@dataclass(frozen=True)
class Snapshot:
    """What the server shows. `version` changes when the files do."""

    version: str = ""
    files: Files = field(default_factory=dict)
    late: tuple[Part, ...] = ()
    problems: tuple[Problem, ...] = ()
    running: tuple[str, ...] = ()


class DraftSite:
    """It starts from what the last build cached, and adds only runs to that cache."""

    def __init__(self, root: Path, jobs: int | None) -> None:
        self.snapshot = Snapshot()
        self._root, self._options = root, Options(jobs=jobs, drafts=True)
        ledger = Store(root).get("ledger") or Ledger()
        self._reviews: dict[str, Review] = ledger.reviews
        # Folders outside the course that runs have read from, whether or not they then failed.
        self.elsewhere: set[str] = set()
        for review in self._reviews.values():
            self._note_folders(review.dependencies)
        self._digests = Digests(ledger.digests)
        self._articles: dict[str, Article] = {}
        self._made: dict[str, Files] = {}
        self._making = threading.Lock()
        self._attempts: Attempts | None = None

    def has_news(self) -> bool:
        return self._attempts is not None and self._attempts.any_finished()

    def update(self, saved: Collection[str]) -> None:
        """Never waits for lecture code. After a fault, the last good pages stay up."""
        try:
            if self._attempts:
                self._attempts.saved(saved)
            self._update()
        except LostArticle as lost:
            del self._reviews[lost.args[0]]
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
        pipeline = Pipeline(course, self._options, Progress(live=False), self._digests)
        pipeline.articles = self._articles
        attempts = self._attempts_for(pipeline)
        earlier, reviews = self._reviews, pipeline.still_valid(self._reviews)
        stale = [source for source in course.sources if source.path not in reviews]
        for path in set(attempts.running) - {source.path for source in stale}:
            attempts.drop(path)
        for source in slowest_first(stale, earlier):
            lecture, outcome = pipeline.parse(source), None
            if has_errors(lecture.problems):
                attempts.drop(source.path)
            else:
                outcome, last = attempts.outcome(lecture, pipeline), earlier.get(source.path)
                if outcome is not None:
                    self._note_folders(outcome.trace.dependencies)
                elif last and last.outline:
                    # The page stays as it was until the new results are in.
                    reviews[source.path] = replace(last, dependencies=None, problems=())
                    continue
            reviews[source.path] = pipeline.conclude(lecture, outcome, notices=True)
        self._reviews = reviews
        self._show(pipeline, attempts.running)

    def _note_folders(self, dependencies: Dependencies | None) -> None:
        self.elsewhere.update(
            subject if kind == "listing" else os.path.dirname(subject)
            for kind, subject in dependencies or ()
            if kind in ("file", "module", "listing") and os.path.isabs(subject)
        )

    def _attempts_for(self, pipeline: Pipeline) -> Attempts:
        if self._attempts is None or self._attempts.context != pipeline.context:
            self.close()
            self._attempts = Attempts(pipeline)
            modules = {name for review in self._reviews.values() for name in review.modules}
            self._attempts.workers.preload(modules)
        return self._attempts

    def _show(self, pipeline: Pipeline, running: list[str]) -> None:
        problems = pipeline.problems(self._reviews)
        snapshot = self.snapshot
        try:
            parts = pipeline.plan(self._reviews)
            early = [part for part in parts if not part.late]
            files = {path: file for part in early for path, file in self._make(part).items()}
            version = digest_of([part.key for part in early])[:16]
            snapshot = Snapshot(version, files, tuple(part for part in parts if part.late))
            with self._making:
                self._made = {p.key: self._made[p.key] for p in parts if p.key in self._made}
        except RenderError as error:
            problems.append(error.problem)
        self.snapshot = replace(snapshot, problems=tuple(problems), running=tuple(running))

    def _make(self, part: Part) -> Files:
        with self._making:
            if part.key not in self._made:
                self._made[part.key] = part.make()
            return self._made[part.key]
