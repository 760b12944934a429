"""Each environment as the one of math-core's that lays it out."""

from __future__ import annotations

from typing import NamedTuple

from standarderror.generator.resolve.tex.errors import unknown, unsupported
from standarderror.generator.resolve.tex.tree import Cursor, Item, source, visible


class ArrayForm(NamedTuple):
    """One of math-core's environments, its columns if it is an array, and brackets around it."""

    name: str
    columns: str = ""
    brackets: tuple[str, str] | None = None
    is_small: bool = False


_MATRIX_BRACKETS = {"": None, "p": ("(", ")"), "b": ("[", "]"), "B": ("\\{", "\\}")}
_MATRIX_BRACKETS |= {"v": ("|", "|"), "V": ("\\|", "\\|")}
_CASES = ("cases", "dcases", "rcases", "drcases")
_LAYOUTS = {
    **{name: ArrayForm(name) for name in ("array", "darray", "subarray", "equation*", "gather*")},
    **{name + star: ArrayForm(name) for name in _CASES for star in ("", "*")},
    **{
        f"{kind}{size}matrix{star}": ArrayForm("matrix", "", brackets, True)
        if size
        else ArrayForm(f"{kind}matrix")
        for kind, brackets in _MATRIX_BRACKETS.items()
        for size in ("", "small")
        for star in ("", "*")
    },
    **dict.fromkeys(("align*", "flalign*", "eqnarray*"), ArrayForm("align*")),
    **dict.fromkeys(("alignat*", "xalignat*", "xxalignat"), ArrayForm("align*")),
    **dict.fromkeys(("aligned", "alignedat", "split"), ArrayForm("aligned")),
    **dict.fromkeys(("gathered", "multlined"), ArrayForm("gathered")),
    "multline*": ArrayForm("multline"),
    "lgathered": ArrayForm("darray", "l"),
    "rgathered": ArrayForm("darray", "r"),
    "crampedsubarray": ArrayForm("subarray"),
}


def read_layout(name: str, cursor: Cursor) -> ArrayForm:
    """Reads the environment's own arguments, and leaves the cursor at its first row."""
    if name not in _LAYOUTS:
        raise unknown(f"the environment {name}", "\\newenvironment")
    layout, opening = _LAYOUTS[name], f"\\begin{{{name}}}"
    if name.endswith("matrix*") and (side := _letter_option(cursor, "lcr")):
        layout = _as_array(layout, side * 50)
    elif name.endswith(("ed", "edat", "array")):
        _letter_option(cursor, "tbc")  # which row meets the baseline
    if name.rstrip("*").endswith("at"):
        cursor.argument(opening)  # how many columns follow
    if name.endswith("array"):
        layout = layout._replace(columns=_columns(cursor.argument(opening)))
    if layout.name.endswith("array") and not layout.columns.strip("|:"):
        layout = layout._replace(columns="c")
    return layout


def _as_array(matrix: ArrayForm, columns: str) -> ArrayForm:
    brackets = matrix.brackets or _MATRIX_BRACKETS[matrix.name.removesuffix("matrix")]
    return ArrayForm("array", columns, brackets, matrix.is_small)


def _letter_option(cursor: Cursor, letters: str) -> str:
    ahead = source(visible(cursor.items[cursor.position : cursor.position + 4]))[:3]
    is_option = ahead in [f"[{letter}]" for letter in letters]
    return source(cursor.optional("an environment")) if is_option else ""


def _columns(items: list[Item]) -> str:
    cursor, columns = Cursor(visible(items)), ""
    while cursor:
        kind = source([cursor.pop()])
        if kind == "*" and cursor and (times := cursor.word(kind)).isdecimal() and len(times) < 3:
            columns += _columns(cursor.argument(kind)) * int(times)
        elif kind in ("p", "m", "b"):
            cursor.argument(kind)  # a width to wrap at, and maths does not wrap
            columns += "l"
        elif kind == "@" and not cursor.word(kind).strip("\\,;:! ").removeprefix("quad"):
            continue
        elif kind.lower() in ("l", "c", "r", "|", ":"):
            columns += kind.lower()
        elif kind not in ("\\\\", *"*,.0123456789"):  # slips that MathJax passes over
            raise unsupported(f"the column layout {{{source(items)}}}")
        if len(columns) > 1000:
            raise unsupported("an array of more than 1000 columns")
    return columns
