"""Everything that an import will write, worked out before any of it is written."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from filecmp import cmp
from pathlib import Path
from typing import Any

from standarderror.generator.cli.authoring.creating import create
from standarderror.generator.cli.importers.convert.labels import Labels
from standarderror.generator.cli.importers.convert.lecture import convert_document
from standarderror.generator.cli.importers.convert.page import Page, Survey
from standarderror.generator.cli.importers.documents import Document
from standarderror.generator.cli.importers.needs import named_files
from standarderror.generator.cli.importers.origin import Origin, ancestors, folder_of
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.problems import UsageError


class Findings(Frozen):
    """What the first pass learnt. `named` has, by page, the files that its code names."""

    survey: Survey
    pages: Sequence[Page]
    named: Mapping[str, Sequence[str]]

    @property
    def files(self) -> list[str]:
        named = (path for paths in self.named.values() for path in paths)
        linked = (path for page in self.pages for path in page.files)
        return sorted(filter(self.survey.origin.has, {*named, *linked}))


def first_pass(documents: Sequence[Document], survey: Survey) -> Findings:
    pages = [convert_document(document, survey)[0] for document in documents]
    labels = Labels(label for page in pages for label in page.labels)
    linked = {labels.on_page(name, path) for page in pages for path, name in page.fragments}
    folders = {folder_of(page.path) for page in pages}
    named = {
        page.path: list(
            named_files(
                survey.origin,
                survey.book.code_folder or folder_of(page.path),
                "\n".join(page.code),
                folders,
            )
        )
        for page in pages
    }
    return Findings(replace(survey, labels=labels, linked=linked), pages, named)


def bibliography_of(paths: Sequence[str], origin: Origin) -> str:
    """A course has one BibTeX file, so several are joined."""
    return "\n".join(
        origin.text(path)
        for path in dict.fromkeys(paths)
        if origin.has(path) and path.endswith((".bib", ".bibtex"))
    )


def works_in(bibliography: str) -> set[str]:
    return {key.lower() for key in re.findall(r"@\s*\w+\s*[{(]\s*([^,\s]+)\s*,", bibliography)}


@dataclass
class Plan:
    """New files by their paths in the course: each one's content, or the file that it copies."""

    root: Path
    files: dict[str, bytes | Path] = field(default_factory=dict)

    def add(self, path: str, content: str | bytes | Path) -> None:
        self.files.setdefault(path, content.encode() if isinstance(content, str) else content)

    def write(self, untouched: Path | None = None) -> None:
        """All or nothing. A file that is there already, with the same content, is no obstacle."""
        new = {path: each for path, each in self.files.items() if not self._is_there(path, each)}
        if obstacles := sorted(set(self._obstacles(new))):
            more = f" (and {len(obstacles) - 1} more)" if obstacles[1:] else ""
            raise UsageError(f"{obstacles[0]}{more} exists already, so nothing was written.")
        if untouched and any(
            (self.root / path).resolve().is_relative_to(untouched) for path in new
        ):
            raise UsageError(
                f"the course would be written into {untouched.name}, which is never changed. "
                "Run this in a new folder beside it."
            )
        for path, content in new.items():
            create(self.root / path, content if isinstance(content, bytes) else b"")
            if isinstance(content, Path):
                shutil.copyfile(content, self.root / path)

    def _is_there(self, path: str, content: bytes | Path) -> bool:
        file = self.root / path
        if not file.is_file():
            return False
        return (
            file.read_bytes() == content
            if isinstance(content, bytes)
            else cmp(file, content, shallow=False)
        )

    def _obstacles(self, new: Mapping[str, Any]) -> Iterator[str]:
        for path in new:
            yield from [path] * os.path.lexists(self.root / path)
            for folder in ancestors(path):
                yield from [folder] * (
                    os.path.lexists(self.root / folder) and not (self.root / folder).is_dir()
                )
