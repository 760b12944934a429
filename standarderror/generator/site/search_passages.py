"""A rendered lecture's text, cut at its headings.

An edit reads a whole bucket of lectures again, so patterns read our HTML: a parser is too slow.
"""

import re
from html import unescape
from typing import NamedTuple

from standarderror.generator.site.html_text import text_of

_NOT_THE_AUTHORS = "notice|remark|reproducibility|note-mark|note-number"
_LEFT_OUT = re.compile(
    r"<(?:(script|style|svg|template|annotation)\b"
    rf'|(\w+) [^<>]*?class="(?:[^"]* )?(?:{_NOT_THE_AUTHORS})[ "])[^<>]*>'
)
_FOLD_LABEL = re.compile(r'<details class="fold"[^<>]*>\s*<summary.*?</summary>', re.DOTALL)
_HEADING = re.compile(r'<h[1-6] [^<>]*?\bid="([^"]*)"[^<>]*>(.*?)</h[1-6]>', re.DOTALL)
_ENDS_A_WORD = re.compile(
    r"<(?=/?(?:p|div|li|t[dh]|d[dt]|h[1-6]|br|pre|summary|label|(?:fig)?caption|aside|math)\b)"
)


class Passage(NamedTuple):
    """The text from one heading to the next. The first has the page's title, and no anchor."""

    anchor: str
    heading: str
    text: str


def passages_of(title: str, html: str) -> list[Passage]:
    opening, *rest = _HEADING.split(_authors_part(html))
    return [Passage("", title, _text(opening))] + [
        Passage(unescape(anchor), _text(heading), _text(body))
        for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    ]


def _text(html: str) -> str:
    return text_of(_ENDS_A_WORD.sub(" <", html))


def _authors_part(html: str) -> str:
    html, kept, position = _FOLD_LABEL.sub(" ", html), [], 0
    while found := _LEFT_OUT.search(html, position):
        kept.append(html[position : found.start()])
        position = _end_of(found[1] or found[2], html, found.end())
    return " ".join([*kept, html[position:]])


def _end_of(tag: str, html: str, inside: int) -> int:
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^<>]*>").finditer(html, inside):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    return inside
