"""Environments: their rows and cells, the gaps between rows, and each row's number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement

from standarderror.generator.resolve.tex.errors import unsupported
from standarderror.generator.resolve.tex.mathml.builder import FIRST_SLOT, MathmlBuilder
from standarderror.generator.resolve.tex.mathml.environments import ArrayForm, read_layout
from standarderror.generator.resolve.tex.mathml.words import text
from standarderror.generator.resolve.tex.numbering import Marks
from standarderror.generator.resolve.tex.result import LabelledRow
from standarderror.generator.resolve.tex.rows import Row, split_cells, split_rows
from standarderror.generator.resolve.tex.tree import Cursor, Item, TexGroup, visible

_RULES = {"\\hline": "0.05em solid", "\\hdashline": "0.05em dashed"}
_WITH_COLUMNS = {"gather*": "align*", "gathered": "aligned"}
# What the stylesheet puts under a cell.
_PADDING = 0.25


def table(builder: MathmlBuilder, group: TexGroup) -> str:
    name, cursor = group.environment, Cursor(group.items)
    layout = read_layout(name, cursor)
    rows = [Row(tuple(cursor.rest()))] if name == "equation*" else split_rows(cursor.rest())
    marks = [Marks() for _ in rows]
    cells = [_cells(name, _untagged(row, own)) for row, own in zip(rows, marks, strict=True)]
    has_rules = any(item in _RULES for row in rows for item in row.items)
    width = max(map(len, cells))
    if width > 1 and layout.name in _WITH_COLUMNS:
        layout = layout._replace(name=_WITH_COLUMNS[layout.name])
    if name == "eqnarray*" and not any(own.tags for own in marks):
        layout = layout._replace(name="aligned")
    if has_rules or layout.name == "align*":
        # A short row would cut a rule short, or put its number in the wrong column.
        cells = [row + [[]] * (width - len(row)) for row in cells]
    lines = [
        _tag_stand_in(own, layout) + "&".join(map(builder.maths, row))
        for row, own in zip(cells, marks, strict=True)
    ]
    columns = layout.columns and f"{{{layout.columns}}}"
    body = "\\\\ ".join(lines)
    tex = f"\\begin{{{layout.name}}}{columns}{body}\\end{{{layout.name}}}"
    numbers = [_number(builder, own) for own in marks]

    def edit(element: Element) -> None:
        _finish(next(element.iter("mtable")), layout, rows, numbers)
        only = element[0]
        element.tag, element.attrib, element[:] = only.tag, only.attrib, list(only)

    if layout.is_small or has_rules or any(row.gap for row in rows) or any(numbers):
        tex = builder.edited(tex, edit)
    if layout.brackets:
        return f"{{\\left{layout.brackets[0]}{tex}\\right{layout.brackets[1]}}}"
    return tex


def _untagged(row: Row, marks: Marks) -> Sequence[Item]:
    """Numbering has put the tag and the labels last."""
    if "\\tag" not in row.items:
        return row.items
    start = row.items.index("\\tag")
    marks.remove_from(row.items[start:])
    return row.items[:start]


def _cells(name: str, items: Sequence[Item]) -> list[list[Item]]:
    cells = split_cells(item for item in items if item not in _RULES)
    if name == "eqnarray*" and len(cells) > 2:
        # `a &=& b` is set as `a &= b`.
        cells[1:3] = [[*(cells[1] if visible(cells[1]) else ["\\quad"]), *cells[2]]]
    if name.endswith("cases*") and cells[1:]:
        cells[1] = ["\\text", TexGroup(tuple(cells[1]))]
    return cells


def _tag_stand_in(marks: Marks, layout: ArrayForm) -> str:
    if marks.tags:
        return "\\tag{0}"
    return "\\notag " if layout.name == "multline" else ""


def _number(builder: MathmlBuilder, marks: Marks) -> tuple[Element, list[str]] | None:
    if not marks.tags:
        return None
    *command, argument = marks.tags[0]
    shown = builder.row(text(builder, [argument] if "*" in command else ["(", argument, ")"]))
    number = "".join(shown.itertext()).replace("\xa0", " ")
    if marks.labels and max(number, default="") >= chr(FIRST_SLOT):
        raise unsupported("a value or a reference in the \\tag of a labelled equation")
    builder.equations += [LabelledRow(label, number) for label in marks.labels]
    return shown, marks.labels


def _finish(
    mtable: Element,
    layout: ArrayForm,
    rows: Sequence[Row],
    numbers: Sequence[tuple[Element, list[str]] | None],
) -> None:
    if layout.is_small:
        mtable.set("scriptlevel", "1")
    for mtr, row, number in zip(mtable, rows, numbers, strict=False):
        if layout.is_small:
            _restyle(mtr, "padding:0.1em 0.2em;")
        if row.gap:
            _restyle(mtr, f"padding-bottom:{max(0, _PADDING + row.gap):g}em;")
        if rules := [
            _RULES[item] for item in row.items if isinstance(item, str) and item in _RULES
        ]:
            # The cells that centre a numbered environment are no part of it.
            own = [cell for cell in mtr if not cell.get("style", "").startswith("width")]
            _restyle(own, f"border-top:{'0.25em double' if rules[1:] else rules[0]};")
        if rules and all(item in _RULES for item in visible(row.items)):
            _restyle(mtr, "padding-block:0;")
        if number:
            shown, labels = number
            mtr[-1][:] = list(shown)
            for index, label in enumerate(labels):
                (SubElement(mtr[-1], "mrow") if index else mtr[-1]).set("id", label)


def _restyle(cells: Iterable[Element], style: str) -> None:
    for cell in cells:
        cell.set("style", cell.get("style", "") + style)
