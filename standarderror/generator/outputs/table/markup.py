"""HTML that holds only tables of plain cells, and words between them, as `Table`s."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from standarderror.generator.outputs.html.tree import Element
from standarderror.generator.outputs.table.highlights import Highlights
from standarderror.generator.outputs.table.kind import Place, Table

HIDES = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_WIDEST_SPAN = 1000  # as in browsers
_LINES = {"br", "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hr"}
_PARTS = {"table", "caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "td", "th"}
_EMPHASIS = dict.fromkeys(("b", "strong"), "font-weight: bold")
_EMPHASIS |= dict.fromkeys(("i", "em"), "font-style: italic")
_WRAPPERS = {"", "html", "head", "meta", "body", "style", "center", "span", "small", "code"}
_PLAIN = {*_LINES, *_PARTS, *_EMPHASIS, *_WRAPPERS}


class _Cell(NamedTuple):
    """One place of a table, which may be covered by a cell above it or to its left."""

    text: str = ""
    is_heading: bool = False
    look: str = ""


def tables_in(root: Element) -> tuple[Table, ...]:
    """Nothing, if that would lose something, such as a link, a picture or a subscript."""
    elements = list(root.elements())
    if not all(each.tag in _PLAIN for each in elements):
        return ()
    css = "".join(each.text() for each in elements if each.tag == "style")
    styles = (each.attributes.get("style", "") for each in elements)
    if HIDES.search(css + ";".join(styles)) or any("hidden" in e.attributes for e in elements):
        return ()  # a `Table` would show the hidden part
    sheet = Highlights(css)
    tables: list[Table] = []
    words: list[Element | str] = []
    for piece in _pieces(root):
        if isinstance(piece, str) or piece.tag != "table":
            words.append(piece)
            continue
        if not _is_plain(piece) or not (table := _table(piece, sheet)).header + table.rows:
            return ()
        tables.append(replace(table, caption=_joined(_words(words), table.caption)))
        words.clear()
    if tables:
        tables[-1] = replace(tables[-1], note=_joined(tables[-1].note, _words(words)))
    return tuple(tables)


def _pieces(element: Element) -> Iterator[Element | str]:
    """The outermost tables, and whatever stands between them."""
    for child in element.children:
        if isinstance(child, str) or child.tag == "table":
            yield child
        elif any(each.tag == "table" for each in child.elements()):
            yield from _pieces(child)
        else:
            yield child


def _is_plain(table: Element) -> bool:
    """No table inside it, no styled part of a cell, and no words outside its cells."""
    _, *inner = table.elements()
    cells = (each for each in inner if each.tag in ("td", "th", "caption", "style"))
    return not any(
        each.tag == "table" or (each.tag not in _PARTS and each.attributes.get("style"))
        for each in inner
    ) and "".join(table.text().split()) == "".join("".join(map(Element.text, cells)).split())


def _table(table: Element, sheet: Highlights) -> Table:
    sections = {
        row: each.tag
        for each in table.elements()
        for row in each.children
        if isinstance(row, Element) and row.tag == "tr" and _cells(row)
    }
    rows = sorted(sections, key=lambda row: {"thead": 0, "tfoot": 2}.get(sections[row], 1))
    above = [_words(each.children) for each in table.elements() if each.tag == "caption"]
    below: list[str] = []
    # A title or a footnote may be written as a row of one cell.
    while rows[1:] and sections[rows[0]] == sections[rows[1]] == "thead" and _is_banner(rows[0]):
        above.append(_words(rows.pop(0).children))
    while rows and sections[rows[-1]] == "tfoot" and _is_banner(rows[-1]):
        below.insert(0, _words(rows.pop().children))

    grid, spans = _grid(rows, sheet)
    head = sum(sections[row] == "thead" for row in rows)
    if not head and grid[1:] and all(cell.is_heading or not cell.text for cell in grid[0]):
        head = 1
    index_columns = min((_leading_headings(row) for row in grid[head:]), default=0)
    texts = tuple(tuple(cell.text for cell in row) for row in grid)
    places = [((y, x), cell) for y, row in enumerate(grid) for x, cell in enumerate(row)]
    return Table(
        texts[:head],
        texts[head:],
        index_columns,
        note=_joined(*below),
        caption=_joined(*above),
        highlights={place: cell.look for place, cell in places if cell.look},
        spans=spans,
        strong=frozenset(
            (y, x)
            for (y, x), cell in places
            if cell.is_heading and y >= head and x >= index_columns
        ),
    )


def _grid(rows: list[Element], sheet: Highlights) -> tuple[list[list[_Cell]], dict[Place, Place]]:
    """Rows of equal length. A heading is repeated in each place that it covers."""
    found: dict[Place, _Cell] = {}
    spans: dict[Place, Place] = {}
    for y, row in enumerate(rows):
        x = 0
        for element in _cells(row):
            while (y, x) in found:
                x += 1
            cell = _Cell(_words(element.children), element.tag == "th", _look(element, row, sheet))
            down = _span(element, "rowspan", len(rows) - y)
            across = _span(element, "colspan", _WIDEST_SPAN)
            if down * across > 1:
                covered = [(y + i, x + j) for i in range(down) for j in range(across)]
                found |= dict.fromkeys(covered, cell if cell.is_heading else _Cell())
                spans |= dict.fromkeys(covered, (0, 0)) | {(y, x): (down, across)}
            found[y, x] = cell
    width = max((x + 1 for _, x in found), default=0)
    return [[found.get((y, x), _Cell()) for x in range(width)] for y in range(len(rows))], spans


def _look(cell: Element, row: Element, sheet: Highlights) -> str:
    styles = [sheet.of("tr", row.attributes.get("id", ""), row.classes)] if row.attributes else []
    for each in (row, cell):
        if colour := each.attributes.get("bgcolor"):
            styles.append(f"background-color: {colour}")
        styles += filter(None, [each.attributes.get("style")])
    styles += (_EMPHASIS[each.tag] for each in cell.elements() if each.tag in _EMPHASIS)
    return sheet.of(cell.tag, cell.attributes.get("id", ""), cell.classes, ";".join(styles))


def _cells(row: Element) -> list[Element]:
    return [each for each in row.children if isinstance(each, Element) and each.tag in ("td", "th")]


def _is_banner(row: Element) -> bool:
    return [cell.tag for cell in _cells(row)] == ["td"]


def _span(cell: Element, name: str, most: int) -> int:
    digits = cell.attributes.get(name, "").strip()[:6]
    return min(max(int(digits), 1), most) if digits.isdecimal() else 1


def _leading_headings(row: list[_Cell]) -> int:
    return next((x for x, cell in enumerate(row) if not cell.is_heading), len(row))


def _words(children: list[Element | str]) -> str:
    """As a browser lays them out: one space for any, and a new line only where a tag makes one."""

    def laid_out(piece: Element | str) -> str:
        if isinstance(piece, str):
            return piece.replace("\n", " ")
        inner = "" if piece.tag == "style" else "".join(map(laid_out, piece.children))
        return f"\n{inner}\n" if piece.tag in _LINES else inner

    return _joined(*(" ".join(x.split()) for x in "".join(map(laid_out, children)).split("\n")))


def _joined(*lines: str) -> str:
    return "\n".join(filter(None, lines))
