"""Pandoc's `H~2~O`, `x^2^` and lettered lists, which CommonMark does not have."""

import re
from itertools import pairwise

from markdown_it.token import Token

from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.adapter import LineState

# Not `a^2+b^2` or `~5-~10`, where the second mark starts something new.
SCRIPT = re.compile(
    r"(?<!~)~(?P<sub>[^\s~`$<>\[\]]+)~(?![~\d])|(?<!\[)\^(?P<sup>[^\s^`$<>\[\]]+)\^(?!\d)"
)
_ITEM = re.compile(r"\(?([A-Za-z]|[ivx]+|[IVX]+|\d+|#)[.)](?: |$)")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


def is_quarto(reading: Reading) -> bool:
    return reading.path.lower().endswith(".qmd")


def script(state: LineState, silent: bool) -> bool:
    """In a `.qmd` file these are raised and lowered. In any other they have always been text."""
    if silent or not (found := SCRIPT.match(state.src, state.pos, state.posMax)):
        return False
    tag, maximum = str(found.lastgroup), state.posMax
    if not is_quarto(state.reading):
        if not state.reading.fragment and re.fullmatch(r"[-+]?\w+[-+]?", found[tag]):
            advice = f"Write <{tag}>{found[tag]}</{tag}>, or \\{found[0][0]} for the mark itself."
            state.reading.warn(state.line, f"`{found[0]}` shows as it is typed", advice)
        return False
    state.push("html_inline", "", 0).content = f"<{tag}>"
    state.pos, state.posMax = found.span(tag)
    state.md.inline.tokenize(state)
    state.push("html_inline", "", 0).content = f"</{tag}>"
    state.pos, state.posMax = found.end(), maximum
    return True


def break_before_items(tokens: list[Token]) -> None:
    """Lines that start with `a.` and `b.`, or `(i)` and `(ii)`, must not run together."""
    starts = [0, *(at + 1 for at, token in enumerate(tokens[:-1]) if token.type == "softbreak")]
    items = [
        (at, found[1].lower())
        for at in starts
        if tokens[at].type == "text" and (found := _ITEM.match(tokens[at].content))
    ]
    for (first, mark), (second, following) in pairwise(items):
        if _follows(mark, following):
            for at in filter(None, (first, second)):
                tokens[at - 1].type = "hardbreak"


def _follows(mark: str, following: str) -> bool:
    is_next = len(mark) == len(following) == 1 and ord(following) == ord(mark) + 1
    return is_next or mark == following == "#" or (mark, following) in pairwise(_ROMAN)
