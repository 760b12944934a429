"""A course as it lies on disk, before any lecture is read."""

from dataclasses import dataclass
from pathlib import Path

from standarderror.generator.model.problems import Problem

INTRODUCTION = "index"


@dataclass(frozen=True)
class Settings:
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


@dataclass(frozen=True)
class Source:
    """One Markdown file. `lectures/index.md` is one too, with the slug `INTRODUCTION`."""

    path: str
    slug: str

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def pins_path(self) -> str:
        return self.path.rpartition(".")[0] + ".pins.toml"


@dataclass(frozen=True)
class Course:
    """A course's folder and what is in it. Paths are relative to `root` and use `/`.

    `orphans` are the pin files whose lecture is gone. `parked` lectures are set aside, as `_a.md`.
    """

    root: Path
    settings: Settings
    sources: tuple[Source, ...]
    orphans: tuple[str, ...]
    problems: tuple[Problem, ...]
    parked: tuple[Source, ...] = ()
