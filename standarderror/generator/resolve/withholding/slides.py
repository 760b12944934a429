"""A slide inside a withheld solution must go before slides are moved out of their places."""

from dataclasses import replace

from standarderror.generator.model.containers import SLIDE
from standarderror.generator.model.nodes import Container, Document
from standarderror.generator.model.tree import rewrite
from standarderror.generator.resolve.context import Context


def withhold_slides(document: Document, context: Context) -> Document:
    course = context.course
    if course.edition.state(document.front.due(course.settings).solutions) != "withheld":
        return document

    def without_slides(node: Container) -> Container:
        if node.kind != "solution":
            return node
        body = rewrite(node.body, lambda each: () if each.kind == SLIDE else each, Container)
        return replace(node, body=body)

    return rewrite(document, without_slides, Container)
