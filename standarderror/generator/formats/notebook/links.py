"""Makes a document's links lead somewhere from a notebook."""

from dataclasses import replace
from html import escape

from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import Blocks, Document, Target
from standarderror.generator.model.tree import rewrite, walk

_Anchored = nodes.Heading | nodes.Container | nodes.Captioned | nodes.PythonBlock


def with_working_links(document: Document) -> Document:
    """They lead to the site if it has an address, and otherwise into a copy of the course."""

    def to_the_site(node: Target) -> Target:
        return replace(node, address=node.address._replace(in_checkout=node.address.elsewhere))

    if document.url.startswith("http"):
        return rewrite(document, to_the_site, Target)
    wanted = {target.fragment for target in walk(document, Target) if target.kind == "anchor"}

    def anchored(node: _Anchored) -> Blocks:
        anchor = node.anchor if isinstance(node, nodes.Heading) else node.label
        if not anchor or anchor not in wanted:
            return (node,)
        html = nodes.RawHtml(node.line, (f'<a id="{escape(anchor)}"></a>',), (), "")
        return nodes.RawBlock(node.line, html), node

    kinds = nodes.Heading, nodes.Container, nodes.Captioned, nodes.PythonBlock
    return rewrite(document, anchored, *kinds) if wanted else document
