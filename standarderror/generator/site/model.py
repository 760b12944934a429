"""What the render stage hands on. Light to import: a warm build reads these from the cache."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from standarderror.generator.files import digest
from standarderror.generator.model.course import Source
from standarderror.generator.model.lecture import FrontMatter
from standarderror.generator.model.problems import Problem

# Site files by their `/` path in the output folder. A `Path` is a file to copy.
Files = Mapping[str, bytes | Path]


@dataclass(frozen=True)
class Link:
    """A link, at `line`, to the lecture with this slug."""

    line: int
    slug: str
    fragment: str


@dataclass(frozen=True)
class Outline:
    """The little that other pages need to know of a lecture. `digest` identifies its article.

    `title` and `summary` are HTML that may stand inside a link. `anchors` is None when a heading
    quotes a value that was not computed. `media_digest` is "" when the article has no media.
    """

    source: Source
    front: FrontMatter
    digest: str
    media_digest: str
    title: str
    summary: str
    minutes: int
    anchors: frozenset[str] | None
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Heading:
    level: int
    anchor: str
    html: str


@dataclass(frozen=True)
class Work:
    """A cited work: `html` is its entry in the reference list."""

    anchor: str
    authors: str
    year: str
    html: str


@dataclass(frozen=True)
class Guard:
    """How many of a page's results are held by pins, and how many things on it are not."""

    values: int = 0
    claims: int = 0
    figures: int = 0
    outputs: int = 0
    unpinned: int = 0
    literals: int = 0


@dataclass(frozen=True)
class Article:
    """One lecture, rendered with no knowledge of the others or of the templates.

    `reads` names every file of the course that rendering read, copies or looked for. `exports`
    and `media` (figures, and linked files by their path in the course) are keyed by their name
    in the lecture's folder of the site. `title` is "" if the outline's only stands in for one.
    """

    outline: Outline
    reads: tuple[str, ...]
    problems: tuple[Problem, ...]
    title: str
    summary: str
    body: str
    contents: tuple[Heading, ...]
    guard: Guard
    exports: Mapping[str, bytes]
    media: Mapping[str, bytes | str]


@dataclass(frozen=True)
class Part:
    """Site files that are made together. An equal `key` promises equal files.

    A `late` part is one that a preview can make after it has shown the page.
    """

    key: str
    make: Callable[[], Files]
    late: bool = False


class RenderError(Exception):
    """Raised by `Part.make`: a mistake in a template, say."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


def hashed_name(name: str, content: bytes) -> str:
    """`site.css` as `site.0123456789.css`, so that a browser may keep it for ever."""
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}.{digest(content)[:10]}"))


def decoded(path: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        problem = Problem(path, line, "this file is not UTF-8", "Save it as UTF-8.")
        raise RenderError(problem) from None
