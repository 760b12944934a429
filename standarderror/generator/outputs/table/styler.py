"""A pandas Styler's cells, caption and highlights, read from its structure."""

import copy
import json
from typing import Any

import jinja2

from standarderror.generator.outputs.table.highlights import Highlights
from standarderror.generator.outputs.table.kind import Table

# pandas renders a Styler through templates that may be replaced. This one gives JSON, in which
# a cell's data stays text.
_TEMPLATE = """{% set css %}{% include html_style_tpl %}{% endset %}[{{ css | tojson }}
{% for part in (head, body) %}, [{% for row in part %}[
    {% for cell in row if cell.is_visible %}{{
        [cell.display_value | string, cell.type, "T_%s_%s" % (uuid, cell.id), cell.class] | tojson
    }}{{ "," if not loop.last }}{% endfor %}
]{{ "," if not loop.last }}{% endfor %}]{% endfor %}]"""
_BLANK = "&nbsp;"


def styler_table(styler: Any, most_rows: int, most_columns: int) -> Table:
    styler = copy.copy(styler)
    styler.template_html = jinja2.Template(_TEMPLATE)
    # Not sparse: each row and column then has all of its headings, and so the same length.
    text = styler.to_html(
        sparse_index=False, sparse_columns=False, max_rows=most_rows, max_columns=most_columns
    )
    css, *parts = json.loads(text)
    head, body = ([row for row in part if row] for part in parts)
    header, rows = (
        tuple(tuple("" if cell[0] == _BLANK else cell[0] for cell in row) for row in part)
        for part in (head, body)
    )
    sheet = Highlights(css.partition(">")[2])
    highlights = {
        (down, across): look
        for down, row in enumerate(head + body)
        for across, (_, tag, anchor, classes) in enumerate(row)
        if (look := sheet.of(tag, anchor, classes.split()))
    }
    # A pair holds a long and a short caption, for LaTeX.
    caption = styler.caption[0] if isinstance(styler.caption, tuple | list) else styler.caption
    index_columns = styler.hide_index_.count(False)
    return Table(header, rows, index_columns, "", caption or "", highlights)
