"""Digests of the words around each result, by which it is still found after a rename."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from standarderror.generator.files import digest_of
from standarderror.generator.model.lecture import Block, Lecture, Passage
from standarderror.generator.pins.sentences import SENTENCE_END

_VALUE = "\0"
# Some words, and the steps that stand in them or follow them.
Group = tuple[str, list[int]]


def surroundings(lecture: Lecture) -> dict[int, str]:
    """By step: a value's sentence or a block's lead-in, and its position among those sharing it."""
    return {
        step: digest_of(words, position, len(steps))[:6]
        for words, steps in (*_sentences(lecture.passages), *_lead_ins(lecture))
        for position, step in enumerate(steps)
    }


def lead_ins(lecture: Lecture) -> dict[int, int]:
    """For each block below some prose, the index of the last paragraph or heading above it."""
    above = sorted(
        (passage.pieces[0].line, index)
        for index, passage in enumerate(lecture.passages)
        if passage.place in ("paragraph", "heading")
    )
    return {
        step: above[count - 1][1]
        for step, block in enumerate(lecture.steps)
        if isinstance(block, Block) and (count := bisect_left(above, (block.line, 0)))
    }


def _sentences(passages: Iterable[Passage]) -> list[Group]:
    groups: list[Group] = [("", [])]
    for passage in passages:
        steps = (piece.step for piece in passage.pieces if piece.step is not None)
        for sentence in SENTENCE_END.split(_text(passage)):
            # A value with no words, as in a table's cell, goes with those before it.
            if words := _words(sentence):
                groups.append((words, []))
            groups[-1][1].extend(next(steps) for _ in range(sentence.count(_VALUE)))
    return groups


def _lead_ins(lecture: Lecture) -> Iterator[Group]:
    above, blocks = lead_ins(lecture), defaultdict(list)
    for step, block in enumerate(lecture.steps):
        if isinstance(block, Block):
            blocks[above.get(step)].append(step)
    for index, steps in blocks.items():
        yield "" if index is None else _words(_text(lecture.passages[index])), steps


def _text(passage: Passage) -> str:
    return "".join(
        piece.text.replace(_VALUE, "") if piece.step is None else _VALUE for piece in passage.pieces
    )


def _words(text: str) -> str:
    """Without typed numbers, which are retyped as results move, unless it has nothing else."""
    return " ".join(re.findall(r"[^\W\d_]+", text) or re.findall(r"\d+", text))
