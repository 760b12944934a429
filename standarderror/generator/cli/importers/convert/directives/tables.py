"""Tables with captions, and tables that are written as lists or as CSV."""

import csv
import re
from textwrap import dedent

from standarderror.generator.cli.importers.convert.directives.handler import (
    Blocks,
    Handler,
    title_of,
)
from standarderror.generator.cli.importers.convert.grammar import Directive, parse
from standarderror.generator.cli.importers.convert.maths import spell_out_bars
from standarderror.generator.cli.importers.convert.page import Page, paragraphs, unconverted
from standarderror.generator.cli.importers.convert.pandoc import included
from standarderror.generator.formats.markdown import escaping


def _captioned(table: str, directive: Directive, page: Page) -> str:
    title = title_of(directive, page)
    if not table.rstrip().rpartition("\n")[2].count("|"):  # It is HTML, or a block's output.
        return page.anchor_block(directive.names, title or "Table") + paragraphs(table, title)
    label = (
        f" {{#{page.define(directive.names, 'numbered', 'tbl', title)}}}" if directive.names else ""
    )
    return paragraphs(table, f": {title}{label}" if title or label else "")


def _table(directive: Directive, page: Page, blocks: Blocks) -> str:
    return _captioned(blocks(directive.body), directive, page)


def _list_table(directive: Directive, page: Page, blocks: Blocks) -> str:
    lines = directive.body.split("\n")
    rows: list[list[str]] = []
    for token in parse(directive.body, "myst"):
        if token.type == "list_item_open" and token.level == 1:
            rows.append([])
        elif token.type == "list_item_open" and token.level == 3 and token.map and rows:
            first, *rest = lines[token.map[0] : token.map[1]]
            rows[-1].append(
                "\n".join([re.sub(r"^\s*([-*+](\s+|$)){1,2}", "", first), dedent("\n".join(rest))])
            )
    return _from_rows(
        rows, directive.option("header-rows") not in ("", "0"), directive, page, blocks
    )


def _csv_table(directive: Directive, page: Page, blocks: Blocks) -> str:
    name, header = directive.option("file"), directive.option("header")
    text = included(name, page, str) if name else directive.body
    delimiter = {"tab": "\t", "space": " "}.get(
        directive.option("delim"), directive.option("delim")[:1] or ","
    )
    lines = f"{header}\n{text}".strip().splitlines(keepends=True)
    rows = [row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if row]
    has_head = bool(header) or directive.option("header-rows") not in ("", "0")
    return _from_rows(rows, has_head, directive, page, blocks)


def _from_rows(
    rows: list[list[str]], has_head: bool, directive: Directive, page: Page, blocks: Blocks
) -> str:
    if not any(rows):
        return unconverted("this table has no rows that can be read", directive.typed)
    width = max(map(len, rows))
    cells = [[blocks(cell.strip()) for cell in row] + [""] * (width - len(row)) for row in rows]
    if any("```" in cell for row in cells for cell in row):
        marker = unconverted(
            "this table has blocks in its cells, which now stand one below another"
        )
        return page.anchor_block(directive.names, "Table") + paragraphs(
            title_of(directive, page), *(cell for row in cells for cell in row), marker
        )
    flat = [
        [spell_out_bars(" ".join(cell.replace("\n\n", "<br>").split())) for cell in row]
        for row in cells
    ]
    return _captioned(
        escaping.table(flat if has_head else [[""] * width, *flat], [""] * width), directive, page
    )


HANDLERS: dict[str, Handler] = {"table": _table, "list-table": _list_table, "csv-table": _csv_table}
