"""The one pass over a course that `build`, `check`, `pin` and `serve` all make.

    reuse    take over the records of the last pass that are still valid
    update   parse, run, approve and render the chosen lectures
    survey   parse the others, for their anchors and the files that they use; then render again,
             without running them, the lectures whose references now read otherwise
    problems, plan   look across all the records

A verb chooses the lectures, how each is started, and how its results are approved.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from standarderror.generator.build.flags import Flags
from standarderror.generator.build.progress import Progress
from standarderror.generator.build.records import BuildRecord, LectureRecord, directory_of
from standarderror.generator.build.sharing.conflicts import shared_reads, unguarded_links
from standarderror.generator.build.store import Store
from standarderror.generator.build.validity import Validity
from standarderror.generator.files import Digests
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.edition import Edition, today_in_utc
from standarderror.generator.model.origins import at_its_origin
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.site.model import Article, Outline, Part, RenderError
from standarderror.generator.site.plan import check_site, plan_site

if TYPE_CHECKING:
    from concurrent.futures import Future

    from standarderror.generator.build.printing import BrowserPress
    from standarderror.generator.build.runner import Runner
    from standarderror.generator.build.stages import Approve, Stages
    from standarderror.generator.model.lecture import Lecture
    from standarderror.generator.run.job import Outcome

    # Starts a lecture's run, or gives None to leave its record as it is.
    Start = Callable[[Lecture], Future[Outcome] | None]

# References need up to three rounds: numbers, titles that quote them, and links to those titles.
_ROUNDS = 3
_ORPHAN_ADVICE = "If its lecture was renamed or is gone, run:"


class LostArticle(Exception):
    """The cache has the record of the lecture at `args[0]`, but no longer its article."""


class Driver:
    """One pass over a course, and the `records` and `articles` that it has made, by path."""

    def __init__(
        self, course: Course, flags: Flags, earlier: BuildRecord, digests: Digests | None = None
    ) -> None:
        course = replace(course, edition=Edition(today_in_utc(), flags.solutions or flags.live))
        self.course, self.flags, self.earlier = course, flags, earlier
        self.validity = Validity(course, digests or Digests(earlier.digests))
        self.progress = Progress(live=not flags.live)
        self.records: dict[str, LectureRecord] = {}
        self.articles: dict[str, Article] = {}
        self._parked = {source.path for source in course.parked}
        self._press: BrowserPress | None = None
        if flags.pdf:
            from standarderror.generator.build.printing import BrowserPress

            self._press = BrowserPress(Store(course.root), self.validity.software, self.progress)

    @cached_property
    def stages(self) -> Stages:
        from standarderror.generator.build.stages import Stages

        # The last build's labels are a good guess, which `_settle_references` corrects.
        guess = directory_of(self.course, self.earlier.lectures)
        return Stages(self.course, self.validity, self.articles, guess)

    @cached_property
    def runner(self) -> Runner:
        from standarderror.generator.build.runner import Runner

        return Runner(self.course, self.validity, self.progress, self.flags)

    def close(self) -> None:
        """Stop the workers. A later run gets new ones."""
        if "runner" in vars(self):
            self.runner.close()
        if self._press:
            self._press.close()
        self.progress.close()

    def reuse(self) -> list[Source]:
        """Keep the earlier records that still hold, and give the lectures that have none."""
        for source in (*self.course.sources, *self.course.parked):
            record = self.earlier.lectures.get(source.path)
            if (
                record
                and (record.outline is None) == self._leaves_out(source, record.is_draft)
                and self.validity.holds(record)
                and record.suits(self.course.edition)
            ):
                self.records[source.path] = record
        return [source for source in self.course.sources if source.path not in self.records]

    def update(
        self,
        sources: Collection[Source],
        start: Start,
        approve: Approve | None = None,
        named: Collection[Source] = (),
    ) -> None:
        """Take `sources` through every stage. A draft is left out unless it is `named`."""
        if not sources:
            return
        written: dict[str, Collection[str]] = {}

        def conclude(lecture: Lecture, outcome: Outcome | None) -> None:
            path = lecture.source.path
            self.records[path] = self.stages.conclude(
                lecture, outcome, approve or self.stages.judge, notices=self.flags.live
            )
            if outcome and outcome.trace.written:
                written[path] = outcome.trace.written

        def runnable() -> Iterator[Lecture]:
            for lecture in self.published(self.earlier.slowest_first(sources), named):
                if has_errors(lecture.problems):
                    conclude(lecture, None)
                else:
                    yield lecture

        for lecture, outcome in self.run(runnable(), start):
            last = self.earlier.lectures.get(lecture.source.path)
            if outcome is None and last and last.outline:
                # A preview keeps the page as it was until the new results are in.
                self.records[last.path] = replace(last, dependencies=None, problems=())
            else:
                conclude(lecture, outcome)
        # A lecture that looks for files by pattern may have looked before another wrote one.
        early = [
            self.stages.parse(source)
            for source in (self.course.sources if written and not self.flags.live else ())
            if source.path in self.records
            and self.validity.listed_too_early(self.records[source.path], written)
        ]
        reason = "another lecture wrote to a folder that it lists"
        for lecture, outcome in self.run(early, lambda each: self.runner.run(each, reason, "none")):
            conclude(lecture, outcome)

    def run(
        self, lectures: Iterable[Lecture], start: Start
    ) -> Iterator[tuple[Lecture, Outcome | None]]:
        """Each lecture as it finishes. A live pass gives None for one that is still running."""
        from concurrent.futures import as_completed

        running = {future: lecture for lecture in lectures if (future := start(lecture))}
        waiting = [future for future in running if not future.done()]
        if self.flags.live:
            yield from ((running.pop(future), None) for future in waiting)
        elif waiting and not self.articles:
            self._warm_up(running[waiting[0]])
        # Popped as they finish, so that a large course is never in memory whole.
        for future in as_completed(list(running)):
            yield running.pop(future), future.result()

    def survey(self) -> None:
        """Give every remaining lecture a record, without running it."""
        everything = (*self.course.sources, *self.course.parked)
        shown = list(self.records)
        for lecture in self.published([s for s in everything if s.path not in self.records]):
            self.records[lecture.source.path] = self.stages.conclude(
                lecture, None, self.stages.judge
            )
        self._settle_references(shown)

    def problems(self, chosen: Iterable[Source] | None = None) -> list[Problem]:
        """Each chosen lecture's problems in the course's order, then those between lectures."""
        paths = [source.path for source in (self.course.sources if chosen is None else chosen)]
        others = self.records.keys() - paths
        hidden = {path for path, record in self.records.items() if record.outline is None}
        links = check_site(self.course, self._outlines(), hidden)
        return [
            *self.course.problems,
            # Each lecture that uses a faulty macro or bibliography entry finds the same problem.
            *dict.fromkeys(problem for path in paths for problem in self.records[path].problems),
            *(problem for problem in links if problem.path not in others),
            *shared_reads(self.course.root, self.records, others),
            *unguarded_links(self.records, others),
            *(self._press.clashes(self.records) if self._press else ()),
            *(
                Problem(path, 1, "this pin file has no lecture", _ORPHAN_ADVICE, command=("pin",))
                for path in self.course.orphans
            ),
        ]

    def located(self, problems: Iterable[Problem]) -> list[Problem]:
        """Each problem in the file that the author must open, which may be an included one."""
        origins = {path: record.origins for path, record in self.records.items()}
        moved = (at_its_origin(each, origins.get(each.path, ())) for each in problems)
        return list(dict.fromkeys(moved))

    def plan(self, outlines: list[Outline] | None = None) -> list[Part]:
        """The site, as parts that are not made yet."""
        parts = plan_site(self.course, outlines or self._outlines(), self._article, self._press)
        maker = self.validity.software[:16]
        return [Part(maker + part.key, part.make, part.late) for part in parts]

    def _settle_references(self, paths: Collection[str]) -> None:
        """A title may quote another lecture's number, so one round can call for a second."""
        for _ in range(_ROUNDS):
            directory = directory_of(self.course, self.records)
            outlines = (self.records[path].outline for path in paths)
            stale = [each for each in outlines if each and not directory.still_gives(each.answers)]
            if not stale:
                return
            self.stages.directory = directory
            for outline in stale:
                path = outline.source.path
                self.records[path] = self.stages.render_again(
                    self.records[path], self._article(outline), notices=self.flags.live
                )

    def _leaves_out(self, source: Source, is_draft: bool) -> bool:
        return source.path in self._parked or (is_draft and not self.flags.drafts)

    def published(
        self, sources: Iterable[Source], named: Collection[Source] = ()
    ) -> Iterator[Lecture]:
        """Parse `sources`. Those that the site leaves out get their record here."""
        for source in sources:
            lecture = self.stages.parse(source)
            if self._leaves_out(source, lecture.front.draft) and source not in named:
                self.records[source.path] = self.stages.leave_out(lecture)
            else:
                yield lecture

    def _warm_up(self, lecture: Lecture) -> None:
        """While lectures run, load the later stages and compile the templates on a dry page."""
        import filelock  # noqa: F401

        import standarderror.generator.formats.markdown.writer
        import standarderror.generator.formats.notebook.writer
        import standarderror.generator.site.search  # noqa: F401

        outline = self.stages.conclude(lecture, None, self.stages.judge).outline
        with contextlib.suppress(RenderError):
            for part in self.plan([outline] if outline else None):
                if not part.late:
                    part.make()

    def _outlines(self) -> list[Outline]:
        found = (self.records.get(source.path) for source in self.course.sources)
        return [record.outline for record in found if record and record.outline]

    def _article(self, outline: Outline) -> Article:
        path = outline.source.path
        article = self.articles.get(path) or Store(self.course.root).get("articles", path)
        if not isinstance(article, Article) or article.outline.digest != outline.digest:
            raise LostArticle(path)
        return article
