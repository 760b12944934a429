"""Puts a block's new text in place of its old lines, inside whatever list or quotation holds it."""

import re
from collections.abc import Iterable

from markdown_it.token import Token

from standarderror.generator.formats.markdown.escaping import indented
from standarderror.generator.model.frozen import Frozen

_MARGIN = re.compile(r"(?:[ \t>]|[-+*:~][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]\s]+\]:)*")


class Edit(Frozen):
    """New text for the lines from `start` up to `end`. If `apart`, blank lines go round it."""

    start: int
    end: int
    margin: str
    text: str
    apart: bool


def margin_of(token: Token, first_line: str) -> str:
    """The list markers, quotation marks and indentation before a block."""
    is_text = token.type in ("inline", "html_block")
    opening = token.content.split("\n")[0].strip() if is_text else ""
    if opening and opening in first_line:
        return first_line[: first_line.rfind(opening)]
    found = _MARGIN.match(first_line)
    return found[0] if found else ""


def spliced(lines: list[str], edits: Iterable[Edit]) -> str:
    new: list[str] = []
    position = 0
    for edit in edits:
        new += lines[position : edit.start]
        position, opens_item = edit.end, not _is_blank([edit.margin])
        below = re.sub(r"[^>\t]", " ", re.sub(r"\[\^.*\]: *", "    ", edit.margin))
        if edit.apart and not opens_item and not _is_blank(new[-1:]):
            new.append(below.rstrip())
        is_followed = not _is_blank(lines[position : position + 1])
        if edit.text or opens_item:
            new += indented(edit.text, edit.margin, below).split("\n")
            new += [below.rstrip()] * (edit.apart and is_followed)
        elif not is_followed and _is_blank(new[-1:]):
            position += 1  # What is taken out leaves one blank line, not two.
    return "\n".join([*new, *lines[position:]])


def _is_blank(lines: list[str]) -> bool:
    return not "".join(lines).strip("> \t")
