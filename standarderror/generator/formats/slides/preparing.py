"""Makes a finished tree plain enough to cut: nothing left out, folded or only referred to."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from standarderror.generator.formats.slides.tables import split_columns
from standarderror.generator.model import nodes, words
from standarderror.generator.model.containers import NO_SLIDE, ON_SLIDE, SLIDE
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import BlockNode, Blocks, Container, PythonBlock
from standarderror.generator.model.tree import rewrite, walk

# A computed table or a printout that is longer is for looking things up in, and not for a talk.
_MOST_ROWS = 60
_OPENING = re.compile(r"<(/?)(details|div|table|figure|center|blockquote|[ou]l)\b", re.IGNORECASE)


def prepare(body: Blocks) -> Blocks:
    labelled = {node.label: node for node in walk(body, *get_args(nodes.Labelled)) if node.label}

    def borrowed(paragraph: nodes.Paragraph) -> BlockNode | Blocks:
        """References that are alone in their paragraph stand for what they name."""
        found = [
            _on_its_own(labelled.get(node.label)) if isinstance(node, nodes.Reference) else None
            for node in paragraph.content
            if plain_text((node,)) or not isinstance(node, nodes.Words | nodes.Break)
        ]
        return tuple(filter(None, found)) if found and all(found) else paragraph

    def settled(node: Container) -> Container | tuple[()]:
        if node.kind in (NO_SLIDE, "hidden"):
            return ()
        if node.kind == SLIDE:
            return replace(node, body=_borrowing(node.body, borrowed))
        return node

    body = rewrite(_without_sections(body), settled, Container)
    body = rewrite(body, _shortened, PythonBlock)
    return _with_html_whole(body)


def _borrowing(body: Blocks, borrowed: Callable[[nodes.Paragraph], BlockNode | Blocks]) -> Blocks:
    """In a slide or its columns, but not in what is borrowed, which might borrow itself."""
    found: list[BlockNode] = []
    for node in body:
        if isinstance(node, Container):
            found.append(replace(node, body=_borrowing(node.body, borrowed)))
        else:
            new = borrowed(node) if isinstance(node, nodes.Paragraph) else node
            found += new if isinstance(new, tuple) else (new,)
    return tuple(found)


def _on_its_own(node: object) -> BlockNode | None:
    if isinstance(node, nodes.Formula):
        return nodes.Equation(node.line, node)
    if not isinstance(node, PythonBlock | nodes.Captioned | Container):
        return None
    if isinstance(node, PythonBlock):
        drawn = {index for caption in node.captions for index in caption.covers}
        outputs = (
            each if i in drawn else nodes.Group(0, ()) for i, each in enumerate(node.outputs)
        )
        return without_code(replace(node, outputs=tuple(outputs)))
    return rewrite(node, lambda inner: () if inner.kind == SLIDE else inner, Container)


def without_code(node: PythonBlock) -> PythonBlock:
    return replace(node, block=replace(node.block, options=replace(node.block.options, echo=False)))


def _without_sections(body: Blocks) -> Blocks:
    """Less the sections marked `.no-slide`, and the one that lists the packages' versions."""
    kept: list[BlockNode] = []
    skipped_level = 0
    for node in body:
        if isinstance(node, nodes.Heading) and not 0 < skipped_level < node.level:
            is_closing = plain_text(node.content).casefold() == words.REPRODUCIBILITY.casefold()
            skipped_level = node.level if is_closing or not node.on_slides else 0
        is_asked_for = isinstance(node, Container) and node.kind in (SLIDE, ON_SLIDE)
        if is_asked_for or not skipped_level:
            kept.append(node)
    return tuple(kept)


def _shortened(node: PythonBlock) -> PythonBlock:
    def shortened(output: nodes.OutputNode) -> nodes.OutputNode:
        if isinstance(output, nodes.Grid) and output.body[_MOST_ROWS:]:
            output = replace(output, body=output.body[:_MOST_ROWS])
        elif isinstance(output, nodes.Printed) and output.text.count("\n") > _MOST_ROWS:
            output = replace(output, text="\n".join(output.text.split("\n")[:_MOST_ROWS]))
        else:
            return output
        return nodes.Group(output.line, (output, nodes.Remark(output.line, words.REST_ON_PAGE)))

    return replace(node, outputs=tuple(map(shortened, node.outputs)))


def _with_html_whole(body: Blocks) -> Blocks:
    """Markdown between an opening tag and its closing one stays with them, in a `Group`."""
    found: list[BlockNode] = []
    start = depth = 0
    for node in body:
        start = start if depth else len(found)
        found.append(node)
        if isinstance(node, nodes.RawBlock):
            markup = "".join(part for part in node.html.parts if isinstance(part, str))
            depth = max(0, depth + sum(-1 if end else 1 for end, _ in _OPENING.findall(markup)))
            if not depth:
                found[start:] = [nodes.Group(found[start].line, tuple(found[start:]))]
    return tuple(found)


def unfolded(body: Blocks) -> Blocks:
    """As shown on a slide: code and outputs are blocks of their own, and nothing needs a click."""

    def opened(node: Container) -> Container | Blocks:
        if node.kind == "tab":
            return nodes.Heading(node.line, 3, node.title, anchor=node.label), *node.body
        if node.kind == "panel-tabset":
            return replace(node, kind="div")
        return replace(node, collapse=False if node.kind == "solution" else None)

    body = rewrite(rewrite(body, _taken_apart, PythonBlock), opened, Container)
    return rewrite(body, lambda grid: split_columns(replace(grid, first_rows=0)), nodes.Grid)


def _taken_apart(node: PythonBlock) -> Blocks:
    options = node.block.options
    parts: list[Blocks] = [(output,) for output in node.outputs]
    for kind in ("fig", "tbl"):
        if covers := (caption := node.caption(f"{kind}-cap")).covers:
            together = tuple(node.outputs[index] for index in covers)
            whole = nodes.Captioned(
                node.line, kind, caption.content, together, node.label, caption.number
            )
            for index in covers:
                parts[index] = (whole,) if index == covers[0] else ()
    if options.echo and not (options.code_fold and parts):
        parts.insert(0, (nodes.Listing(node.line, node.block.code, "python"),))
    if node.outputs and not options.pin:
        parts.append((nodes.Remark(node.line, words.NOT_PINNED),))
    return tuple(each for part in parts for each in part)
