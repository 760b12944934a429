"""Rendered lectures and site parts. Light to import: a warm build reads these from the cache."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from standarderror.generator.files import digest_of
from standarderror.generator.model.correction import Erratum
from standarderror.generator.model.course import Source
from standarderror.generator.model.edition import State
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import FrontMatter
from standarderror.generator.model.names import Names
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.rendering import Guard, LectureLink
from standarderror.generator.model.rendering import RenderError as RenderError
from standarderror.generator.resolve.directory import Answers

# Site files by their `/` path in the output folder. A `Path` is a file to copy.
Files = Mapping[str, bytes | Path]


class Card(NamedTuple):
    """All that a list of lectures can show of one. Its fields are variables of the templates."""

    slug: str
    title: str
    summary: str
    minutes: int
    series: str
    arc: str
    episode: int | None
    date: datetime.date | None
    draft: bool
    extra: Mapping[str, object]
    withheld_until: datetime.date | None


class Bundle(NamedTuple):
    """What a lecture's zip holds. Paths are the course's, and `version` changes with any file."""

    notebook: bytes
    files: tuple[str, ...]
    folders: tuple[str, ...]
    version: str


class Outline(Frozen):
    """The little that other pages need to know of a lecture. `digest` identifies its article.

    `title` and `summary` are HTML that may stand inside a link. `anchors` is None when a heading
    quotes a value that was not computed. `media_digest` is "" when the article has no media.
    `files` are the paths of the linked files, by their names beside the page. `answers` are what
    the page took from other lectures.
    """

    source: Source
    front: FrontMatter
    digest: str
    media_digest: str
    title: str
    summary: str
    title_text: str
    summary_text: str
    minutes: int
    anchors: frozenset[str] | None
    files: Mapping[str, str]
    links: tuple[LectureLink, ...]
    names: Names
    answers: Answers
    # Whether the lecture is published; and what its own date and its solutions' meant that day.
    state: State
    states: Mapping[datetime.date, State]
    scripts: frozenset[str] = frozenset()  # the chart libraries that its page needs
    has_slides: bool = False
    errata: tuple[Erratum, ...] = ()  # newest first
    bundle: Bundle | None = None  # with only a digest for its notebook

    @property
    def date(self) -> datetime.date | None:
        """When it came out, for the feed."""
        return max(filter(None, (self.front.date, self.front.release)), default=None)

    @property
    def card(self) -> Card:
        front = self.front
        place = front.series, front.arc, front.episode, front.date, front.draft, front.extra
        until = None if self.state == "published" else front.release
        return Card(self.source.slug, self.title, self.summary, self.minutes, *place, until)

    @property
    def card_digest(self) -> str:
        """Changes when a list of lectures must be made again, and not with the lecture's text."""
        return digest_of(self.card)


Errata = Sequence[tuple[Outline, Erratum]]


def newest_errata(outlines: Iterable[Outline]) -> Errata:
    every = ((outline, erratum) for outline in outlines for erratum in outline.errata)
    return sorted(every, key=lambda each: each[1].date, reverse=True)


class Section(NamedTuple):
    """A heading, as the table of contents lists it."""

    level: int
    anchor: str
    html: str


class Deck(NamedTuple):
    """A lecture's slides as HTML, the pages of their frames, and the chart libraries for those."""

    slides: tuple[Mapping[str, object], ...]
    frames: tuple[str, ...]
    scripts: tuple[str, ...]


class Article(Frozen):
    """One lecture, rendered with no knowledge of the templates.

    `reads` names every file of the course that rendering read, copies or looked for. `exports`
    and `media` (figures, and linked files by their path in the course) are keyed by their name
    in the lecture's folder of the site. `title` is "" if the author gave none. A page that draws
    on other lectures keeps its `ingredients`, so that it can follow them without running again.
    """

    outline: Outline
    reads: tuple[str, ...]
    problems: tuple[Problem, ...]
    title: str
    summary: str
    body: str
    contents: tuple[Section, ...]
    guard: Guard
    exports: Mapping[str, bytes]
    media: Mapping[str, bytes | str]
    ingredients: bytes
    deck: Deck | None = None
    bundle: Bundle | None = None

    def media_files(self, root: Path) -> Files:
        """The `media` by their path in the site. `root` is the course's folder."""
        folder = f"lectures/{self.outline.source.slug}/"
        return {
            folder + name: root / item if isinstance(item, str) else item
            for name, item in self.media.items()
        }


class Part(Frozen):
    """Site files that are made together. An equal `key` promises equal files.

    A `late` part is one that a preview can make after it has shown the page.
    """

    key: str
    make: Callable[[], Files]
    late: bool = False


class Press(Protocol):
    """Prints the page at `path`, among the site's `files`, as a PDF. Messages call it `name`."""

    def print(self, name: str, path: str, files: Files) -> bytes: ...

    def print_once(self, name: str, key: str, path: str, files: Callable[[], Files]) -> bytes:
        """Gives the earlier printout of `name`, if that had the same `key`."""
