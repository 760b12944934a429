"""A pandas Styler's cells, caption and highlights, read from its structure."""

import copy
import html
import json
import re
from typing import Any

import jinja2

from standarderror.generator.outputs.table.highlights import Highlights
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.table.markup import HIDES

# pandas renders a Styler through templates that may be replaced. This one gives JSON.
_TEMPLATE = """{% set css %}{% include html_style_tpl %}{% endset %}[{{ css | tojson }}
{% for part in (head, body) %}, [{% for row in part %}[
    {% for cell in row if cell.is_visible %}{{
        [as_html(cell), cell.type, "T_%s_%s" % (uuid, cell.id), cell.class] | tojson
    }}{{ "," if not loop.last }}{% endfor %}
]{{ "," if not loop.last }}{% endfor %}]{% endfor %}]"""
# This one gives pandas' own HTML, but with each cell's data as text.
_AS_HTML = """{% for row in head + body %}{% for cell in row %}
{%- set _ = cell.update(display_value=as_html(cell)) %}{% endfor %}{% endfor %}
{% include html_style_tpl %}{% include html_table_tpl %}"""
_BLANK = "&nbsp;"
_TAG = re.compile(r"</[a-z]\w*>|<(?:br|hr|img)\b[^<>]*>", re.IGNORECASE)


def styler_table(styler: Any, most_rows: int, most_columns: int) -> Table | str:
    """Its HTML instead, if a formatter or the caption wrote tags, or a style hides a part."""
    styler = copy.copy(styler)

    def rendered(template: str, **options: bool) -> str:
        styler.template_html = jinja2.Environment().from_string(template, {"as_html": _as_html})
        return str(styler.to_html(max_rows=most_rows, max_columns=most_columns, **options))

    # Not sparse: each row and column then has all of its headings, and so the same length.
    css, *parts = json.loads(rendered(_TEMPLATE, sparse_index=False, sparse_columns=False))
    head, body = ([row for row in part if row] for part in parts)
    # A pair holds a long and a short caption, for LaTeX.
    caption = styler.caption[0] if isinstance(styler.caption, tuple | list) else styler.caption
    styler.caption = caption = _markup(caption or "")
    has_tags = "<" in caption or any("<" in cell[0] for row in head + body for cell in row)
    if has_tags or HIDES.search(css):
        return rendered(_AS_HTML)
    header, rows = (
        tuple(tuple(html.unescape(cell[0]) for cell in row) for row in part)
        for part in (head, body)
    )
    sheet = Highlights(css.partition(">")[2])
    highlights = {
        (down, across): look
        for down, row in enumerate(head + body)
        for across, (_, tag, anchor, classes) in enumerate(row)
        if (look := sheet.of(tag, anchor, classes.split()))
    }
    index_columns = styler.hide_index_.count(False)
    return Table(header, rows, index_columns, "", html.unescape(caption), highlights)


def _as_html(cell: dict[str, Any]) -> str:
    """What a formatter wrote is HTML, as in Jupyter. What came from the data stays text."""
    shown, data = str(cell.get("display_value", "")), str(cell.get("value", ""))
    if shown == _BLANK:
        return ""
    if "<" not in data and "&" not in data:
        return _markup(shown)
    escaped = html.escape(data, quote=False)
    # With `escape="html"`, pandas has escaped it, quotation marks included.
    if escaped.replace('"', "&#34;").replace("'", "&#39;") in shown:
        return _markup(shown)
    if data in shown:
        return _markup(shown.replace(data, escaped))
    return html.escape(shown, quote=False) if "<" in data else _markup(shown)


def _markup(text: str) -> str:
    """HTML in which every `<` starts a tag. So `<0.001` and `<missing>` are words."""
    return text if _TAG.search(text) else html.escape(html.unescape(text), quote=False)
