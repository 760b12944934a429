"""Removes what is hidden once it has had its effect, and warns of references that stayed text."""

import re
from dataclasses import replace

from standarderror.generator.model.containers import PREFIXES, TYPED
from standarderror.generator.model.nodes import Citation, Container, Document, PythonBlock
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.resolve.context import Context

_NAMES = "|".join(
    (*PREFIXES, *TYPED, "figure", "table", "tab", "eqn", "equation", "section", "lst")
)
_LIKE_A_REFERENCE = re.compile(rf"(?i:{_NAMES})[-:_]")


def empty_hidden(document: Document, context: Context) -> Document:
    """The blocks stay: they show nothing, but a notebook cannot run without them."""

    def emptied(node: Container) -> Container:
        return replace(node, body=tuple(walk(node, PythonBlock))) if node.kind == "hidden" else node

    return rewrite(document, emptied, Container)


def report_literal_references(document: Document, context: Context) -> Document:
    """A bare `@word` that is no citation is plain text, but this one seems meant as a label."""
    for node in walk(document, Citation):
        key, is_text = node.items[0].key, node.shown == ((node.typed, ""),)
        if is_text and (key in context.anchors or _LIKE_A_REFERENCE.match(key)):
            advice = (
                f"A reference starts with one of {', '.join(PREFIXES)}, and a hyphen. "
                "Link to any other label as [words](#label). For a plain @, write \\@."
            )
            context.log.warn(node.line, f"@{key} is no reference, and shows as text", advice)
    return document
