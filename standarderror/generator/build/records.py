"""What earlier builds found, so that an untouched lecture is not even parsed."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import field

from standarderror.generator.build.sharing.usage import FileUse
from standarderror.generator.files import KnownDigests
from standarderror.generator.model.course import INTRODUCTION, Course, Source
from standarderror.generator.model.dependency import Dependencies
from standarderror.generator.model.edition import Edition
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.origins import Origin
from standarderror.generator.model.problems import Problem
from standarderror.generator.resolve.directory import Directory
from standarderror.generator.site.folder import Recipes
from standarderror.generator.site.model import Outline


class LectureRecord(Frozen):
    """All that the rest of the course needs to know of one lecture.

    It holds while `context` and `dependencies` do. A lecture that is left out of the site has
    no `outline`, but only `labels`. `links` are the files that it links to, with their lines, and
    `pinned` those of them that its pins guard. The rest is of its run: how long it took, the
    installed `modules` that it imports, and the `listings` of folders that it saw.
    """

    path: str
    context: str
    dependencies: Dependencies | None
    files: FileUse
    is_draft: bool
    outline: Outline | None = None
    problems: tuple[Problem, ...] = ()
    links: Mapping[str, int] = field(default_factory=dict)
    pinned: frozenset[str] = frozenset()
    labels: frozenset[str] = frozenset()
    seconds: float = math.inf
    modules: frozenset[str] = frozenset()
    listings: Dependencies = field(default_factory=dict)
    origins: tuple[Origin, ...] = ()

    @property
    def is_lecture(self) -> bool:
        """False for a lecture that is left out, and for the syllabus's introduction."""
        return self.outline is not None and self.outline.source.slug != INTRODUCTION

    def suits(self, edition: Edition) -> bool:
        """Whether its page withholds what this edition does."""
        states = self.outline.states if self.outline else {}
        return all(edition.state(date) == state for date, state in states.items())

    def may_write(self, file: str) -> bool:
        return file in self.files.written or file in self.files.maybe_written


def directory_of(course: Course, records: Mapping[str, LectureRecord]) -> Directory:
    known = {each.slug: records[each.path] for each in course.sources if each.path in records}
    names = {slug: record.outline.names for slug, record in known.items() if record.outline}
    left_out = {slug: record.labels for slug, record in known.items() if not record.outline}
    return Directory(course, names, left_out)


class BuildRecord(Frozen):
    """What the last build left for the next: its lectures, its site and the files it hashed."""

    lectures: Mapping[str, LectureRecord] = field(default_factory=dict)
    recipes: Recipes = field(default_factory=dict)
    digests: KnownDigests = field(default_factory=dict)

    def modules(self, sources: Iterable[Source]) -> set[str]:
        """The installed modules that these lectures imported last time."""
        known = (self.lectures.get(source.path) for source in sources)
        return {name for record in known if record for name in record.modules}

    def slowest_first(self, sources: Iterable[Source]) -> list[Source]:
        """A lecture that was never timed may be the slowest of all."""
        seconds = {path: record.seconds for path, record in self.lectures.items()}
        return sorted(sources, key=lambda each: seconds.get(each.path, math.inf), reverse=True)
