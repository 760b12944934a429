"""What earlier builds found, so that an untouched lecture is not even parsed."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from standarderror.generator.files import KnownDigests
from standarderror.generator.model.course import INTRODUCTION, Source
from standarderror.generator.model.problems import Problem
from standarderror.generator.run.dependencies import Dependencies
from standarderror.generator.site.folder import Recipes
from standarderror.generator.site.model import Outline


@dataclass(frozen=True)
class Review:
    """One lecture after all four stages. It holds while `context` and `dependencies` do.

    A draft that the build leaves out has no `outline`. `written` and `published` are the files
    of the course that its code wrote and that its page links to, the latter with their lines.
    `targets` has the path of each lecture that it links to, which its notebook quotes.
    """

    context: str
    dependencies: Dependencies | None
    draft: bool
    outline: Outline | None = None
    problems: tuple[Problem, ...] = ()
    written: frozenset[str] = frozenset()
    published: Mapping[str, int] = field(default_factory=dict)
    targets: Mapping[str, str | None] = field(default_factory=dict)
    seconds: float | None = None
    modules: frozenset[str] = frozenset()

    @property
    def is_lecture(self) -> bool:
        """False for a draft that is left out, and for the syllabus's introduction."""
        return self.outline is not None and self.outline.source.slug != INTRODUCTION


@dataclass
class Ledger:
    reviews: dict[str, Review] = field(default_factory=dict)
    recipes: Recipes = field(default_factory=dict)
    digests: KnownDigests = field(default_factory=dict)


def slowest_first(sources: Iterable[Source], reviews: Mapping[str, Review]) -> list[Source]:
    """A lecture that was never timed may be the slowest of all."""

    def seconds(source: Source) -> float:
        review = reviews.get(source.path)
        return math.inf if review is None or review.seconds is None else review.seconds

    return sorted(sources, key=seconds, reverse=True)


def unguarded_files(reviews: Mapping[str, Review]) -> list[Problem]:
    """A file is pinned by the lecture that writes it and links to it. Others may then link too."""
    writers = {file: path for path, review in sorted(reviews.items()) for file in review.written}
    pinned = {file for each in reviews.values() for file in each.written if file in each.published}
    return [
        Problem(
            path,
            line,
            f"{file} is written by the code of {writers[file]}, and no pin guards it",
            "Write it in this lecture, or link to it from that one as well.",
        )
        for path, review in sorted(reviews.items())
        for file, line in review.published.items()
        if file in writers and file not in pinned
    ]
