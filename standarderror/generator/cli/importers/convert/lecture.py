"""A whole document as a lecture: its front matter, then each cell."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from standarderror.generator.cli.authoring.creating import front_matter
from standarderror.generator.cli.importers.books.book import paths_in, tex_definitions
from standarderror.generator.cli.importers.books.quarto import execute_options, header_macros
from standarderror.generator.cli.importers.convert import code
from standarderror.generator.cli.importers.convert.blocks import convert_blocks
from standarderror.generator.cli.importers.convert.glue import glued_in_time
from standarderror.generator.cli.importers.convert.inlines import convert_inlines
from standarderror.generator.cli.importers.convert.page import (
    Page,
    Survey,
    comment,
    paragraphs,
    unconverted,
)
from standarderror.generator.cli.importers.convert.pasted import paste
from standarderror.generator.cli.importers.convert.tags import convert_tags
from standarderror.generator.cli.importers.documents import Cell, Document
from standarderror.generator.cli.importers.origin import (
    ancestors,
    as_list,
    folder_of,
    joined,
)
from standarderror.generator.course.dates import read_date

KEPT = ("series", "arc", "episode", "draft", "author", "authors", "categories", "keywords")


def convert_document(document: Document, survey: Survey) -> tuple[Page, dict[str, Any], str]:
    """What was learnt of the page, the keys of its front matter, and its body."""
    own = _own_defaults(document, survey)
    page = Page(survey, document, {**survey.book.execute, **own})
    front, folder = document.front, folder_of(document.path)
    page.bibliographies += paths_in(folder, as_list(front.get("bibliography")))
    macros = paragraphs(
        tex_definitions(front.get("math")), header_macros(survey.origin, folder, front)
    )
    keys = _keys(front, page) | ({"execute": own} if own else {})
    subtitle = front.get("subtitle") if front.get("description") or front.get("summary") else ""
    body = paragraphs(
        hidden_macros(macros),
        *(
            convert_blocks(text, page)
            for text in (subtitle, front.get("abstract"))
            if isinstance(text, str)
        ),
        *(_cell(cell, page) for cell in document.cells if cell.source.strip()),
        page.anchor_block(),
    )
    if keys.get("title") == page.first_heading:  # MyST shows such a title once.
        del keys["title"]
    return page, keys, body


def lecture_text(keys: Mapping[str, Any], body: str) -> str:
    # A rule on the first line would open front matter.
    head = front_matter(keys) or ("---\n---\n\n" if body.lstrip().startswith("---") else "")
    return f"{head}{body}\n"


def hidden_macros(macros: str) -> str:
    return f"::: {{.hidden}}\n$$\n{macros}\n$$\n:::" if macros else ""


def _own_defaults(document: Document, survey: Survey) -> dict[str, Any]:
    """Quarto's `_metadata.yml` speaks for every page in its folder and below."""
    options: dict[str, Any] = {}
    for folder in reversed(ancestors(document.path)):
        for name in ("_metadata.yml", "_metadata.yaml"):
            options |= execute_options(survey.origin.settings(joined(folder, name)))
    skips = (
        {"eval": False}
        if document.front.get("skip_execution") is True
        or (document.front.get("execute") == {"skip": True})
        else {}
    )
    return options | execute_options(document.front) | skips


def _keys(front: Mapping[str, Any], page: Page) -> dict[str, Any]:
    summary = front.get("summary") or front.get("description") or front.get("subtitle")
    prose = {"title": front.get("title"), "summary": summary}
    keys: dict[str, Any] = {
        key: convert_inlines(" ".join(str(text).split()), page)
        for key, text in prose.items()
        if text
    }
    with suppress(ValueError):  # Quarto's `today` is no date.
        keys["date"] = read_date(str(front.get("date")))
    return keys | {key: _plain(front[key]) for key in KEPT if front.get(key)}


def _plain(value: object) -> object:
    """A notebook's metadata is of nbformat's own types, which YAML cannot write."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list) else value


def _cell(cell: Cell, page: Page) -> str:
    tags = code.tags_of(cell.metadata)
    if cell.kind == "code":
        return page.anchor_block() + code.to_block(cell.source, cell.metadata, page, cell.raised)
    if "remove-cell" in tags or "remove-input" in tags:
        return comment(f"{cell.source}\n")
    if cell.kind == "rst":
        return unconverted("this page is reStructuredText, which is not converted", cell.source)
    if cell.kind != "markdown":
        form = cell.metadata.get("raw_mimetype") or cell.metadata.get("format")
        if form in ("text/html", "html"):
            return convert_tags(cell.source, page)
        return unconverted("this raw cell is not published", cell.source)
    page.attachments = {name: paste(bundle, page) for name, bundle in cell.attachments.items()}
    text = convert_blocks(glued_in_time(cell.source), page)
    return code.folded("Details", f"{text}\n") if {"hide-cell", "hide-input"} & {*tags} else text
