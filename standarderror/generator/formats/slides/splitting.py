"""Splits what is too long for one slide: between blocks, items, rows, lines or sentences."""

import math
from collections.abc import Sequence
from dataclasses import replace

from standarderror.generator.formats.slides import measure
from standarderror.generator.formats.slides.measure import ROOM, height
from standarderror.generator.formats.slides.runs import even_runs
from standarderror.generator.formats.slides.sentences import joined, sentences
from standarderror.generator.formats.slides.tables import split_rows
from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import BlockNode, Blocks, Grid

_LEAST_ROOM = 5


def paginate(body: Blocks, room: float = ROOM) -> list[Blocks]:
    room = max(room, _LEAST_ROOM)
    pages: list[Blocks] = [()]
    for node in body:
        # A line or two that introduce a long block stay with its first part.
        opening = height(pages[-1]) if height(pages[-1]) <= 3 else 0
        is_long = height((node,)) > room - opening
        for index, part in enumerate(_split(node, room - opening) if is_long else [node]):
            is_full = not opening and height((*pages[-1], part)) > room
            if pages[-1] and (index or is_full):
                *kept, last = pages[-1]
                is_stranded = kept and isinstance(last, nodes.Heading)
                pages[-1:] = [tuple(kept), (last,)] if is_stranded else [pages[-1], ()]
            pages[-1] += (part,)
    return pages


def _split(node: BlockNode, room: float) -> Sequence[BlockNode]:
    match node:
        case nodes.Paragraph():
            runs = even_runs(sentences(node.content), lambda s: measure.width(s) / 54, room - 1)
            return [replace(node, content=joined(run)) for run in runs]
        case nodes.ItemList():
            return _split_list(node, room)
        case nodes.Listing():
            return [replace(node, code=text) for text in _split_lines(node.code, room - 1)]
        case nodes.Printed():
            return [replace(node, text=text) for text in _split_lines(node.text, room - 0.5)]
        case Grid():
            return split_rows(node, room)
        case nodes.ReferenceList():
            runs_of = even_runs(node.works, lambda w: height((replace(node, works=(w,)),)), room)
            return [replace(node, works=tuple(run)) for run in runs_of]
        case nodes.Container(kind="columns"):
            columns = [_split(column, room / 2 + 1) for column in node.body]
            rows = range(max(map(len, columns), default=0))
            return [replace(node, body=tuple(_nth(each, n) for each in columns)) for n in rows]
        case nodes.Container() | nodes.Quotation() | nodes.Captioned() | nodes.Group():
            frame = height((replace(node, body=()),))
            return [replace(node, body=page) for page in paginate(node.body, room - frame)]
        case _:
            return [node]


def _nth(parts: Sequence[BlockNode], index: int) -> BlockNode:
    """A column that has run out keeps its place."""
    if index >= len(parts) and isinstance(parts[0], nodes.Container):
        return replace(parts[0], body=())
    return parts[index] if index < len(parts) else nodes.Group(0, ())


def _split_list(node: nodes.ItemList, room: float) -> list[BlockNode]:
    parts: list[BlockNode] = []
    start = node.start
    for run in even_runs(node.items, lambda item: height((replace(node, items=(item,)),)), room):
        # One item that is too long goes on under the same number.
        pages = [tuple(run)] if run[1:] else [(page,) for page in paginate(run[0], room - 1)]
        parts += [replace(node, items=items, start=start) for items in pages]
        start = None if start is None else start + len(run)
    return parts


def _split_lines(text: str, room: float) -> list[str]:
    longest = measure.CODE_LETTERS * max(1, math.floor(room / measure.CODE_LINE))
    rows = [
        row[start : start + longest]
        for row in text.rstrip("\n").split("\n")
        for start in range(0, len(row) or 1, longest)
    ]
    return ["\n".join(run) for run in even_runs(rows, measure.code_height, room)]
