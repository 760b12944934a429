"""A pandas Styler's cells, read from its structure."""

import copy
import json
from typing import Any

import jinja2

from standarderror.generator.outputs.table.kind import Rows, Table

# pandas renders a Styler through templates that may be replaced. This one gives the cells as JSON.
_CELLS = """[{% for part in (head, body) %}[{% for row in part %}
    {{ row | selectattr("is_visible") | map(attribute="display_value") | map("string") | list
       | tojson }}{{ "," if not loop.last }}{% endfor %}]{{ "," if not loop.last }}{% endfor %}]"""
_BLANK = "&nbsp;"


def styler_table(styler: Any, most_rows: int, most_columns: int) -> Table:
    styler = copy.copy(styler)
    styler.template_html = jinja2.Template(_CELLS)
    # Not sparse: each row and column then has all of its headings, and so the same length.
    text = styler.to_html(
        sparse_index=False, sparse_columns=False, max_rows=most_rows, max_columns=most_columns
    )
    header, rows = map(_rows, json.loads(text))
    return Table(header, rows, styler.hide_index_.count(False))


def _rows(rows: list[list[str]]) -> Rows:
    return tuple(tuple("" if cell == _BLANK else cell for cell in row) for row in rows if row)
