"""The tokens of a `Lecture`: markdown-it's flat stream, with the types below added.

Every token that opens or stands alone, block or inline, has its Markdown line (from 1) in
`meta["line"]`. A `step` is an index into `Lecture.steps`. A `label` is "" where there is none,
and is otherwise unique in the lecture. A *part* is a child `inline` token that is named by its
`info`: fetch its tokens with `part`. Unchanged from markdown-it are paragraphs, lists, quotes,
tables, `hr`, `fence` (never Python), `code_block`, `code_inline`, emphasis, `s_open` and breaks.

Block level
    python           step; parts "fig-cap", "fig-alt", "tbl-cap". The label is in its `Options`.
    figure           An image alone in its paragraph, with `{#fig-x}` or `{fig-alt="..."}`: label,
                     target, attrs as for `image`; parts "fig-cap" (the bracketed text), "fig-alt".
    table_open       label; part "tbl-cap", from a `: Caption {#tbl-x}` line under the table.
    math_block       label ("eq-x"); parts: a tuple of TeX strings and the steps between them.
    heading_open     label, from `{#id}`; `title` is true on an h1 that became the lecture's
                     title, which the page should not repeat.
    container_open   kind ("exercise" or "solution"), label; part "title". Ends at container_close.
    alert_open       kind ("note", "tip", "important", "warning" or "caution"), label; part
                     "title" on a Quarto callout that has one. Ends at alert_close.
    html_block       parts: a tuple of HTML strings and, in place of the value of each `href`,
                     `src` or `poster` (the quotes stay in the strings), a `Target`; ids: the
                     anchors that it defines. Comments are gone from `parts` and `content`.

Inline level
    value            step
    claim_open       step. Ends at claim_close.
    literal_open     `[0.54]{.literal}`. Ends at literal_close.
    math_inline      as math_block; `display` is true for `$$` inside a paragraph's line.
    reference        label, of `@fig-x`, `@tbl-x`, `@eq-x` or `@sec-x`. It may not exist.
                     noun, if the author gave one to stand before the number.
    citation         items: a tuple of `Cited`. Its `content` is the text as typed.
    footnote_ref     number, from 1. At a note's first reference `children` are the note's
                     block-level tokens; at later ones it is None. No definitions remain elsewhere.
    link_open        target; attrs href (as typed, percent-encoded) and perhaps title.
    image            target; attrs src and perhaps title, width, height; `children` is the alt text.
    html_inline      as html_block

`Lecture.title` and `Lecture.summary` are inline-level tokens. The title is never empty: it falls
back to the first heading, whose tokens it then shares, and last to the slug. `read_fragment` gives
block-level tokens with no steps, footnotes or raw HTML; its lines count from the fragment's start
and its paths from `lectures/`, unless it is given a folder.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from markdown_it.token import Token


@dataclass(frozen=True)
class Target:
    """Where a link or an image points. All but an external `path` are percent-decoded.

    `path` is the URL as typed (external), "" (anchor), the slug (lecture; `INTRODUCTION` for the
    syllabus) or the path from the course's root (file). Neither it nor `fragment` need exist.
    """

    kind: Literal["external", "anchor", "lecture", "file"]
    line: int
    path: str = ""
    fragment: str = ""


# `[@key]`, `[-@key]` and `@key`. The last is plain text unless the bibliography has that key.
Form = Literal["whole", "year", "in text"]


@dataclass(frozen=True)
class Cited:
    """One work of `[see @key, p. 3; @other]`: prefix "see", key "key", locator "p. 3"."""

    key: str
    prefix: str = ""
    locator: str = ""
    form: Form = "whole"


def part(token: Token, name: str) -> list[Token]:
    """The inline-level tokens of a caption, alt text or title: none if it was not given."""
    return next((child.children or [] for child in token.children or () if child.info == name), [])


def walk(tokens: Iterable[Token]) -> Iterator[Token]:
    """Every token at any depth, in the order of evaluation."""
    for token in tokens:
        yield token
        if token.children:
            yield from walk(token.children)


def new_part(name: str, line: int, markdown: str = "") -> Token:
    from markdown_it.token import Token

    return Token("inline", "", 0, info=name, content=markdown, meta={"line": line})
