"""The stages of one lecture, other than running it: parse, compare with the pins, render.

Each stage is imported when it is first needed, as a build with nothing to do needs none.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from standarderror.generator.build.records import LectureRecord
from standarderror.generator.build.sharing.evidence import use_in_a_run, use_without_a_run
from standarderror.generator.build.sharing.usage import FileUse
from standarderror.generator.build.store import Store
from standarderror.generator.build.validity import Validity, dependencies_of_page
from standarderror.generator.course.names import lecture_at
from standarderror.generator.files import digest
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.dependency import ABSENT, Dependency
from standarderror.generator.model.problems import Problem
from standarderror.generator.resolve.directory import Directory

if TYPE_CHECKING:
    from standarderror.generator.model.lecture import Lecture
    from standarderror.generator.model.results import Run
    from standarderror.generator.run.job import Outcome
    from standarderror.generator.site.model import Article

    # Gives the run to publish, with all that is wrong with it in its `problems`.
    Approve = Callable[[Lecture, Run], Run]


class Stages:
    """What turns the lectures of one course into records, and into `articles` by path."""

    def __init__(
        self, course: Course, validity: Validity, articles: dict[str, Article], directory: Directory
    ) -> None:
        self.course, self.validity, self.articles = course, validity, articles
        self.directory = directory
        # A preview sets this, to show earlier results where a mistake has left none.
        self.fill_gaps: Approve = lambda _, run: run
        self._as_read: dict[str, str] = {}
        # By lecture: the digest of each file that it includes.
        self._included: dict[str, dict[str, str]] = {}

    def read(self, path: str, most: int = -1) -> bytes | None:
        """A file's content, or None if there is none. Records depend on it as it was read."""
        try:
            with open(self.course.root / path, "rb") as file:
                content = file.read(most)
        except FileNotFoundError:
            content = None
        self._as_read[path] = ABSENT if content is None else digest(content)
        return content

    def parse(self, source: Source) -> Lecture:
        from standarderror.generator.markdown.includes import check_includable
        from standarderror.generator.markdown.limits import MAX_BYTES
        from standarderror.generator.markdown.reader import read_lecture

        content = self.read(source.path, MAX_BYTES + 1) or b""
        included = self._included[source.path] = {}

        def include(path: str) -> bytes:
            check_includable(self.course.root, path)
            found = self.read(path, MAX_BYTES + 1)
            included[path] = self._as_read[path]
            if found is None:
                raise OSError("there is no such file")
            return found

        lecture = read_lecture(source, content, settings := self.course.settings, include)
        files = {path: at for path, at in lecture.links.items() if not lecture_at(path, settings)}
        return replace(lecture, links=files)

    def present(self, lecture: Lecture, outcome: Outcome) -> tuple[Run, FileUse]:
        """What a reader would see of `outcome`, and what its code does with files."""
        from standarderror.generator.outputs.file.kind import WrittenFile
        from standarderror.generator.run.instructions import present

        digests, observer = self.validity.digests, self.validity.observer
        found = {path: digests.of(observer.path(path)) for path in lecture.links}
        # A second run may since have written over what this one wrote.
        written = outcome.trace.written
        files = {path: written.get(path, each) for path, each in found.items() if each}
        use, own = use_in_a_run(self.course.root, lecture, outcome.trace)
        # A library may write a file only when it is missing. Its pin shows that it did so once.
        seen = outcome.trace.dependencies or {}
        if found_there := [path for path in files.keys() - own if ("presence", path) in seen]:
            pins = self.read(lecture.source.pins_path) or b""
            own |= {path for path in found_there if os.fsencode(f'path = "{path}"') in pins}
        contents = {
            path: WrittenFile.read(observer.path(path), outcome.saved_figures.get(files[path]))
            for path in files.keys() & own
        }
        return replace(present(lecture, outcome, files), written=dict.fromkeys(own) | contents), use

    def judge(self, lecture: Lecture, run: Run) -> Run:
        """Approve what matches the pins."""
        from standarderror.generator.pins.verdict import judge

        verdict = judge(lecture, run, self.read(lecture.source.pins_path), self.course.settings)
        return replace(verdict.approved, problems=run.problems + verdict.problems)

    def conclude(
        self, lecture: Lecture, outcome: Outcome | None, approve: Approve, *, notices: bool = False
    ) -> LectureRecord:
        """With no `outcome` the page has no results. With `notices` it shows its errors."""
        from standarderror.generator.model.results import Run

        source, run, use = lecture.source, Run(), FileUse()
        if outcome is not None:
            run, use = self.present(lecture, outcome)
            run = approve(lecture, run)
        if outcome is None or outcome.failures:
            use = use_without_a_run(lecture, use if outcome else self._last_use(lecture))
        shown = self.fill_gaps(lecture, run)
        article, problems = self._render(lecture, shown, lecture.problems + run.problems, notices)

        files = {path: self.validity.as_rendered(path) for path in {*article.reads} - {*run.files}}
        files |= {path: run.files.get(path, ABSENT) for path in lecture.links}
        files |= {path: self._as_read.get(path, ABSENT) for path in (source.path, source.pins_path)}
        files |= self._included.get(source.path, {})
        record = LectureRecord(
            source.path,
            self.validity.context,
            dependencies_of_page(files, outcome),
            use,
            lecture.front.draft,
            article.outline,
            problems,
            lecture.links,
            use.written.union(run.written).intersection(lecture.links),
            origins=lecture.origins,
        )
        if outcome is None:
            return record
        seen = (outcome.trace.dependencies or {}).items()
        return replace(
            record,
            seconds=sum(outcome.seconds.values()),
            modules=outcome.modules,
            listings={question: answer for question, answer in seen if question[0] == "listing"},
        )

    def render_again(self, record: LectureRecord, old: Article, *, notices: bool) -> LectureRecord:
        """The same lecture and results, with what the directory now says of the others."""
        from standarderror.generator.site.article import ingredients_of

        earlier = tuple(problem for problem in record.problems if problem not in old.problems)
        article, problems = self._render(*ingredients_of(old), earlier, notices)
        # If the page now uses other files, its dependencies are out of date, so don't reuse it.
        dependencies = record.dependencies if article.reads == old.reads else None
        return replace(
            record, outline=article.outline, problems=problems, dependencies=dependencies
        )

    def leave_out(self, lecture: Lecture) -> LectureRecord:
        """A draft or a parked lecture has no page, but it may have written files."""
        from standarderror.generator.model.nodes import labels

        path = lecture.source.path
        # Depend on its cached run: if `check`, `pin` or `serve` runs it, we learn what it writes.
        last_run: Dependency = "file", str(Store(self.course.root).path("runs", path))
        dependencies = {last_run: self.validity.observer.observe(last_run)}
        dependencies["file", path] = self._as_read[path]
        use = use_without_a_run(lecture, self._last_use(lecture), is_left_out=True)
        given = frozenset(label for label, _ in labels(lecture.body))
        return LectureRecord(path, self.validity.context, dependencies, use, True, labels=given)

    def _render(
        self, lecture: Lecture, run: Run, earlier: tuple[Problem, ...], notices: bool
    ) -> tuple[Article, tuple[Problem, ...]]:
        """The article, and its problems together with those of `earlier` stages."""
        from standarderror.generator.site.article import render_article

        article = render_article(self.course, lecture, run, (), self.directory)
        problems = sorted(earlier + article.problems, key=lambda each: (each.path, each.line))
        if notices and (errors := [_as_notice(each) for each in problems if not each.warning]):
            article = render_article(self.course, lecture, run, errors, self.directory)
        self.articles[lecture.source.path] = article
        return article, tuple(problems)

    def _last_use(self, lecture: Lecture) -> FileUse:
        """What the cache knows of the lecture's present code."""
        from standarderror.generator.run.instructions import instructions_of

        entry = Store(self.course.root).get("runs", lecture.source.path)
        if entry is None or entry.instructions != instructions_of(lecture, self.course.settings):
            return FileUse()
        return use_in_a_run(self.course.root, lecture, entry.outcome.trace)[0]


def _as_notice(problem: Problem) -> Problem:
    """While a lecture is being written every result is new, so that is shown as a mere warning."""
    if not problem.unpinned:
        return problem
    return Problem(problem.path, problem.line, problem.message, warning=True)
