"""TeX's text mode, as in `\\text{...}` and in a bibliography."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from standarderror.generator.resolve.tex.lengths import read_length
from standarderror.generator.resolve.tex.tokens import is_command_word
from standarderror.generator.resolve.tex.tree import Cursor, Item, TexGroup, is_space, source
from standarderror.generator.resolve.tex.vocabulary import SIZES

# Each style by the command that takes the styled text as its argument.
STYLES = {
    **{f"\\{name}": f"\\{name}" for name in ("textbf", "textit", "textsf", "texttt", "textsc")},
    "\\emph": "\\emph",
    "\\textsl": "\\textit",
    "\\underline": "\\underbar",
    "\\underbar": "\\underbar",
    "\\sout": "\\sout",
    "\\textrm": "\\textrm",
    **dict.fromkeys(("\\text", "\\textup", "\\textnormal", "\\textmd"), ""),
    **dict.fromkeys(("\\mbox", "\\hbox"), ""),
}
_SWITCHES = {
    **dict.fromkeys(("\\bf", "\\bfseries"), "\\textbf"),
    **dict.fromkeys(("\\it", "\\itshape", "\\sl", "\\slshape"), "\\textit"),
    "\\em": "\\emph",
    "\\sf": "\\textsf",
    "\\tt": "\\texttt",
    "\\sc": "\\textsc",
    **dict.fromkeys(("\\rm", "\\upshape", "\\normalfont", "\\relax", "\\protect"), ""),
    **{size: size for size in SIZES},
}
_ACCENTS = {
    "\\`": "\u0300",
    "\\'": "\u0301",
    "\\^": "\u0302",
    "\\~": "\u0303",
    "\\=": "\u0304",
    "\\u": "\u0306",
    "\\.": "\u0307",
    '\\"': "\u0308",
    "\\r": "\u030a",
    "\\H": "\u030b",
    "\\v": "\u030c",
    "\\d": "\u0323",
    "\\c": "\u0327",
    "\\k": "\u0328",
    "\\b": "\u0331",
}
_LIGATURES = {"-": "-", "--": "\u2013", "---": "\u2014", "`": "\u2018", "'": "\u2019"}
_LIGATURES |= {"``": "\u201c", "''": "\u201d"}
_CHARACTERS = {
    **{f"\\{sign}": sign for sign in "%$&#_{}"},
    "~": "\xa0",
    "\\,": "\u2009",
    "\\:": "\u205f",
    "\\>": "\u205f",
    "\\;": "\u2004",
    "\\quad": "\u2003",
    "\\qquad": "\u2003\u2003",
    "\\enspace": "\u2002",
    "\\space": " ",
    "\\TeX": "TeX",
    "\\LaTeX": "LaTeX",
    "\\BibTeX": "BibTeX",
    "\\slash": "/",
    "\\textless": "<",
    "\\textgreater": ">",
    "\\textbar": "|",
    "\\textunderscore": "_",
    "\\textbraceleft": "{",
    "\\textbraceright": "}",
    "\\textasciicircum": "^",
    "\\textquotesingle": "'",
    "\\textquotedbl": '"',
    "\\textasciitilde": "~",
    "\\textperiodcentered": "\xb7",
    "\\textminus": "\u2212",
    "\\textbardbl": "\u2016",
    **dict.fromkeys(("\\ ", "\\\n", "\\\t", "\\\\"), " "),
    **dict.fromkeys(("\\/", "\\-", "\\!", "\\@", "\\xspace"), ""),
}


class StyledText(NamedTuple):
    """Some characters, with the commands that style them, outermost first."""

    text: str
    styles: tuple[str, ...] = ()


class Maths(NamedTuple):
    """A formula in the text, or a command that only maths can set."""

    items: tuple[Item, ...]


def read_text(items: Iterable[Item], styles: tuple[str, ...] = ()) -> Iterator[StyledText | Maths]:
    cursor = Cursor(items)
    while cursor:
        item = cursor.pop()
        if isinstance(item, TexGroup):
            yield from read_text(item.items, styles) if item.opening == "{" else [Maths((item,))]
            continue
        if is_command_word(item):
            cursor.skip_spaces()
        closing = {"$": "$", "\\(": "\\)"}.get(item)
        if closing and closing in cursor.items[cursor.position :]:
            yield Maths(tuple(cursor.until(closing, item)))
        elif item in STYLES:
            yield from read_text(cursor.argument(item), _with(styles, STYLES[item]))
        elif item in _SWITCHES:
            styles = _with(styles, _SWITCHES[item])
        elif item in _ACCENTS:
            yield StyledText(_accented(item, cursor), styles)
        elif item in ("\\hspace", "\\kern", "\\hskip"):
            cursor.take("*")
            yield Maths(("\\hspace", TexGroup(tuple(f"{read_length(item, cursor)}em"))))
        elif item in _LIGATURES and "\\texttt" not in styles:
            yield StyledText(_ligature(item, cursor), styles)
        elif item in _CHARACTERS or not item.startswith("\\"):
            yield StyledText(" " if is_space(item) else _CHARACTERS.get(item, item), styles)
        elif character := named_character(item):
            yield StyledText(character, styles)
        else:
            yield _with_arguments(item, cursor)


def _with(styles: tuple[str, ...], style: str) -> tuple[str, ...]:
    return (*styles, style) if style else styles


def _ligature(typed: str, cursor: Cursor) -> str:
    while cursor and cursor.items[cursor.position] == typed[0] and typed + typed[0] in _LIGATURES:
        typed += str(cursor.pop())
    return _LIGATURES[typed]


def _accented(accent: str, cursor: Cursor) -> str:
    base = source(cursor.argument(accent)).strip("{} ") if cursor.peek() else ""
    if not base:
        return accent[1]
    if base.startswith("\\"):
        # The dotless \i and \j are only there to take the accent.
        base = base[1] if base in ("\\i", "\\j") else named_character(base) or base[-1]
    return unicodedata.normalize("NFC", base[0] + _ACCENTS[accent] + base[1:])


def _with_arguments(command: str, cursor: Cursor) -> Maths:
    items: list[Item] = [command]
    while cursor and isinstance(cursor.items[cursor.position], TexGroup):
        items.append(cursor.pop())
    return Maths(tuple(items))


def named_character(command: str) -> str:
    """What a command such as `\\ss` or `\\texteuro` stands for, or ""."""
    if command in _CHARACTERS:
        return _CHARACTERS[command]
    replacement = getattr(_names().get_macro_spec(command[1:]), "simplify_repl", None)
    return replacement if isinstance(replacement, str) and len(replacement) == 1 else ""


@cache
def _names() -> Any:
    # Few lectures need it, and it takes longer to import than the rest of this package.
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()
