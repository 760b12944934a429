"""The one place that decides whether an earlier result can stand in for a new one.

A run is valid while its code, the interpreter, the packages and everything that it was seen to
depend on are unchanged. A lecture's record is valid while its run is, and its text and pins too.
"""

from __future__ import annotations

import os
import time
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from standarderror.generator.build.records import LectureRecord
from standarderror.generator.files import Digests, changed_since, digest_of
from standarderror.generator.model.course import Course
from standarderror.generator.model.dependency import UNSETTLED, Dependencies, Dependency
from standarderror.generator.run.dependencies import Observer, describe
from standarderror.generator.run.environment import generator_digest, identity, lecture_environment

if TYPE_CHECKING:
    from standarderror.generator.build.run_cache import CachedRun
    from standarderror.generator.model.lecture import Lecture
    from standarderror.generator.run.job import Instruction, Outcome


class Validity:
    """The course and the machine as they are at `started_ns`, to compare earlier results with."""

    def __init__(self, course: Course, digests: Digests) -> None:
        threads = course.settings.threads
        self.started_ns, self.digests = time.time_ns(), digests
        self.identity = identity(threads, digests)
        self.observer = Observer(str(course.root), lecture_environment(threads), digests)
        # Runs depend on a part of the generator's code. Verdicts and pages depend on all of it.
        self.software = digest_of(self.identity, generator_digest(digests))
        self.context = digest_of(self.software, course.settings, bool(course.settings.contents))

    def holds(self, record: LectureRecord) -> bool:
        return (
            record.context == self.context
            and record.dependencies is not None
            and self.observer.first_change(record.dependencies) is None
        )

    def reason_to_run(
        self, entry: CachedRun | None, lecture: Lecture, instructions: tuple[Instruction, ...]
    ) -> str | None:
        """Why the cached `entry` cannot stand in for a run, or None if it can."""
        if entry is None:
            return "no result is cached"
        outcome = entry.outcome
        if entry.instructions != instructions:
            return "its code changed"
        if outcome.failures or outcome.trace.dependencies is None:
            return "it failed last time"
        for part, value in self.identity.items():
            if entry.identity.get(part) != value:
                return f"{part} changed"
        if question := self.observer.first_change(outcome.trace.dependencies):
            return f"{describe(question)} changed"
        for path, digest in outcome.trace.written.items():
            if path in lecture.links and self.observer.observe(("file", path)) != digest:
                return f"{path}, which it writes, changed"
        if any(took > instructions[index].timeout for index, took in outcome.seconds.items()):
            return "its time limit was lowered"
        if moved(entry.instructions, instructions) and _quotes_its_lines(outcome, lecture):
            return "it prints its own line numbers, which moved"
        return None

    def suits_a_preview(
        self, entry: CachedRun, lecture: Lecture, now: tuple[Instruction, ...], *, is_retry: bool
    ) -> bool:
        """A preview also keeps a run that failed or changed its own inputs, or it would loop."""
        outcome, written = entry.outcome, entry.outcome.trace.written
        if outcome.failures and moved(entry.instructions, now):
            return False
        dependencies = {
            (kind, subject): answer
            for (kind, subject), answer in (outcome.trace.dependencies or {}).items()
            if subject not in written
            and (kind, answer) != ("unseen", UNSETTLED)
            and not (written and kind in ("data", "listing", "data listing"))
            and not (is_retry and answer == UNSETTLED)
        }
        trace = replace(outcome.trace, dependencies=dependencies, written={})
        excused = replace(outcome, failures=(), seconds={}, trace=trace)
        return self.reason_to_run(replace(entry, outcome=excused), lecture, now) is None

    def listed_too_early(
        self, record: LectureRecord, written: Mapping[str, Collection[str]]
    ) -> bool:
        """Whether another lecture has since added to a folder that this one listed."""
        return any(
            self.observer.observe(question) != answer
            for question, answer in record.listings.items()
            if any(
                (os.path.dirname(file) or ".") == question[1]
                for writer, files in written.items()
                for file in files
                if writer != record.path
            )
        )

    def as_rendered(self, path: str) -> str:
        """The state of a file that rendering read. One edited meanwhile was seen in either."""
        edited = changed_since(self.observer.path(path), self.started_ns)
        return UNSETTLED if edited else self.observer.observe(("file", path))


def dependencies_of_page(files: Mapping[str, str], outcome: Outcome | None) -> Dependencies | None:
    """What a record rests on: the `files` of its page, and its run. None if it may not be kept."""
    if outcome is None or outcome.failures or outcome.trace.dependencies is None:
        return None
    found: dict[Dependency, str] = {("file", path): answer for path, answer in files.items()}
    # If a file changed between the run and the rendering, the record must not be reused.
    for question, answer in outcome.trace.dependencies.items():
        found[question] = answer if found.get(question, answer) == answer else UNSETTLED
    return found


def moved(old: tuple[Instruction, ...], new: tuple[Instruction, ...]) -> bool:
    """Whether the same steps now stand on other lines."""
    return [each.line for each in old] != [each.line for each in new]


def _quotes_its_lines(outcome: Outcome, lecture: Lecture) -> bool:
    from standarderror.generator.model.lecture import Block
    from standarderror.generator.model.results import BlockResult, ValueResult

    published = any(isinstance(step, Block) and step.options.stderr for step in lecture.steps)
    texts = list(outcome.stderr.values()) if published else []
    for result in outcome.results.values():
        if isinstance(result, ValueResult):
            texts.append(result.text)
        elif isinstance(result, BlockResult):
            texts += [text for output in result.outputs for text in output.texts()]
    name = lecture.source.path.rpartition("/")[2]
    asks = "lineno" in "".join(getattr(step, "code", "") for step in lecture.steps)
    return asks or any(name in text for text in texts)
