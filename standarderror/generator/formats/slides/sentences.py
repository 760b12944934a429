"""The sentences of a paragraph."""

import re
from dataclasses import replace

from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Inlines, Words

_STOP = r"[.!?\u3002\uff01\uff1f][\"'\u201d\u2019)]*"
_ENDS = re.compile(rf"{_STOP}$")
_BETWEEN = re.compile(r"(?<=[.!?\u201d)])(?= )|(?<=[\u3002\uff01\uff1f])")
# An initial, "e.g." and their like.
_ABBREVIATION = re.compile(
    r"(?:^|[ (])(?:[A-Z]|(?:\w\.)+\w|Dr|Prof|Mrs?|Ms|Fig|Eq|cf|vs|al|pp?)\.$"
)


def sentences(content: Inlines) -> list[Inlines]:
    """Emphasis, a link or a claim is never cut in two."""
    found: list[Inlines] = [()]
    before = ""
    for piece in (piece for node in content for piece in _pieces(node)):
        text = plain_text((piece,))
        is_gap = isinstance(piece, nodes.Break) or (isinstance(piece, Words) and not text)
        follows_gap = isinstance(piece, Words) and piece.text.startswith(" ")
        follows_gap |= (bool(found[-1]) and _is_space(found[-1][-1])) or not before[-1:].isascii()
        has_ended = _ENDS.search(before) and not _ABBREVIATION.search(before)
        if text and not is_gap and has_ended and follows_gap and not text[0].islower():
            found.append(())
        found[-1] += (piece,)
        before = text or before
    return found if content else []


def joined(parts: list[Inlines]) -> Inlines:
    return tuple(node for part in parts for node in part)


def is_unfinished(sentence: Inlines) -> bool:
    """Whether it runs on into a formula or a list."""
    return not _ENDS.search(plain_text(sentence))


def _pieces(node: nodes.InlineNode) -> Inlines:
    if not isinstance(node, Words):
        return (node,)
    return tuple(replace(node, text=text) for text in _BETWEEN.split(node.text) if text)


def _is_space(node: nodes.InlineNode) -> bool:
    return isinstance(node, nodes.Break) or (isinstance(node, Words) and node.text.endswith(" "))
