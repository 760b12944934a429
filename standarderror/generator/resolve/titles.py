"""Titles as they travel between lectures, and the words for something in another lecture."""

import pickle
from dataclasses import replace

from standarderror.generator.formats.html.inline import inert_html
from standarderror.generator.formats.markdown.inline import InlineMarkdown
from standarderror.generator.model import words
from standarderror.generator.model.inlines import inert, plain_text, unstyled
from standarderror.generator.model.names import MarkedUp, Title
from standarderror.generator.model.nodes import Inlines, Styled, Words
from standarderror.generator.model.tree import Node, rewrite
from standarderror.generator.resolve.context import Context


def pack(content: Inlines) -> Title:
    content = inert(content)
    if all(isinstance(node, Words) for node in content):
        return plain_text(content)
    return MarkedUp(inert_html(content) + InlineMarkdown().line(content), pickle.dumps(content))


def unpack(title: Title, line: int) -> Inlines:
    if isinstance(title, str):
        return (Words(line, title),) if title else ()
    content: Inlines = pickle.loads(title.tree)
    return rewrite(content, lambda node: replace(node, line=line), Node)


def in_lecture(number: str, slug: str, line: int, context: Context) -> Inlines:
    """Each lecture has its own Figure 2, so this says whose."""
    content = unpack(context.others.title(slug) or slug, line)
    title = Styled(line, "em", "*", tuple(unstyled(content)))
    before, _, after = words.IN_LECTURE.partition("{title}")
    before, after = (each.format(number=number) for each in (before, after))
    return (*unpack(before, line), title, *unpack(after, line))
