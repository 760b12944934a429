"""Tables, typed or computed, with their columns of numbers set flush right."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import zip_longest

from standarderror.generator.formats.html.markup import element
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Cell, Grid, Inlines

_NUMBER = re.compile(r"[-+\u2212<>~≈$€£(]{0,3} ?\.?\d[-+\u2212\u2013\d.,e ±%\xd7()]*")
_DASHES = {"-", "\u2013", "\u2014"}
_BLANKS = {"", *_DASHES, "?", "...", "…", "nan", "inf", "-inf", "none", "<na>", "n/a"}


def table(grid: Grid, inline: Callable[[Inlines], str]) -> str:
    numeric = {index for index, column in enumerate(zip_longest(*grid.body)) if _is_numeric(column)}

    def row(cells: Sequence[Cell], headings: int, scope: str) -> str:
        html = []
        for index, cell in enumerate(cells):
            align = cell.align or ("right" if index in numeric else None)
            content = inline(cell.content)
            if index < headings and content:
                html.append(element("th", content, class_=align, scope=scope))
            else:
                html.append(element("td", content, class_=align))
        return element("tr", "".join(html)) + "\n"

    html = element("thead", "".join(row(cells, len(cells), "col") for cells in grid.head))
    html += element("tbody", "".join(row(cells, grid.row_headings, "row") for cells in grid.body))
    note = element("p", escape(grid.note), class_="remark") if grid.note else ""
    return element("div", element("table", html), class_="table") + note


def _is_numeric(column: Iterable[Cell | None]) -> bool:
    texts = {plain_text(cell.content).lower() for cell in column if cell} - _BLANKS
    return bool(texts) and all(map(_NUMBER.fullmatch, texts))
