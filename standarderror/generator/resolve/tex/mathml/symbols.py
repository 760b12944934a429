"""Brackets, operators, negation, fractions and bold."""

from __future__ import annotations

import re
import string
import unicodedata
from xml.etree.ElementTree import Element

from standarderror.generator.resolve.tex.core import complaint_about
from standarderror.generator.resolve.tex.errors import TexError, unsupported
from standarderror.generator.resolve.tex.mathml.boxes import overlapping
from standarderror.generator.resolve.tex.mathml.builder import Command, MathmlBuilder
from standarderror.generator.resolve.tex.tree import Cursor, TexGroup, source, visible
from standarderror.generator.resolve.tex.vocabulary import SIZES

_BRACKETS = {"<": "\\langle", "\\lt": "\\langle", ">": "\\rangle", "\\gt": "\\rangle"}
_BRACKETS |= {"\\\\": "\\backslash", "\\mid": "|", "\\parallel": "\\|"}
_SIZED = [f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm")]
_SWITCHES = ("\\rm", "\\bf", "\\it", "\\sf", "\\tt", "\\cal", "\\scriptstyle", *SIZES)
_ARROWS = {"\\implies": "\\Rightarrow", "\\impliedby": "\\Leftarrow", "\\iff": "\\Leftrightarrow"}


def bracket(command: str, cursor: Cursor) -> str:
    typed = cursor.word(command) if cursor.peek() else ""
    name = _BRACKETS.get(typed, typed)
    if not name or name.isalnum():
        raise TexError(f"{command} lacks its bracket", f"Write {command}. for none.")
    if complaint_about(f"\\left{name} \\right."):
        raise unsupported(f"{typed} after {command}")
    return name


def _sized(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    name = bracket(command, cursor)
    return "{}" if name == "." and command != "\\middle" else f"{command}{name} "


def _operator_name(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    has_limits = cursor.take("*") or command == "\\operatornamewithlimits"
    name = builder.maths(cursor.argument(command))
    # In a name, math-core takes few commands, and leaves < and & unescaped.
    is_plain = not re.search(r"\\(?![,:; ]|arg\b|min\b|max\b)|[<>&]", name)
    if not is_plain or complaint_about(f"\\operatorname{{{name}}}"):
        name = builder.stand_in(builder.row(f"\\mathrm{{{name}}}"))
    return f"\\operatorname{'*' if has_limits else ''}{{{name}}}"


def _mathop(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    """math-core's own `\\mathop` takes no limits."""
    tex = builder.maths(cursor.argument(command))
    if cursor.peek() not in ("_", "^", "\\limits", "\\nolimits", "\\displaylimits"):
        return f"\\mathop{{{tex}}}"
    if not complaint_about(f"{tex}\\limits_a") and tex.strip()[1:].isalpha():
        return tex
    return f"\\operatorname*{{{builder.stand_in(builder.row(tex))}}}"


def _brace(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    tex = f"{command}{{{builder.maths(cursor.argument(command))}}}"
    cursor.take("\\limits")
    return tex


def _not(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    following = cursor.peek()
    negated = source(visible(following.items) if isinstance(following, TexGroup) else [following])
    negated = _ARROWS.get(negated, negated)
    if negated and not complaint_about(f"\\not {negated}"):
        cursor.argument(command)
        return f"\\not {negated} "
    return "\\mathrel{" + overlapping(builder, "\\,/", "0") + "}"


def _continued_fraction(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    cursor.optional(command)  # which side the numerator keeps to
    return command


def _bold(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    """math-core leaves digits and calligraphic letters light."""
    if not isinstance(cursor.peek(), TexGroup) and not str(cursor.peek()).isdigit():
        return command
    tex = f"{command}{{{builder.maths(cursor.argument(command))}}}"
    return builder.edited(tex, _embolden) if re.search(r"\d|cal|scr", tex) else tex


def _embolden(element: Element) -> None:
    for inner in element.iter():
        inner.text = inner.text and "".join(map(_bold_character, inner.text))


def _bold_character(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    if character in string.digits:
        return unicodedata.lookup(f"MATHEMATICAL BOLD {unicodedata.name(character)}")
    if plain in string.ascii_uppercase and "SCRIPT" in unicodedata.name(character, ""):
        return unicodedata.lookup(f"MATHEMATICAL BOLD SCRIPT CAPITAL {plain}")
    return character


def _script(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    """`x_\\rm{a}` is a common way to write `x_{\\rm a}`."""
    if cursor.peek() not in _SWITCHES:
        return command
    switch = cursor.argument(command)
    return f"{command}{{{builder.maths([*switch, *cursor.argument(command)])}}}"


def _prime(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    cursor.skip_spaces()  # or math-core takes `x' '` for two superscripts
    return "'"


COMMANDS: dict[str, Command] = {
    **dict.fromkeys((*_SIZED, "\\middle"), _sized),
    **dict.fromkeys(("\\operatorname", "\\operatornamewithlimits"), _operator_name),
    **dict.fromkeys(("\\overbrace", "\\underbrace"), _brace),
    "\\mathop": _mathop,
    **dict.fromkeys(("^", "_", "\\hat", "\\bar", "\\tilde", "\\vec", "\\dot"), _script),
    "\\not": _not,
    "\\boldsymbol": _bold,
    "\\cfrac": _continued_fraction,
    **dict.fromkeys(("'", "\N{RIGHT SINGLE QUOTATION MARK}"), _prime),
}
