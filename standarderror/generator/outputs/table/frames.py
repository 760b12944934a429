"""A pandas or polars data frame as a `Table`."""

import os
import sys
from dataclasses import replace
from typing import Any

from standarderror.generator.model.output import Output
from standarderror.generator.outputs.shown import Shown
from standarderror.generator.outputs.table.kind import GAP, Table, two_ends

MAX_ROWS = 2000
MAX_COLUMNS = 200
_PANDAS_MAX_ROWS = 60  # its default, which leaves the choice to us

Row = tuple[str, ...]


def capture(shown: Shown) -> Table | tuple[Output, ...] | None:
    if not isinstance(table := as_table(shown.value), str):
        return table
    from standarderror.generator.outputs.html.capture import from_text

    return from_text(table, shown)


def as_table(value: Any) -> Table | str | None:
    """A Styler whose cells hold more than words gives its HTML."""
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    style = sys.modules.get("pandas.io.formats.style")
    if pandas and isinstance(value, pandas.DataFrame):
        most, fewest = (pandas.get_option(f"display.{name}_rows") for name in ("max", "min"))
        if most in (_PANDAS_MAX_ROWS, 0):
            return _from_pandas(value)
        return _as_asked(_from_pandas(value), len(value), most, fewest)
    if style and isinstance(value, style.Styler):
        from standarderror.generator.outputs.table.styler import styler_table

        return styler_table(value, MAX_ROWS, MAX_COLUMNS)
    if polars and isinstance(value, polars.DataFrame):
        rows, columns = _kept(value.shape)
        part = value[rows, columns]
        body = [tuple(map(_polars_cell, row)) for row in part.rows()]
        table = _table([tuple(part.columns)], body, 0, value.shape)
        asked = os.environ.get("POLARS_FMT_MAX_ROWS")  # where Config.set_tbl_rows keeps it
        return _as_asked(table, len(value), int(asked), None) if asked else table
    return None


def _as_asked(table: Table, count: int, most: int | None, fewest: int | None) -> Table:
    """As pandas does: all of up to `most` rows, and of more only `fewest`, from the two ends."""
    if most is None or most < 0 or count <= most:
        return replace(table, folds=False)
    each = max(1, min(most, fewest or most, MAX_ROWS) // 2)
    note = table.note or f"The two ends of {count:,} rows."
    return replace(table, rows=two_ends(table.rows, each), note=note, folds=False, cut_from=count)


def _from_pandas(frame: Any) -> Table:
    part = frame.iloc[_kept(frame.shape)]
    index = [part.index.get_level_values(level) for level in range(part.index.nlevels)]
    columns = [_pandas_cells(level.to_series()) for level in index]
    columns += [_pandas_cells(column) for _, column in part.items()]
    names = tuple("" if name is None else str(name) for name in part.index.names)
    header = [
        ("",) * (len(index) - 1)
        + (str(part.columns.names[level] or ""),)
        + tuple(_pandas_cells(part.columns.get_level_values(level).to_series()))
        for level in range(part.columns.nlevels)
    ]
    if any(names) and any(header[-1][: len(index)]):
        header.append(names + ("",) * part.shape[1])
    elif any(names):
        header[-1] = names + header[-1][len(index) :]
    return _table(header, list(zip(*columns, strict=True)), len(index), frame.shape)


def _pandas_cells(column: Any) -> list[str]:
    """Numbers and times as pandas would print the column, so that its display options hold."""
    if column.dtype.kind not in "fcmM" or column.empty:
        return [str(cell) for cell in column]
    lines = column.reset_index(drop=True).to_string(index=False, header=False).split("\n")
    return [line.strip() for line in lines]


def _polars_cell(cell: object) -> str:
    if isinstance(cell, float):
        return str(round(cell, 6)) if 1e-3 <= abs(cell) < 1e15 else f"{cell:.6g}"
    return "null" if cell is None else str(cell)


def _kept(shape: tuple[int, int]) -> tuple[list[int], list[int]]:
    """The rows and columns to show: all of them, or the two ends of too many."""

    def ends(count: int, most: int) -> list[int]:
        if count <= most:
            return list(range(count))
        return [*range(most // 2), *range(count - most // 2, count)]

    return ends(shape[0], MAX_ROWS), ends(shape[1], MAX_COLUMNS)


def _table(header: list[Row], rows: list[Row], index_columns: int, shape: tuple[int, int]) -> Table:
    if shape[1] > MAX_COLUMNS:
        at = index_columns + MAX_COLUMNS // 2
        header, rows = ([(*row[:at], GAP, *row[at:]) for row in part] for part in (header, rows))
    if shape[0] > MAX_ROWS:
        rows.insert(MAX_ROWS // 2, (GAP,) * len(rows[0]))
    whole = shape[0] <= MAX_ROWS and shape[1] <= MAX_COLUMNS
    note = "" if whole else f"The two ends of {shape[0]:,} rows and {shape[1]:,} columns."
    return Table(tuple(header), tuple(rows), index_columns, note)
