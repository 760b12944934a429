"""`import`: a Jupyter or MyST notebook to a lecture."""

import base64
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from standarderror.generator.cli.authoring.creating import (
    create,
    create_lecture,
    free_slug,
    front_matter,
)
from standarderror.generator.cli.importers.cells import tags_of, to_block
from standarderror.generator.cli.importers.myst import to_lecture_markdown
from standarderror.generator.cli.verbs.summary import Summary
from standarderror.generator.course.names import FOLDER
from standarderror.generator.course.text import NotUtf8Error, decode
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.problems import Failure, Problem, UsageError

FORMATS = {".ipynb": "ipynb", ".md": "md:myst", ".myst": "md:myst", ".mystnb": "md:myst"}
IMAGES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/svg+xml": "svg"}
FRONT_MATTER = ("title", "summary", "description", "date", "series", "arc", "episode", "draft")


def import_notebook(course: Course, file: Path, name: str | None) -> Summary:
    if file.suffix.lower() not in FORMATS:
        raise UsageError(f"{file.name} is not a Jupyter (.ipynb) or a MyST (.md) notebook.")
    slug = free_slug(course, name or file.stem)
    try:
        with warnings.catch_warnings(action="ignore"):
            text, images, losses = _convert(file)
    except Failure:
        raise
    except Exception as error:  # jupytext, nbformat, JSON and YAML each have their own
        reason = "it is not UTF-8" if isinstance(error, NotUtf8Error) else str(error)
        reason = reason.partition("\n")[0][:200]
        raise Failure(f"{file.name} cannot be read as a notebook: {reason}") from None

    source = Source(f"{FOLDER}/{slug}/index.md" if images else f"{FOLDER}/{slug}.md", slug)
    for image in images:
        if os.path.lexists(course.root / source.folder / image):
            raise UsageError(f"{source.folder}/{image} exists already, and nothing was written.")
    create_lecture(course, source.path, text)
    for image, content in images.items():
        create(course.root / source.folder / image, content)

    notes = [Problem(source.path, *loss, warning=True) for loss in losses]
    notes += _left_to_mend(course, source, text)
    return Summary(
        f"Wrote {source.path}. Stored outputs are not copied: put any data beside it, "
        "then run `pin` to compute them.",
        tuple(sorted(notes, key=lambda note: note.line)),
    )


def _convert(file: Path) -> tuple[str, dict[str, bytes], list[tuple[int, str]]]:
    """The lecture, its pasted images by name, and what was lost at which of its lines."""
    import jupytext

    form = FORMATS[file.suffix.lower()]
    notebook = jupytext.reads(decode(file.read_bytes()), fmt=form)
    metadata = notebook.metadata
    language = metadata.get("kernelspec", {}).get("language")
    language = language or metadata.get("language_info", {}).get("name", "python")
    if not language.lower().startswith("python"):
        raise Failure(f"{file.name} is a notebook in {language}, and lectures run only Python.")

    # Quarto keeps its front matter in the first cell.
    if notebook.cells and notebook.cells[0].source.lstrip().startswith("---\n"):
        notebook.cells[0].cell_type, chunks = "markdown", []
    else:
        chunks = [front_matter({key: metadata[key] for key in FRONT_MATTER if key in metadata})]
    images: dict[str, bytes] = {}
    losses, line = [], 1 + "".join(chunks).count("\n")
    for cell in notebook.cells:
        lost: list[str] = []
        markdown = _cell(cell, form != "ipynb", images, lost) if cell.source.strip() else ""
        losses += [(line, loss) for loss in dict.fromkeys(lost)]
        if markdown:
            chunks.append(markdown.strip("\n") + "\n\n")
            line += chunks[-1].count("\n")
    return "".join(chunks).rstrip("\n") + "\n", images, losses


def _cell(cell: Any, myst: bool, images: dict[str, bytes], lost: list[str]) -> str:
    source = cell.source.replace("\r\n", "\n")
    if cell.cell_type == "code":
        return to_block(source, cell.metadata, lost)
    if cell.cell_type == "raw" or "remove-cell" in tags_of(cell.metadata):
        lost.append(f"a {'raw' if cell.cell_type == 'raw' else 'removed'} cell is left out")
        return ""
    for name, bundle in cell.get("attachments", {}).items():
        kind = next((kind for kind in bundle if kind in IMAGES), None)
        if kind is None:
            lost.append(f"the attachment {name} is not an image, and is left out")
            continue
        # The notebook's own names may repeat between cells, or be paths.
        image, data = f"image-{len(images) + 1}.{IMAGES[kind]}", "".join(bundle[kind])
        images[image] = data.encode() if data.lstrip().startswith("<") else base64.b64decode(data)
        for spelling in (name, quote(name)):
            source = source.replace(f"attachment:{spelling}", image)
    return to_lecture_markdown(source, myst, lost)


def _left_to_mend(course: Course, source: Source, text: str) -> Iterator[Problem]:
    lecture = read_lecture(source, text.encode(), course.settings)
    for problem in lecture.problems:
        yield Problem(source.path, problem.line, problem.message, problem.advice, warning=True)
    for path, line in lecture.links.items():
        if not (course.root / path).exists():
            message = f"{path} is linked here, and is not copied"
            yield Problem(source.path, line, message, "Put the file there.", warning=True)
