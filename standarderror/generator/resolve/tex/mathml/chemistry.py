"""The everyday part of mhchem's `\\ce`: formulas, amounts, charges, states and arrows."""

from __future__ import annotations

import re

from standarderror.generator.resolve.tex.errors import unsupported
from standarderror.generator.resolve.tex.mathml.builder import SLOTS, Command, MathmlBuilder
from standarderror.generator.resolve.tex.tokens import tokenise
from standarderror.generator.resolve.tex.tree import Cursor, parse

_SIGNS = {"+": "+", "=": "=", "v": "\\downarrow", "^": "\\uparrow"}
_ARROWS = {"->": "rightarrow", "<-": "leftarrow", "<->": "leftrightarrow"}
_ARROWS |= {"<=>": "rightleftharpoons"}
_WORD = re.compile(r"(<=>|<->|->|<-)(?:\[([^][]*)\])?(?:\[([^][]*)\])?(?!\S)|\S+")
_AMOUNT = re.compile(rf"(?:\d+(?:[./]\d+)?|[{SLOTS}])?")
_PART = re.compile(
    r"(?P<letters>[A-Za-z]+)|(?P<count>\d+)|(?P<bracket>[][()])|[*.](?P<water>\d*)"
    r"|\^(?P<charge>\{[\w+-]*\}|\d*[+-]|\d+)|_(?P<below>\{[\w+-]*\}|\d+)"
    r"|(?P<sign>[+-])(?=$|\([a-z]+\)|\])|(?P<bond>[-=#])|(?P<other>.)"
)
_SPELLINGS = {
    "letters": "\\mathrm{%s}",
    "count": "{}_{%s}",
    "below": "{}_{%s}",
    "bracket": "%s",
    "water": "\\cdot %s\\,",
    "charge": "{}^{%s}",
    "sign": "{}^{%s}",
    "bond": "{%s}",
}


def _reaction(text: str) -> str:
    pieces = []
    for word in _WORD.finditer(text):
        if word[0] in ("->", "<-", "<->"):
            pieces.append(f"\\long{_ARROWS[word[0]]}")
        elif word[1]:
            above, below = (_reaction(note or "") for note in (word[2], word[3]))
            pieces.append(f"\\x{_ARROWS[word[1]]}[{{{below}}}]{{{above}}}")
        else:
            pieces.append(_SIGNS.get(word[0]) or _species(word[0]))
    return " ".join(pieces)


def _species(word: str) -> str:
    if re.fullmatch(r"\\[A-Za-z]+|\$[^$]*\$", word):
        return word.strip("$")
    amount = _AMOUNT.findall(word)[0]
    tex = amount and f"{amount}\\,"
    for part in _PART.finditer(word, len(amount)):
        if part.lastgroup not in _SPELLINGS:
            raise unsupported(f"`{word}` in \\ce")
        tex += _SPELLINGS[part.lastgroup] % part[part.lastgroup].replace("#", "\\equiv")
    # The two numbers of an isotope stand one above the other.
    return re.sub(r"^(\{\}\^\{+\d+\}+)\{\}_", r"\1_", tex)


def _ce(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    return f"{{{builder.maths(parse(tokenise(_reaction(cursor.word(command)))))}}}"


COMMANDS: dict[str, Command] = {"\\ce": _ce}
