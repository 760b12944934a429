"""Text inside a formula."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from standarderror.generator.resolve.tex.errors import unsupported
from standarderror.generator.resolve.tex.mathml.builder import FIRST_SLOT, Command, MathmlBuilder
from standarderror.generator.resolve.tex.text import STYLES, Maths, StyledText, read_text
from standarderror.generator.resolve.tex.tree import Cursor, Item, TexGroup
from standarderror.generator.resolve.tex.vocabulary import SIZES


def text(builder: MathmlBuilder, items: Iterable[Item]) -> str:
    pieces = []
    for _, alike in groupby(read_text(items), _kind):
        first, *_ = group = list(alike)
        if isinstance(first, Maths):
            pieces.append(f"{{{builder.maths(first.items)}}}")
            continue
        characters = "".join(run.text for run in group if isinstance(run, StyledText))
        # MathML trims ordinary spaces.
        tex = builder.literal(characters.replace(" ", "\xa0"))
        for style in reversed(first.styles):
            tex = f"{{{style} {tex}}}" if style in SIZES else f"{style}{{{tex}}}"
        pieces.append(f"\\text{{{tex}}}")
    return pieces[0] if len(pieces) == 1 else f"{{{''.join(pieces)}}}"


def _kind(piece: StyledText | Maths) -> object:
    """Neighbouring runs of one style share an element. A slot or a formula has its own."""
    if isinstance(piece, Maths) or piece.text >= chr(FIRST_SLOT):
        return object()
    return piece.styles


def verbatim(builder: MathmlBuilder, characters: str) -> str:
    return f"\\texttt{{{builder.literal(characters.replace(' ', chr(0xA0)))}}}"


def _styled(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    return text(builder, [command, TexGroup(tuple(cursor.argument(command)))])


def _unicode(builder: MathmlBuilder, command: str, cursor: Cursor) -> str:
    cursor.optional(command)
    code = cursor.word(command)
    try:
        character = chr(int(code.lstrip("0")[1:], 16) if "x" in code else int(code))
    except (ValueError, OverflowError):
        character = "\0"
    if not character.isprintable():
        raise unsupported(f"\\unicode{{{code}}}")
    return f"\\text{{{builder.literal(character)}}}"


COMMANDS: dict[str, Command] = {
    **{command: _styled for command in STYLES if command != "\\underline"},
    "\\unicode": _unicode,
}
