"""The values of `layout`, `layout-ncol` and `layout-nrow`, on a container or a block."""

import json
import re
from collections.abc import Callable

from standarderror.generator.model.nodes import Layout


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9]\d?", text):
        raise ValueError("a whole number from 1 to 99")
    return int(text)


def _shares(text: str) -> Layout:
    try:
        rows = json.loads(text)
        rows = rows if isinstance(rows[0], list) else [rows]
        shares = tuple(tuple(float(str(share).rstrip("%")) for share in row) for row in rows)
        if all(max(row) > 0 and sum(map(abs, row)) < 1e9 for row in shares):
            return Layout(shares=shares)
    except (ValueError, TypeError, LookupError, RecursionError):
        pass
    raise ValueError("rows of widths, such as [[1, 1], [1]]")


LAYOUT_READERS: dict[str, Callable[[str], Layout]] = {
    "layout": _shares,
    "layout-ncol": lambda text: Layout(columns=_count(text)),
    "layout-nrow": lambda text: Layout(rows=_count(text)),
}
