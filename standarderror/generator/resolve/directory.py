"""All that a lecture can learn about the others. Light to import: every build consults it.

A page is rendered through an `Inquiry`, which notes each answer. The page stays good for as long
as the directory gives the same answers, so an edit elsewhere reaches only the pages it changes.
"""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Literal, TypeVar

from standarderror.generator.model.course import Course
from standarderror.generator.model.names import Name, Names, Title

# The name of a method of `Directory`, and its arguments.
Question = tuple[
    Literal["path", "title", "name", "withholds", "holders", "drafts", "unrun"], tuple[str, ...]
]
Answers = Mapping[Question, object]
T = TypeVar("T")


class Directory:
    """The `names` of the lectures on the site, and the labels of the drafts left out, by slug."""

    def __init__(
        self,
        course: Course,
        names: Mapping[str, Names] | None = None,
        left_out: Mapping[str, Collection[str]] | None = None,
    ) -> None:
        self._paths = {source.slug: source.path for source in course.sources}
        self._names, self._left_out = names or {}, left_out or {}

    def still_gives(self, answers: Answers) -> bool:
        return all(getattr(self, how)(*what) == answer for (how, what), answer in answers.items())

    def path(self, slug: str) -> str:
        return self._paths.get(slug, "")

    def title(self, slug: str) -> Title:
        return self._names[slug].title if slug in self._names else ""

    def name(self, slug: str, anchor: str) -> Name | None:
        return self._names[slug].by_anchor.get(anchor) if slug in self._names else None

    def withholds(self, slug: str, anchor: str) -> bool:
        return slug in self._names and anchor in self._names[slug].withheld

    def holders(self, label: str) -> tuple[str, ...]:
        return self.labels.get(label, ())

    def drafts(self, label: str) -> tuple[str, ...]:
        return tuple(slug for slug, labels in self._left_out.items() if label in labels)

    def unrun(self) -> tuple[str, ...]:
        return tuple(slug for slug, names in self._names.items() if not names.is_complete)

    @cached_property
    def labels(self) -> Mapping[str, tuple[str, ...]]:
        """The lectures that hold each label."""
        holders: dict[str, list[str]] = {}
        for slug, names in self._names.items():
            for label in names.labels:
                holders.setdefault(label, []).append(slug)
        return {label: tuple(slugs) for label, slugs in holders.items()}


class Inquiry:
    """One page's use of the `directory`, and the `answers` that it has had."""

    def __init__(self, directory: Directory) -> None:
        self.directory = directory
        self.answers: dict[Question, object] = {}

    def path(self, slug: str) -> str:
        """The lecture's file, or "" if there is no such lecture."""
        return self._noted(("path", (slug,)), self.directory.path(slug))

    def title(self, slug: str) -> Title:
        return self._noted(("title", (slug,)), self.directory.title(slug))

    def name(self, slug: str, anchor: str) -> Name | None:
        return self._noted(("name", (slug, anchor)), self.directory.name(slug, anchor))

    def withholds(self, slug: str, anchor: str) -> bool:
        return self._noted(("withholds", (slug, anchor)), self.directory.withholds(slug, anchor))

    def holders(self, label: str) -> tuple[str, ...]:
        """The lectures on the site that have this label."""
        return self._noted(("holders", (label,)), self.directory.holders(label))

    def drafts(self, label: str) -> tuple[str, ...]:
        """The drafts that have this label, and that the site leaves out."""
        return self._noted(("drafts", (label,)), self.directory.drafts(label))

    def unrun(self) -> tuple[str, ...]:
        """The lectures whose labels are not all known."""
        return self._noted(("unrun", ()), self.directory.unrun())

    def _noted(self, question: Question, answer: T) -> T:
        self.answers[question] = answer
        return answer
