"""A lecture's corrections, for the course's page of them and for the feed."""

from collections.abc import Sequence
from dataclasses import replace

from standarderror.generator.formats.html.writer import to_html
from standarderror.generator.model.correction import Erratum
from standarderror.generator.model.nodes import Container, Document, Link
from standarderror.generator.model.tree import rewrite, walk


def with_html(errata: Sequence[Erratum], document: Document) -> tuple[Erratum, ...]:
    """With no links, as those lead somewhere only from the lecture's own page."""
    found = {node.label: node for node in walk(document, Container)} if errata else {}

    def html(node: Container) -> str:
        changes = rewrite(node.body[1:], lambda link: link.content, Link)
        return to_html(replace(document, title=(), summary=(), body=changes)).body

    return tuple(each._replace(html=html(found[each.anchor])) for each in errata)
