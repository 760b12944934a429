"""Tables, typed or computed, with their columns of numbers set flush right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import zip_longest

from standarderror.generator.formats.html.labels import captioned
from standarderror.generator.formats.html.markup import element, text_of
from standarderror.generator.formats.html.writer import Node, Rule, Writer
from standarderror.generator.outputs.table.kind import Table

_NUMBER = re.compile(r"[-+\u2212<>~≈$€£(]{0,3} ?\.?\d[-+\u2212\u2013\d.,e ±%\xd7()]*")
_BLANKS = {
    "",
    "-",
    "\u2013",
    "\u2014",
    "?",
    "...",
    "…",
    "nan",
    "inf",
    "-inf",
    "none",
    "<na>",
    "n/a",
}


@dataclass(frozen=True)
class _Cell:
    html: str
    align: str = ""


_Rows = Sequence[Sequence[_Cell]]


def _is_numeric(column: Sequence[_Cell]) -> bool:
    texts = {text_of(cell.html).lower() for cell in column} - _BLANKS
    return bool(texts) and all(map(_NUMBER.fullmatch, texts))


def _table(head: _Rows, body: _Rows, index_columns: int = 0) -> str:
    columns = enumerate(zip_longest(*body, fillvalue=_Cell("")))
    numeric = {index for index, column in columns if _is_numeric(column)}

    def row(cells: Sequence[_Cell], headings: int, scope: str) -> str:
        html = []
        for index, cell in enumerate(cells):
            align = cell.align or ("right" if index in numeric else None)
            if index < headings and cell.html:
                html.append(element("th", cell.html, class_=align, scope=scope))
            else:
                html.append(element("td", cell.html, class_=align))
        return element("tr", "".join(html)) + "\n"

    html = element("thead", "".join(row(cells, len(cells), "col") for cells in head))
    html += element("tbody", "".join(row(cells, index_columns, "row") for cells in body))
    return element("div", element("table", html), class_="table")


def frame(table: Table) -> str:
    head, body = (
        [[_Cell(escape(text, quote=False)) for text in row] for row in rows]
        for rows in (table.header, table.rows)
    )
    note = element("p", escape(table.note), class_="remark") if table.note else ""
    return _table(head, body, table.index_columns) + note


def _typed_table(writer: Writer, node: Node) -> str:
    def cell(node: Node) -> _Cell:
        align = str(node.token.attrs.get("style", "")).removeprefix("text-align:")
        return _Cell(writer.write(node.children), align)

    head, *body = (list(map(cell, row.children)) for part in node.children for row in part.children)
    return captioned(writer, node.token, "tbl", _table([head], body), node.token.meta["label"])


RULES: dict[str, Rule] = {"table_open": _typed_table}
