"""Walks a formula, and hands each command that math-core lacks to the module that has it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import tostring

from standarderror.generator.resolve.tex.core import is_built_in
from standarderror.generator.resolve.tex.errors import TexError, unknown
from standarderror.generator.resolve.tex.mathml import boxes, chemistry, colours, symbols, words
from standarderror.generator.resolve.tex.mathml.builder import FIRST_SLOT, Command, MathmlBuilder
from standarderror.generator.resolve.tex.mathml.tables import table
from standarderror.generator.resolve.tex.result import LabelledRow
from standarderror.generator.resolve.tex.rows import BREAKS, split_rows
from standarderror.generator.resolve.tex.text import named_character
from standarderror.generator.resolve.tex.tokens import spell
from standarderror.generator.resolve.tex.tree import Cursor, Item, TexGroup, environment

_COMMANDS: dict[str, Command] = {
    **boxes.COMMANDS,
    **chemistry.COMMANDS,
    **colours.COMMANDS,
    **symbols.COMMANDS,
    **words.COMMANDS,
}


def to_mathml(items: Sequence[Item], *, display: bool) -> tuple[str, tuple[LabelledRow, ...]]:
    if "\\tag" in items:
        items = [environment("equation*", items)]
    elif sum(isinstance(item, TexGroup) and "\\tag" in item.items for item in items) > 1:
        items = _one_under_another(items)
    builder = MathmlBuilder(_respell)
    root = builder.element(builder.maths(items), display=display)
    return tostring(root, "unicode", short_empty_elements=False), tuple(builder.equations)


def _one_under_another(items: Sequence[Item]) -> list[Item]:
    rows: list[Item] = []
    for item in items:
        if item not in BREAKS:
            rows += (
                [item, "\\\\"] if isinstance(item, TexGroup) and "\\tag" in item.items else [item]
            )
    return rows


def _respell(builder: MathmlBuilder, items: Iterable[Item]) -> str:
    items = list(items)
    if any(item in BREAKS for item in items):
        rows = split_rows(items)
        # Only an environment can take a line break.
        items = [environment("gathered", items)] if rows[1:] else list(rows[0].items)
    cursor, pieces = Cursor(items), []
    while cursor:
        item = cursor.pop()
        if isinstance(item, TexGroup):
            pieces.append(_group(builder, item, cursor))
        else:
            pieces.append(_token(builder, item, cursor))
    return spell(pieces)


def _group(builder: MathmlBuilder, group: TexGroup, after: Cursor) -> str:
    if group.environment:
        return table(builder, group)
    if group.opening == "{":
        return f"{{{builder.maths(group.items)}}}"
    inside = Cursor(group.items)
    left, right = symbols.bracket("\\left", inside), symbols.bracket("\\right", after)
    return f"\\left{left} {builder.maths(inside.rest())}\\right{right} "


def _token(builder: MathmlBuilder, token: str, cursor: Cursor) -> str:
    if token in _COMMANDS:
        return _COMMANDS[token](builder, token, cursor)
    if token.isspace():
        return " "
    if token == "%":
        advice = "Write \\% for a percent sign, or give a comment a line of its own."
        raise TexError("a bare % would hide the rest of its line", advice)
    if token.startswith("#"):
        raise TexError("a # stands outside a definition", "Write \\# for the sign.")
    if token == "\\":
        raise TexError("it holds a stray backslash")
    if ord(token[0]) >= FIRST_SLOT:
        return f"{{\\text{{{token}}}}}"
    if token[1:].isspace():
        return "\\ "
    if not token.startswith("\\") or is_built_in(token):
        return token
    if token.startswith("\\verb") and not token[1:].isalpha() and token[5:6] == token[-1]:
        return words.verbatim(builder, token[6:-1])
    if character := named_character(token):
        is_sign = len(character) == 1 and not token.startswith("\\text") and ord(character) > 0x2000
        return character if is_sign else f"\\text{{{builder.literal(character)}}}"
    if token.lower().startswith("\\up") and (letter := named_character("\\" + token[3:])):
        return f"\\mathrm{{{letter.upper() if token[1] == 'U' else letter}}}"
    raise unknown(token)
