"""How much of a slide a block takes, in lines of text, at 4:3.

These are estimates of templates/slides/deck.css. The deck's script takes up what they miss.
"""

import math
import re
from typing import assert_never
from unicodedata import east_asian_width

from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import BlockNode, Blocks, Cell, Inlines
from standarderror.generator.model.tree import rewrite, walk

ROOM = 13.5  # under a slide's heading
LETTERS = 58  # in a line of text
CODE_LETTERS = 78  # in a line of code at its smallest
TABLE_LETTERS = 74
CODE_LINE = 0.8
GAP = 0.5
_FIGURE = 7.5  # the least that a figure is worth showing at


def width(content: Inlines) -> int:
    return sum(1 + (east_asian_width(letter) in "WF") for letter in plain_text(content))


def text_height(content: Inlines, letters: float = LETTERS) -> float:
    breaks = sum(each.hard for each in walk(content, nodes.Break))
    formulas = sum(_formula_height(each) for each in walk(content, nodes.Formula) if each.display)
    return math.ceil(width(content) / letters) + breaks + formulas


def code_height(text: str) -> float:
    rows = text.rstrip("\n").split("\n")
    return CODE_LINE * sum(math.ceil(len(row) / CODE_LETTERS) or 1 for row in rows)


def row_height(cells: tuple[Cell, ...]) -> float:
    """Cells wrap only if the row is too wide, and then share its width by their lengths."""
    lines = math.ceil(1.2 * sum(width(cell.content) for cell in cells) / TABLE_LETTERS) or 1
    return 0.3 + max([0.8 * lines, *(height(cell.body, LETTERS / 2) for cell in cells)])


def height(body: Blocks, letters: float = LETTERS) -> float:
    return sum(_height(node, letters) for node in body)


def _height(node: BlockNode, letters: float) -> float:
    match node:
        case nodes.Paragraph():
            if is_image(node):
                return _FIGURE
            return text_height(node.content, letters) + (0 if node.tight else GAP)
        case nodes.Heading():
            return text_height(node.content, letters) + GAP
        case nodes.ItemList():
            return sum(height(item, letters - 4) + 0.35 for item in node.items)
        case nodes.Quotation() | nodes.Group():
            return height(node.body, letters - 2)
        case nodes.Container(kind="columns"):
            share = letters / (len(node.body) or 1)
            return max((_height(column, share) for column in node.body), default=0)
        case nodes.Container():
            title = text_height(node.title, letters) or bool(node.name)
            return title + height(node.body, max(letters - 3, 8))
        case nodes.Listing():
            return code_height(node.code) + 1
        case nodes.Printed():
            return code_height(node.text) + GAP
        case nodes.Equation():
            return _formula_height(node.formula)
        case nodes.Grid():
            rows = sum(map(row_height, (*node.head, *node.body)))
            return rows + bool(node.title) + bool(node.note) + GAP
        case nodes.Captioned():
            return height(node.body, letters) + 0.8 * text_height(node.caption, letters * 1.15)
        case nodes.PythonBlock():
            code = code_height(node.block.code) + 1 if node.block.options.echo else 0
            return code + height(node.outputs, letters)
        case nodes.RawBlock():
            return ROOM if is_drawn(node) else math.ceil(len(node.html.prose.strip()) / letters)
        case nodes.Picture():
            return _FIGURE
        case nodes.Embedded() | nodes.Interactive():
            return ROOM - 3
        case nodes.ReferenceList():
            texts = (re.sub("<[^>]*>", "", work.html) for work in node.works)
            return sum(0.8 * math.ceil(len(text) / (letters * 1.2)) + 0.35 for text in texts)
        case nodes.Rule() | nodes.Remark() | nodes.Versions():
            return 1
        case _:
            assert_never(node)


def is_drawn(node: BlockNode) -> bool:
    """Whether the author's HTML in it holds something to look at."""
    parts = (part for html in walk(node, nodes.RawHtml) for part in html.parts)
    tags = re.compile(r"<(img|svg|table|video|iframe|canvas)\b", re.IGNORECASE)
    return any(isinstance(part, str) and tags.search(part) for part in parts)


def is_image(node: BlockNode) -> bool:
    """Whether it is a paragraph of images and no words."""
    if not isinstance(node, nodes.Paragraph) or not any(walk(node, nodes.Image)):
        return False
    return not plain_text(rewrite(node.content, lambda _: (), nodes.Image))


def _formula_height(formula: nodes.Formula) -> float:
    markup = "".join(part for part in formula.mathml if isinstance(part, str))
    is_tall = "<mfrac" in markup or "<munder" in markup
    return 0.7 + max(1, markup.count("<mtr")) * (2.2 if is_tall else 1.4)
