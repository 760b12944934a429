"""Links and references to what is withheld become plain text."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from standarderror.generator.model import nodes, words
from standarderror.generator.model.nodes import Document, Formula, Inlines, Reference, Target, Words
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.model.urls import fragment_url
from standarderror.generator.resolve.context import Context

_TEX_LABEL = re.compile(r"\\label\s*\{(.*?)\}")


def anchors_in(document: Document) -> frozenset[str]:
    return frozenset(
        (
            *(label for label, _ in nodes.labels(document)),
            *(heading.anchor for heading in walk(document, nodes.Heading)),
            *(anchor for html in walk(document, nodes.RawHtml) for anchor in html.ids),
            *(
                label
                for node in walk(document, Formula)
                for label in _TEX_LABEL.findall(node.typed)
            ),
        )
    )


def without_links_to(anchors: Collection[str], document: Document, context: Context) -> Document:
    """Of this lecture's own `anchors`. A number stays, but a heading's words do not."""
    urls, slug = set(map(fragment_url, anchors)), document.source.slug

    def plain(node: Reference | Formula) -> Reference | Formula | Words:
        if isinstance(node, Formula):
            return Words(node.line, node.text) if node.url and node.url in urls else node
        if node.label not in anchors:
            return node
        noun, number = context.numbers.get(node.label, (words.SOLUTION, ""))
        name = (noun if node.noun is None else node.noun, number)
        return Words(node.line, "\xa0".join(filter(None, name)) or noun)

    def stand_in(target: Target) -> str:
        is_here = target.kind == "anchor" or (target.kind, target.path) == ("lecture", slug)
        return words.SOLUTION if is_here and target.fragment in anchors else ""

    return unlinked(rewrite(document, plain, Reference, Formula), stand_in)


def unlinked(document: Document, stand_in: Callable[[Target], str]) -> Document:
    """Remove each link for whose target `stand_in` has words. A link with no text shows those."""

    def changed(node: nodes.Link | nodes.RawHtml) -> nodes.InlineNode | Inlines:
        if isinstance(node, nodes.RawHtml):
            parts = ("#" if isinstance(p, Target) and stand_in(p) else p for p in node.parts)
            return replace(node, parts=tuple(parts))
        text = stand_in(node.target)
        return (node.content or (Words(node.line, text),)) if text else node

    return rewrite(document, changed, nodes.Link, nodes.RawHtml)
