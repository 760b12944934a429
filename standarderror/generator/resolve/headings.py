"""Gives each heading its level on the page and its anchor."""

import unicodedata
from collections import Counter
from dataclasses import replace

from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import unstyled
from standarderror.generator.model.nodes import Document, Heading
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.resolve.context import Context


def anchor_headings(document: Document, context: Context) -> Document:
    # The title is the page's one h1, so sections written with `#` move down a level.
    shift = any(each.level == 1 and not each.is_title for each in walk(document, Heading))
    repeats: Counter[str] = Counter()

    def anchored(heading: Heading) -> Heading:
        if anchor := heading.label:
            context.sections[anchor] = heading.content
        else:
            anchor = stem = _github_anchor(heading)
            while anchor in context.anchors or not anchor:
                repeats[stem] += 1
                anchor = f"{stem}-{repeats[stem]}"
            context.anchors.add(anchor)
        level = 1 if heading.is_title else min(heading.level + shift, 6)
        return replace(heading, level=level, anchor=anchor)

    context.are_anchors_known = context.run.complete or _all_ran(document, context)
    return rewrite(document, anchored, Heading)


def _github_anchor(heading: Heading) -> str:
    words = ""
    for node in unstyled(heading.content):
        if isinstance(node, nodes.Words | nodes.Code | nodes.InlineValue):
            words += node.text
        elif isinstance(node, nodes.Formula | nodes.Citation):
            words += node.typed
    return "".join(
        letter
        for letter in words.lower().replace(" ", "-")
        if letter in "-_" or unicodedata.category(letter)[0] in "LMN"
    )


def _all_ran(document: Document, context: Context) -> bool:
    """Whether all that can change an anchor ran: values in headings, and printed Markdown."""
    steps = [value.step for value in walk(tuple(walk(document, Heading)), nodes.InlineValue)]
    blocks = walk(document, nodes.PythonBlock)
    steps += [node.step for node in blocks if node.block.options.output == "asis"]
    return all(step in context.run.results for step in steps)
