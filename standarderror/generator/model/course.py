"""A course as it lies on disk, before any lecture is read."""

import datetime
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import NamedTuple

from standarderror.generator.model.edition import ALWAYS, Edition
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.problems import Problem

INTRODUCTION = "index"


class ContentsEntry(NamedTuple):
    """A slug or a pattern in the `contents` setting, with the title of its part, if any."""

    typed: str
    part: str
    line: int


class ContentsPlace(NamedTuple):
    """Where `contents` puts a lecture. Lectures that one pattern matches share a `rank`."""

    rank: int
    part: str
    line: int


class Settings(Frozen):
    """`[tool.standarderror]` in the course's `pyproject.toml`."""

    title: str = "Lectures"
    description: str = ""
    author: str = ""
    base_url: str = ""
    language: str = "en"
    disclosure: str = ""
    repository: str = ""
    bibliography: str = ""
    macros: tuple[tuple[int, str], ...] = ()  # TeX definitions, each after its line
    timeout: float = 600
    threads: int = 1
    float_format: str = ""
    strict_numbers: bool = False
    seed: int | None = None
    slides: bool = False
    solutions: datetime.date = ALWAYS
    bundle: bool = False
    execute: tuple[tuple[str, object], ...] = ()
    # Cache keys are made from the repr, and a new order must not render every lecture again.
    contents: tuple[ContentsEntry, ...] = field(default=(), repr=False)


class Source(Frozen):
    """One Markdown file. `lectures/index.md` is one too, with the slug `INTRODUCTION`."""

    path: str
    slug: str

    @property
    def name(self) -> str:
        """What its downloads are called: the slug without its folders."""
        return self.slug.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def pins_path(self) -> str:
        return self.path.rpartition(".")[0] + ".pins.toml"

    @property
    def seeds_path(self) -> str:
        return self.path.rpartition(".")[0] + ".seeds.toml"


class Course(Frozen):
    """A course's folder and what is in it. Paths are relative to `root` and use `/`.

    `orphans` are the pin files whose lecture is gone. `parked` lectures are set aside, as `_a.md`.
    `places` holds the lectures that `contents` lists, by slug.
    """

    root: Path
    settings: Settings
    sources: tuple[Source, ...]
    orphans: tuple[str, ...]
    problems: tuple[Problem, ...]
    parked: tuple[Source, ...] = ()
    places: Mapping[str, ContentsPlace] = field(default_factory=dict)
    edition: Edition = field(default_factory=Edition)
