"""Raw HTML: its comments are dropped, and its links are resolved as Markdown's are."""

import html
import re

from markdown_it.common.html_re import attr_name, attr_value, close_tag, open_tag
from markdown_it.token import Token

from standarderror.generator.markdown.links import resolve
from standarderror.generator.markdown.marks import find_marks
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.tokens import Target

MARKUP = re.compile(
    rf"(?P<comment><!--(?:-?>|.*?(?:-->|(?P<unclosed>\Z))))"
    rf"|(?=<(?P<raw>(?i:script|style))\b)(?P<opening>{open_tag}).*?(?:</(?i:(?P=raw))>|\Z)"
    rf"|(?P<tag>{open_tag})|{close_tag}",
    re.DOTALL,
)
ATTRIBUTE = re.compile(rf"\s({attr_name})(?:\s*=\s*({attr_value}))?")


def read_html(token: Token, reading: Reading) -> None:
    """Fill in `parts` and `ids`, and `prose`: the words between the tags, on their own lines."""
    text, line = token.content, token.meta["line"]
    parts: list[str | Target] = []
    ids: list[str] = []
    prose, content = [], []
    position = 0
    for found in MARKUP.finditer(text):
        between = text[position : found.start()]
        line, position = line + between.count("\n"), found.end()
        parts.append(between)
        content.append(between)
        prose += [between, "\n" * found[0].count("\n") or " "]
        if found["comment"]:
            reading.account_for(found[0], line)
            if found["unclosed"] is not None:
                marks = find_marks(found[0], line)
                hidden = f", and hides the {marks[0].kind} at line {marks[0].line}" if marks else ""
                reading.error(line, f"this comment is never closed{hidden}", "End it with `-->`.")
        else:
            tag = found["opening"] or found["tag"] or ""
            parts += [*_split_tag(tag, line, ids, reading), found[0][len(tag) :]]
            content.append(found[0])
        line += found[0].count("\n")
    rest = text[position:]
    token.content = "".join([*content, rest])
    token.meta["parts"] = tuple(part for part in (*parts, rest) if part)
    token.meta["ids"] = tuple(ids)
    token.meta["prose"] = "".join([*prose, rest])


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
            parts += [tag[position : found.start(2)] + '"', resolve(value, line, reading), '"']
            position = found.end()
    return [*parts, tag[position:]]
