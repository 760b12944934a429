"""The words of a lecture without their markup, for the checks on typed numbers and for reports."""

import html
from collections.abc import Iterator, Sequence
from typing import Any

from markdown_it.token import Token

from standarderror.generator.model.lecture import Passage, Piece

PLACES = {
    "heading_open": "heading",
    "th_open": "cell",
    "td_open": "cell",
    "title": "heading",
    "fig-cap": "caption",
    "tbl-cap": "caption",
    "fig-alt": "alt",
    "front matter": "front matter",
}


def find_passages(tokens: Sequence[Token]) -> Iterator[Passage]:
    parent = ""
    for token in tokens:
        pieces: list[Piece] = []
        place: Any = PLACES.get(token.info or parent, "paragraph")
        if token.type in ("inline", "image"):
            place = "alt" if token.type == "image" else place
            pieces = list(_pieces(token.children or ()))
        elif token.type == "math_block":
            place, pieces = "math", list(_pieces(token.children or (), "math"))
        elif token.type == "html_block":
            rows = enumerate(token.meta["prose"].split("\n"), token.meta["line"])
            pieces = [Piece("text", line, html.unescape(row)) for line, row in rows if row.strip()]
        if pieces:
            yield Passage(place, tuple(pieces))
        if token.children:
            yield from find_passages(token.children)
        parent = token.type


def _pieces(tokens: Sequence[Token], plain: Any = "text") -> Iterator[Piece]:
    kinds = [plain]
    for token in tokens:
        line = token.meta["line"]
        match token.type:
            case "text":
                for offset, row in enumerate(token.content.split("\n")):
                    if row:
                        yield Piece(kinds[-1], line + offset, row)
            case "softbreak" | "hardbreak":
                yield Piece(kinds[-1], line, " ")
            case "value":
                yield Piece("value", line, step=token.meta["step"])
            case "code_inline" | "citation" | "reference":
                kind: Any = "literal" if kinds[-1] == "literal" else "code"
                yield Piece(kind, line, token.content.replace("\n", " "))
            case "math_inline":
                kind = "literal" if kinds[-1] == "literal" else "math"
                yield from _pieces(token.children or (), kind)
            case "literal_open":
                kinds.append("literal")
            case "link_open":
                kinds.append("code" if token.info == "auto" else kinds[-1])
            case "literal_close" | "link_close":
                kinds.pop()
