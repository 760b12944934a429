"""Raw HTML: its comments are dropped, and its links are read as Markdown's are."""

import html
import re

from standarderror.generator.markdown.code.marks import find_marks
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.adapter import (
    ATTRIBUTE_NAME,
    ATTRIBUTE_VALUE,
    CLOSE_TAG,
    OPEN_TAG,
)
from standarderror.generator.markdown.targets import read_target
from standarderror.generator.markdown.tree.unconverted import report_unconverted
from standarderror.generator.model.nodes import RawHtml, Target

MARKUP = re.compile(
    rf"(?P<comment><!--(?:-?>|.*?(?:-->|(?P<unclosed>\Z))))"
    rf"|(?=<(?P<raw>(?i:script|style))\b)(?P<opening>{OPEN_TAG}).*?(?:</(?i:(?P=raw))>|\Z)"
    rf"|(?P<tag>{OPEN_TAG})|{CLOSE_TAG}",
    re.DOTALL,
)
ATTRIBUTE = re.compile(rf"\s({ATTRIBUTE_NAME})(?:\s*=\s*({ATTRIBUTE_VALUE}))?")


def read_html(text: str, first_line: int, reading: Reading) -> RawHtml:
    parts: list[str | Target] = []
    ids: list[str] = []
    prose = []
    line, position = first_line, 0
    for found in MARKUP.finditer(text):
        between = text[position : found.start()]
        line, position = line + between.count("\n"), found.end()
        parts.append(between)
        prose += [between, "\n" * found[0].count("\n") or " "]
        if found["comment"]:
            reading.account_for(found[0], line)
            report_unconverted(found[0], line, reading)
            if found["unclosed"] is not None:
                marks = find_marks(found[0], line)
                hidden = f", and hides the {marks[0].kind} at line {marks[0].line}" if marks else ""
                reading.error(line, f"this comment is never closed{hidden}", "End it with `-->`.")
        else:
            tag = found["opening"] or found["tag"] or ""
            parts += [*_split_tag(tag, line, ids, reading), found[0][len(tag) :]]
        line += found[0].count("\n")
    rest = text[position:]
    kept = tuple(part for part in (*parts, rest) if part)
    return RawHtml(first_line, kept, tuple(ids), "".join([*prose, rest]))


def _split_tag(tag: str, line: int, ids: list[str], reading: Reading) -> list[str | Target]:
    parts: list[str | Target] = []
    position = 0
    for found in ATTRIBUTE.finditer(tag):
        name, typed = found[1].lower(), found[2] or ""
        value = html.unescape(typed[1:-1] if typed.startswith(("'", '"')) else typed).strip()
        if name == "id" or (name == "name" and re.match(r"(?i)<a\s", tag)):
            ids.append(value)
        elif name in ("href", "src", "poster") and value:
            line += tag.count("\n", position, found.start(2))
            target = read_target(value, line, reading.path)
            parts += [tag[position : found.start(2)] + '"', target, '"']
            position = found.end()
    return [*parts, tag[position:]]
