"""The sections that the generator adds at the end of a lecture."""

from dataclasses import replace

from standarderror.generator.model import words
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import (
    BlockNode,
    Document,
    Heading,
    Paragraph,
    Versions,
    Words,
)
from standarderror.generator.model.tree import walk
from standarderror.generator.resolve.context import Context


def add_versions(document: Document, context: Context) -> Document:
    if not context.run.results:
        return document
    versions = Versions(0, tuple(sorted(context.run.versions.items())))
    document = end_section(document, words.REPRODUCIBILITY, versions, context)
    if (seed := context.lecture.seed(context.course.settings)) is None:
        return document
    note = Paragraph(0, (Words(0, words.SEEDED.format(seed=seed)),))
    document = replace(document, front=replace(document.front, seed=seed))
    return end_section(document, words.REPRODUCIBILITY, note, context)


def end_section(document: Document, title: str, node: BlockNode, context: Context) -> Document:
    """Put `node` at the end of the author's section of that title, or in a new last section."""
    body = document.body
    headings = {
        index: each
        for index, each in enumerate(body)
        if isinstance(each, Heading) and not each.is_title
    }
    for start, own in headings.items():
        if plain_text(own.content).strip(" *_.:").casefold() == title.casefold():
            ends = (i for i, other in headings.items() if i > start and other.level <= own.level)
            end = next(ends, len(body))
            return replace(document, body=(*body[:end], node, *body[end:]))
    typed = walk(context.lecture.body, Heading)
    level = 1 if any(each.level == 1 and not each.is_title for each in typed) else 2
    line = context.lecture.text.count("\n") + 2  # after the text, and so after any notice on it
    return replace(document, body=(*body, Heading(line, level, (Words(line, title),)), node))
