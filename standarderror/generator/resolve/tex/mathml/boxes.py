"""Sizes, spaces, and boxes that are moved or take up less room than their content."""

from __future__ import annotations

from standarderror.generator.resolve.tex.errors import unsupported
from standarderror.generator.resolve.tex.lengths import read_length
from standarderror.generator.resolve.tex.mathml.builder import Command, MathmlBuilder
from standarderror.generator.resolve.tex.mathml.words import text
from standarderror.generator.resolve.tex.tree import Cursor, TexGroup, source
from standarderror.generator.resolve.tex.vocabulary import SIZES

_SHIFTS = {"\\mathrlap": "0", "\\mathclap": "-50%", "\\mathllap": "-100%"}
_ENCLOSURES = {"box": "\\boxed", "updiagonalstrike": "\\cancel", "downdiagonalstrike": "\\bcancel"}
_ROUNDED = "border:1px solid;padding:0.2em;border-radius:"
_ENCLOSURE_STYLES = {"circle": f"{_ROUNDED}50%", "roundedbox": f"{_ROUNDED}0.3em"}


def _size(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    """Lasts to the end of its group, or to the next size."""
    items = []
    while cursor and cursor.peek() not in (*SIZES, "\\middle", "\\over", "\\atop", "\\choose"):
        items.append(cursor.pop())
    return builder.wrapped(builder.maths(items), style=f"font-size:{SIZES[command]}%")


def _space(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    cursor.take("*")
    return f"\\hspace{{{read_length(command, cursor):f}em}}"


def _box(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    """The argument, which may be a command with an argument of its own: `\\raise 1pt\\hbox{x}`."""
    items = cursor.argument(command)
    if source(items).startswith("\\") and not items[1:] and isinstance(cursor.peek(), TexGroup):
        items.append(TexGroup(tuple(cursor.argument(command))))
    return builder.maths(items)


def _raise(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    height = read_length(command, cursor) * (-1 if command == "\\lower" else 1)
    is_text = command == "\\raisebox"
    tex = text(builder, cursor.argument(command)) if is_text else _box(builder, command, cursor)
    return builder.wrapped(tex, "mpadded", voffset=f"{height}em")


def _smash(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    sides = {"t": ["height"], "b": ["depth"]}.get(source(cursor.optional(command)))
    lost = dict.fromkeys(sides or ("height", "depth"), "0")
    return builder.wrapped(builder.maths(cursor.argument(command)), "mpadded", **lost)


def overlapping(builder: MathmlBuilder, tex: str, shift: str) -> str:
    shifted = builder.wrapped(tex, style=f"transform:translateX({shift})")
    return builder.wrapped(shifted, "mpadded", width="0")


def _lap(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    style = source(cursor.optional(command))
    return overlapping(
        builder, f"{style} {builder.maths(cursor.argument(command))}", _SHIFTS[command]
    )


def _rule(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    lift = cursor.optional(command)
    offset = read_length(command, Cursor(lift)) if lift else 0
    sides = ("width", "height") if command == "\\rule" else ("width", "height", "depth")
    sizes = {side: f"{read_length(command, cursor)}em" for side in sides}
    ink = {} if command == "\\Space" else {"style": "background:currentColor"}
    return builder.wrapped(
        builder.wrapped("", "mpadded", **sizes, **ink), "mpadded", voffset=f"{offset}em"
    )


def _enclose(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    notations = cursor.word(command).replace(",", " ").split()
    if options := source(cursor.optional(command)):
        raise unsupported(f"[{options}] after \\enclose")
    tex = builder.maths(cursor.argument(command))
    for notation in notations:
        if notation in _ENCLOSURES:
            tex = f"{_ENCLOSURES[notation]}{{{tex}}}"
        elif notation in _ENCLOSURE_STYLES:
            tex = builder.wrapped(tex, style=_ENCLOSURE_STYLES[notation])
        else:
            raise unsupported(f"\\enclose{{{notation}}}")
    return tex


COMMANDS: dict[str, Command] = {
    **dict.fromkeys(SIZES, _size),
    **dict.fromkeys(("\\hspace", "\\hskip", "\\kern", "\\mspace", "\\mskip", "\\mkern"), _space),
    **dict.fromkeys(("\\raise", "\\lower", "\\raisebox"), _raise),
    **dict.fromkeys(("\\rule", "\\Rule", "\\Space"), _rule),
    **dict.fromkeys(_SHIFTS, _lap),
    "\\smash": _smash,
    "\\enclose": _enclose,
}
