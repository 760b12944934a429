"""Slides that lie in a withheld solution, or that show a part of one."""

from collections.abc import Callable, Collection
from dataclasses import replace

from standarderror.generator.model import words
from standarderror.generator.model.containers import SLIDE
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import (
    Blocks,
    Break,
    Container,
    Document,
    Paragraph,
    Reference,
    Words,
)
from standarderror.generator.model.tree import rewrite
from standarderror.generator.resolve.context import Context


def withhold_slides(document: Document, context: Context) -> Document:
    """They must go before slides are moved out of their places."""
    course = context.course
    if course.edition.state(document.front.due(course.settings).solutions) != "withheld":
        return document

    def without_slides(node: Container) -> Container:
        if node.kind != "solution":
            return node
        body = rewrite(node.body, lambda each: () if each.kind == SLIDE else each, Container)
        return replace(node, body=body)

    return rewrite(document, without_slides, Container)


def with_stand_ins_on_slides(
    document: Document, withheld: Collection[str], says_when: Callable[[Container], Container]
) -> Document:
    """Where a slide would show a withheld figure by reference, it says when that will come."""

    def shown(reference: Reference) -> Paragraph | Container:
        if reference.label not in withheld:
            return Paragraph(reference.line, (reference,))
        stand_in = Container(reference.line, "withheld", (reference,), (), name=words.SOLUTION)
        return says_when(stand_in)

    def one_by_one(node: Paragraph) -> Paragraph | Blocks:
        references = [each for each in node.content if isinstance(each, Reference)]
        others = tuple(each for each in node.content if not isinstance(each, Reference))
        is_alone = not plain_text(others) and all(isinstance(x, Words | Break) for x in others)
        if not is_alone or not any(each.label in withheld for each in references):
            return node
        return tuple(map(shown, references))

    def on_slide(node: Container) -> Container:
        if node.kind != SLIDE:
            return node
        return replace(node, body=rewrite(node.body, one_by_one, Paragraph))

    return rewrite(document, on_slide, Container)
