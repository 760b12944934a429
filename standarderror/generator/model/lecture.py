"""A parsed lecture. This module does not import the node classes, so that a warm build need not."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Literal

from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.edition import ALWAYS, Due
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.origins import Origin
from standarderror.generator.model.problems import Problem

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import Blocks, Inlines


class Options(Frozen):
    """A block's `#|` lines. Its captions and alt text are in its node, a `PythonBlock`."""

    label: str = ""
    echo: bool = True
    code_fold: bool = False
    eval: bool = True
    output: bool | Literal["asis"] = True
    stderr: bool = False
    error: bool = False
    rtol: float | None = None
    atol: float | None = None
    pin: bool = True
    mask: str = ""
    timeout: float | None = None


class Block(Frozen):
    """A Python fence that opens at `line`. `code`, less the options, starts at `code_line`."""

    line: int
    code: str
    code_line: int
    options: Options


class Value(Frozen):
    """An inline value. `source` is the field as typed: `expression!conversion:format_spec`."""

    line: int
    source: str
    expression: str
    conversion: str = ""
    format_spec: str = ""


class Claim(Frozen):
    """Words, and the condition that must hold for them to be true."""

    line: int
    expression: str
    words: str


Step = Block | Value | Claim


class Piece(Frozen):
    """A stretch of a passage that lies on one line. A `value` has no text, but a `step`."""

    kind: Literal["text", "literal", "code", "math", "value"]
    line: int
    text: str = ""
    step: int | None = None


class Passage(Frozen):
    """Words that a reader sees together, without their markup."""

    place: Literal["paragraph", "heading", "cell", "caption", "alt", "front matter", "math"]
    pieces: tuple[Piece, ...]


class FrontMatter(Frozen):
    """A lecture's YAML, less the title and summary, which are on the `Lecture`.

    `lines` says where each key stands. `bibliography` is a path from the course's root.
    """

    series: str = ""
    arc: str = ""
    episode: int | None = None
    date: datetime.date | None = None
    draft: bool = False
    notebook: bool | None = None
    bibliography: str = ""
    rtol: float | None = None
    atol: float | None = None
    seed: int | None = None
    slides: bool | None = None
    release: datetime.date | None = None
    solutions: datetime.date | None = None
    bundle: bool | None = None
    extra: Mapping[str, object] = field(default_factory=dict)
    lines: Mapping[str, int] = field(default_factory=dict)

    def due(self, settings: Settings) -> Due:
        return Due(self.release or ALWAYS, self.solutions or settings.solutions)


class Lecture(Frozen):
    """One Markdown file, read: its tree, what it evaluates, and what is wrong with it.

    `steps` are in the order of evaluation. Nodes and results name a step by its index.
    The `title` is never empty: it falls back to the first heading, and then to the slug.

    `links` are the course's files that the page links to or shows, other than lectures, each
    with the line of its first mention. They need not exist: the code may be about to write them.
    """

    source: Source
    text: str
    front: FrontMatter
    title: Inlines
    summary: Inlines
    body: Blocks
    steps: tuple[Step, ...]
    passages: tuple[Passage, ...]
    links: Mapping[str, int]
    problems: tuple[Problem, ...]
    origins: tuple[Origin, ...] = ()  # of the lines of `text`, if it includes other files

    def has_slides(self, settings: Settings) -> bool:
        return settings.slides if self.front.slides is None else self.front.slides

    def seed(self, settings: Settings) -> int | None:
        return settings.seed if self.front.seed is None else self.front.seed
