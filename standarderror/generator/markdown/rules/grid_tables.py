"""Pandoc's grid tables, drawn with `+`, `-`, `=` and `|`."""

import re
import unicodedata
from typing import NamedTuple

from markdown_it.rules_block import StateBlock

from standarderror.generator.markdown.rules.adapter import row

_BORDER = re.compile(r"\+(?:[-=:]++\+)++")
_ALIGNS = {(True, False): "left", (True, True): "center", (False, True): "right"}


class Box(NamedTuple):
    """A cell, by the lines and the columns of its four borders."""

    top: int
    left: int
    bottom: int
    right: int


class TypedGrid(NamedTuple):
    """A grid table as typed: the text in each box, and the line of `=` that ends its head."""

    cells: dict[Box, list[str]]
    head_end: int
    aligns: dict[int, str]  # by the column of a left border


def grid_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.is_code_block(start) or not _BORDER.fullmatch(row(state, start)):
        return False
    last = start + 1
    while last < end and state.sCount[last] >= state.blkIndent:
        if not row(state, last).startswith(("+", "|")):
            break
        last += 1
    if last - start < 3:
        return False
    lines = [row(state, line) for line in range(start, last)]
    # Some editors line wide characters up by eye, and others by count.
    drawing = _trace([_by_width(line) for line in lines]) or _trace([list(line) for line in lines])
    if drawing:
        token = state.push("grid_table", "table", 0)
        token.meta["drawing"] = drawing
    else:
        advice = "Put each `|` straight under a `+`, and end the table with a border."
        message = "the borders of this grid table do not line up, so it shows as a listing"
        state.env["reading"].warn(start + 1, message, advice)
        token = state.push("code_block", "code", 0)
        token.content = "\n".join(lines)
    token.map, state.line = [start, last], last
    return True


def _by_width(line: str) -> list[str]:
    """What stands in each column of the screen."""
    columns: list[str] = []
    for letter in line:
        if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
            columns[-1] += letter
        else:
            columns += [letter, ""] if unicodedata.east_asian_width(letter) in "WF" else [letter]
    return columns


def _trace(grid: list[list[str]]) -> TypedGrid | None:
    """None unless the boxes fill the whole rectangle."""
    width, height = len(grid[0]) - 1, len(grid) - 1
    if any(len(line) != width + 1 for line in grid):
        return None
    cells: dict[Box, list[str]] = {}
    filled_to = [0] * width
    while (top := min(filled_to)) < height:
        if not (box := _box_at(grid, top, filled_to.index(top))):
            return None
        if set(filled_to[box.left : box.right]) != {top}:
            return None
        filled_to[box.left : box.right] = [box.bottom] * (box.right - box.left)
        lines = grid[top + 1 : box.bottom]
        cells[box] = ["".join(line[box.left + 1 : box.right]).rstrip() for line in lines]
    borders = ["".join(line) for line in grid]
    ruled = (y for y in range(1, height) if "=" in borders[y] and _BORDER.fullmatch(borders[y]))
    head_end = next(ruled, 0)
    aligns = {
        found.start() - 1: _ALIGNS.get((found[0][0] == ":", found[0][-1] == ":"), "")
        for found in re.finditer(r"[^+]+", borders[head_end])
    }
    return TypedGrid(cells, head_end, aligns)


def _box_at(grid: list[list[str]], top: int, left: int) -> Box | None:
    """The smallest closed box with this top left corner."""
    for right in range(left + 1, len(grid[0])):
        if grid[top][right] != "+":
            continue
        for bottom in range(top + 1, len(grid)):
            if {grid[bottom][left], grid[bottom][right]} - {"+", "|"}:
                break
            if _BORDER.fullmatch("".join(grid[bottom][left : right + 1])):
                return Box(top, left, bottom, right)
    return None
