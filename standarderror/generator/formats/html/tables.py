"""Tables, typed or computed, with their columns of numbers set flush right."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from standarderror.generator.formats.html.highlights import legible
from standarderror.generator.formats.html.markup import element, text
from standarderror.generator.model import words
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Blocks, Cell, Grid, Inlines

_NUMBER = re.compile(r"[-+\u2212<>~≈$€£(]{0,3} ?\.?\d[-+\u2212\u2013\d.,e ±%\xd7()]*")
_DASHES = {"-", "\u2013", "\u2014"}
_BLANKS = {"", *_DASHES, "?", "...", "…", "nan", "inf", "-inf", "none", "<na>", "n/a"}


def table(grid: Grid, inline: Callable[[Inlines], str], blocks: Callable[[Blocks], str]) -> str:
    numeric = {index for index, column in enumerate(zip_longest(*grid.body)) if _is_numeric(column)}

    def row(cells: Sequence[Cell], headings: int, scope: str) -> str:
        html = []
        for index, cell in enumerate(cells):
            if not cell.across:
                continue
            align = "center" if cell.across > 1 and scope == "col" else None
            common: dict[str, object] = {
                "class_": cell.align or align or ("right" if index in numeric else None),
                "colspan": cell.across > 1 and cell.across,
                "rowspan": cell.down > 1 and cell.down,
                "style": legible(cell.look) if cell.look else None,
            }
            content = inline(cell.content) + blocks(cell.body)
            if index < headings and content:
                html.append(element("th", content, **common, scope=scope))
            else:
                html.append(element("td", content, **common))
        return element("tr", "".join(html)) + "\n"

    rows = [row(cells, grid.row_headings, "row") for cells in grid.body]
    fold = grid.first_rows or len(rows)
    html = element("caption", text(grid.title)) if grid.title else ""
    if grid.head:
        html += element("thead", "".join(row(cells, len(cells), "col") for cells in grid.head))
    html += element("tbody", "".join(rows[:fold]))
    below = ""
    if rows[fold:]:
        html += element("tbody", "".join(rows[fold:]), class_="later")
        summary = element("summary", text(words.ALL_ROWS.format(count=f"{len(rows):,}")))
        below = element("details", summary, class_="more-rows")
    if grid.note:
        below += element("p", text(grid.note), class_="table-note")
    return element("div", element("table", html), class_="table") + below


def _is_numeric(column: Iterable[Cell | None]) -> bool:
    texts = {plain_text(cell.content).lower() for cell in column if cell} - _BLANKS
    return bool(texts) and all(map(_NUMBER.fullmatch, texts))
