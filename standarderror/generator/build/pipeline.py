"""Parse, execute, compare with the pins, render. Every verb goes through here.

Each stage is imported when it is first needed: a build with nothing to do needs none.
"""

from __future__ import annotations

import contextlib
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING

from standarderror.generator.build.orphans import orphans
from standarderror.generator.build.records import Review, unguarded_files
from standarderror.generator.build.store import Store
from standarderror.generator.files import Digests, changed_since, digest, digest_of
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.problems import Problem, UsageError, has_errors
from standarderror.generator.run.dependencies import ABSENT, UNSETTLED, Dependency, Observer
from standarderror.generator.run.environment import identity, lecture_environment
from standarderror.generator.site.model import Article, Outline, Part, RenderError
from standarderror.generator.site.plan import check_site, plan_site

if TYPE_CHECKING:
    from concurrent.futures import Future

    from standarderror.generator.build.progress import Progress
    from standarderror.generator.build.runner import Runner
    from standarderror.generator.model.lecture import Lecture
    from standarderror.generator.model.results import Run
    from standarderror.generator.run.job import Outcome
    from standarderror.generator.run.workers import LocalWorkers, Workers


@dataclass(frozen=True)
class Options:
    jobs: int | None = None
    scheduler: str | None = None
    drafts: bool = False


class LostArticle(Exception):
    """The cache no longer has the article that the ledger knows for the lecture at `args[0]`."""


class Pipeline:
    """One pass over a course. `articles` holds what it has rendered, by path."""

    def __init__(
        self, course: Course, options: Options, progress: Progress, digests: Digests
    ) -> None:
        self.course, self.options, self.progress, self.digests = course, options, progress, digests
        self.started_ns = time.time_ns()
        self.identity = identity(course.settings.threads, digests)
        environment = lecture_environment(course.settings.threads)
        self.observer = Observer(str(course.root), environment, digests)
        self.context = digest_of(self.identity, course.settings)
        self.articles: dict[str, Article] = {}
        self._read: dict[Dependency, str] = {}
        self._paths = {source.slug: source.path for source in course.sources}

    @cached_property
    def runner(self) -> Runner:
        from standarderror.generator.build.runner import Runner

        return Runner(
            self.course, self.identity, self.digests, self.workers, self.options.jobs, self.progress
        )

    def workers(self) -> Workers:
        if not self.options.scheduler:
            return self.local_workers
        if find_spec("distributed") is None:
            raise UsageError("--scheduler needs Dask: install standarderror's `cluster` extra.")
        from standarderror.generator.run.cluster.client import ClusterWorkers

        return ClusterWorkers(self.options.scheduler, self.observer, self.course.settings.threads)

    @cached_property
    def local_workers(self) -> LocalWorkers:
        from standarderror.generator.run.workers import LocalWorkers

        return LocalWorkers(str(self.course.root), self.course.settings.threads)

    def anticipate(self, reviews: Iterable[Review]) -> None:
        """Start importing what these lectures last needed, while they are still being parsed."""
        modules = {name for review in reviews for name in review.modules}
        if modules and not self.options.scheduler:
            self.local_workers.preload(modules)

    def close(self) -> None:
        for name in vars(self).keys() & {"runner", "local_workers"}:
            getattr(self, name).close()
        self.progress.close()

    def still_valid(self, reviews: Mapping[str, Review]) -> dict[str, Review]:
        return {
            source.path: review
            for source in self.course.sources
            if (review := reviews.get(source.path))
            and review.context == self.context
            and review.dependencies is not None
            and all(self._paths.get(slug) == path for slug, path in review.targets.items())
            and (review.outline is None) == (review.draft and not self.options.drafts)
            and self.observer.first_change(review.dependencies) is None
        }

    def parse(self, source: Source) -> Lecture:
        from standarderror.generator.markdown.limits import MAX_BYTES
        from standarderror.generator.markdown.reader import read_lecture

        return read_lecture(
            source, self.read(source.path, MAX_BYTES + 1) or b"", self.course.settings
        )

    def read(self, path: str, most: int = -1) -> bytes | None:
        """A file's content, noted as a fact. None if there is no such file."""
        try:
            with open(self.course.root / path, "rb") as file:
                content = file.read(most)
        except FileNotFoundError:
            content = None
        self._read["file", path] = ABSENT if content is None else digest(content)
        return content

    def review(
        self, sources: Iterable[Source], *, afresh: bool, named: Collection[Source] = ()
    ) -> dict[str, Review]:
        """Take `sources` through all stages. A draft counts if it is `named`."""
        reviews: dict[str, Review] = {}
        running: dict[Future[Outcome], Lecture] = {}
        for source in sources:
            lecture = self.parse(source)
            if self.hides(lecture) and source not in named:
                reviews[source.path] = self.leave_out(lecture)
            elif has_errors(lecture.problems):
                reviews[source.path] = self.conclude(lecture, None)
            elif afresh:
                running[self.runner.run(lecture, "check trusts no cache", "none")] = lecture
            else:
                running[self.runner.start(lecture, self.observer)] = lecture
        if waiting := next((each for run, each in running.items() if not run.done()), None):
            self._rehearse(waiting)
        for lecture, outcome in as_finished(running):
            reviews[lecture.source.path] = self.conclude(lecture, outcome)
        return reviews

    def hides(self, lecture: Lecture) -> bool:
        return lecture.front.draft and not self.options.drafts

    def leave_out(self, lecture: Lecture) -> Review:
        question: Dependency = "file", lecture.source.path
        return Review(self.context, {question: self._read[question]}, draft=True)

    def present(self, lecture: Lecture, outcome: Outcome) -> Run:
        from standarderror.generator.run.instructions import present

        found = {path: self.digests.of(self.observer.path(path)) for path in lecture.links}
        # A second run may since have written over what this one wrote.
        files = {
            path: outcome.trace.written.get(path, each) for path, each in found.items() if each
        }
        return present(lecture, outcome, files)

    def conclude(
        self, lecture: Lecture, outcome: Outcome | None, *, notices: bool = False
    ) -> Review:
        """Compare and render. With no `outcome` the lecture was not run, and has no results.

        With `notices`, its errors are shown in its page.
        """
        from standarderror.generator.model.results import Run
        from standarderror.generator.pins.verdict import judge
        from standarderror.generator.site.article import render_article

        source, run, problems = lecture.source, Run(), lecture.problems
        pins = self.read(source.pins_path)
        if outcome is not None:
            run = self.present(lecture, outcome)
            verdict = judge(lecture, run, pins, self.course.settings)
            problems += run.problems + verdict.problems
            run = verdict.approved
        article = render_article(self.course, lecture, run)
        problems = tuple(sorted(problems + article.problems, key=lambda p: (p.path, p.line)))
        if notices and (errors := [_as_notice(each) for each in problems if not each.warning]):
            article = render_article(self.course, lecture, run, errors)
        self.articles[source.path] = article

        dependencies: dict[Dependency, str] | None = None
        if outcome is not None and not outcome.failures and outcome.trace.dependencies is not None:
            dependencies = {
                **{("file", path): self._as_rendered(path, run) for path in article.reads},
                **{("file", path): run.files.get(path, ABSENT) for path in lecture.links},
                **{("file", p): self._read["file", p] for p in (source.path, source.pins_path)},
            }
            # Where the run saw a file otherwise than the page did, neither answer may be trusted.
            for question, answer in outcome.trace.dependencies.items():
                dependencies[question] = (
                    answer if dependencies.get(question, answer) == answer else UNSETTLED
                )
        return Review(
            self.context,
            dependencies,
            lecture.front.draft,
            article.outline,
            problems,
            run.written,
            lecture.links,
            {link.slug: self._paths.get(link.slug) for link in article.outline.links},
            sum(outcome.seconds.values()) if outcome else None,
            outcome.modules if outcome else frozenset(),
        )

    def problems(self, reviews: Mapping[str, Review]) -> list[Problem]:
        """Each lecture's problems in the course's order, then those between lectures."""
        ordered = [reviews[each.path] for each in self.course.sources if each.path in reviews]
        hidden = {path for path, review in reviews.items() if review.outline is None}
        return [
            *self.course.problems,
            *(problem for review in ordered for problem in review.problems),
            *check_site(self.course, self._outlines(reviews), hidden),
            *unguarded_files(reviews),
            *orphans(self.course),
        ]

    def plan(self, reviews: Mapping[str, Review]) -> list[Part]:
        parts = plan_site(self.course, self._outlines(reviews), self._article)
        maker = digest_of(self.identity)[:16]
        return [replace(part, key=maker + part.key) for part in parts]

    def _rehearse(self, lecture: Lecture) -> None:
        """While lectures run, load the later stages and compile the templates on a dry page."""
        import filelock  # noqa: F401

        import standarderror.generator.formats.markdown.writer
        import standarderror.generator.formats.notebook.writer
        import standarderror.generator.site.search  # noqa: F401

        with contextlib.suppress(RenderError):
            for part in self.plan({lecture.source.path: self.conclude(lecture, None)}):
                if not part.late:
                    part.make()

    def _outlines(self, reviews: Mapping[str, Review]) -> list[Outline]:
        found = (reviews.get(source.path) for source in self.course.sources)
        return [review.outline for review in found if review and review.outline]

    def _article(self, outline: Outline) -> Article:
        path = outline.source.path
        article = self.articles.get(path) or Store(self.course.root).get("articles", path)
        if not isinstance(article, Article) or article.outline.digest != outline.digest:
            raise LostArticle(path)
        return article

    def _as_rendered(self, path: str, run: Run) -> str:
        if path in run.files:
            return run.files[path]
        edited = changed_since(self.observer.path(path), self.started_ns)
        return UNSETTLED if edited else self.observer.observe(("file", path))


def as_finished(running: dict[Future[Outcome], Lecture]) -> Iterator[tuple[Lecture, Outcome]]:
    """Empties `running` as it goes, so that finished lectures leave memory."""
    if not running:
        return
    from concurrent.futures import as_completed

    for future in as_completed(list(running)):
        yield running.pop(future), future.result()


def _as_notice(problem: Problem) -> Problem:
    """While a lecture is being written every result is new, and the page shows it anyway."""
    if not problem.unpinned:
        return problem
    return Problem(problem.path, problem.line, problem.message, warning=True)
