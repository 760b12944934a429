"""Coloured maths and coloured boxes. Only a colour that we have read reaches a style."""

from __future__ import annotations

import re

from standarderror.generator.resolve.tex.core import complaint_about, convert
from standarderror.generator.resolve.tex.errors import unsupported
from standarderror.generator.resolve.tex.lengths import in_ems
from standarderror.generator.resolve.tex.mathml.builder import Command, MathmlBuilder
from standarderror.generator.resolve.tex.mathml.words import text
from standarderror.generator.resolve.tex.tree import Cursor, source

_FULL_SCALE = {"rgb": 1, "RGB": 255, "gray": 1}
_BORDER = re.compile(r"border\s*:\s*([\d.]+(?:px|pt|em))\s+(solid|dashed|dotted)\s*(.*)")


def _named(name: str) -> str:
    """A name of LaTeX's, or else anything that CSS calls a colour."""
    if name.isalpha() and not complaint_about(f"\\color{{{name}}}x"):
        return convert(f"\\color{{{name}}}x", display=False).partition("color:")[2][:7]
    from PIL.ImageColor import getrgb

    try:
        return "#" + bytes(getrgb(name)).hex().upper()
    except ValueError:
        raise unsupported(f"the colour `{name}`") from None


def _read(command: str, cursor: Cursor) -> str:
    model, value = source(cursor.optional(command)).strip(), cursor.word(command)
    if model in ("", "named", "HTML"):
        return _named(f"#{value}" if model == "HTML" else value)
    try:
        parts = [round(float(part) * 255 / _FULL_SCALE[model]) for part in value.split(",")]
        red, green, blue = bytes(parts * 3 if model == "gray" else parts)
    except (KeyError, ValueError, OverflowError):
        raise unsupported(f"the colour [{model}]{{{value}}}") from None
    return f"#{red:02X}{green:02X}{blue:02X}"


def _colour(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    style = f"color:{_read(command, cursor)};"
    if command == "\\textcolor":
        return builder.wrapped(builder.maths(cursor.argument(command)), style=style)
    # It lasts to the end of its group. Without braces, a leading + or = keeps its spacing.
    return builder.switch(style)


def _box(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    border = f"border:1px solid {_read(command, cursor)};" if command == "\\fcolorbox" else ""
    style = f"{border}background:{_read(command, cursor)};padding:0.25em"
    return builder.wrapped(text(builder, cursor.argument(command)), style=style)


def _bbox(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    styles = []
    for option in filter(None, map(str.strip, source(cursor.optional(command)).split(","))):
        if (padding := in_ems(option)) is not None:
            styles.append(f"padding:{padding}em")
        elif border := _BORDER.fullmatch(option.rstrip(";")):
            styles.append(f"border:{border[1]} {border[2]} {border[3] and _named(border[3])}")
        else:
            styles.append(f"background:{_named(option)}")
    return builder.wrapped(builder.maths(cursor.argument(command)), style=";".join(styles))


COMMANDS: dict[str, Command] = {
    **dict.fromkeys(("\\color", "\\textcolor"), _colour),
    **dict.fromkeys(("\\colorbox", "\\fcolorbox"), _box),
    "\\bbox": _bbox,
}
