"""Gives `@fig-x` and its like the name of what they refer to."""

from dataclasses import replace

from standarderror.generator.course.spelling import suggestion
from standarderror.generator.model.inlines import inert
from standarderror.generator.model.nodes import Document, Inlines, Reference, Words
from standarderror.generator.model.tree import rewrite
from standarderror.generator.model.urls import fragment_url
from standarderror.generator.resolve.context import Context


def resolve_references(document: Document, context: Context) -> Document:
    sections: dict[str, Inlines] = {}

    def resolved(node: Reference) -> Reference:
        if node.label in sections and (node.noun is None or node.label.startswith("sec-")):
            return replace(node, name=sections[node.label], url=fragment_url(node.label))
        if node.label in context.numbers or node.label in sections:
            noun, number = context.numbers.get(node.label, ("", ""))
            name = "\xa0".join(filter(None, (noun if node.noun is None else node.noun, number)))
            return replace(node, name=(Words(node.line, name),), url=fragment_url(node.label))
        if context.are_anchors_known:
            known = [*context.numbers, *sections]
            advice = suggestion(node.label, known) if known else "Give something that label."
            typed = node.typed if node.typed.startswith("\\") else f"@{node.label}"
            context.log.error(node.line, f"{typed} refers to nothing", advice)
        return replace(node, name=(Words(node.line, f"@{node.label}"),))

    # A section is named by its heading, which may itself refer to an earlier one.
    for label, heading in context.sections.items():
        sections[label] = inert(rewrite(heading, resolved, Reference))
    return rewrite(document, resolved, Reference)
