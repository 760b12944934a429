"""Digests of the words around each result, by which it is still found after a rename."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from standarderror.generator.files import digest_of
from standarderror.generator.model.lecture import Block, Lecture, Passage
from standarderror.generator.pins.sentences import SENTENCE_END

_VALUE = "\0"
# Some text, the heading above it, and the steps that stand in the text or follow it.
Group = tuple[str, str, list[int]]


def surroundings(lecture: Lecture) -> dict[int, str]:
    """By step: a value's sentence or a block's lead-in, and its position among those sharing it."""
    passages, headings = lecture.passages, list(_headings(lecture.passages))
    return {
        step: digest_of(name, position, len(steps))[:6]
        for groups in (_sentences(passages, headings), list(_lead_ins(lecture, headings)))
        for name, (_, _, steps) in zip(_names(groups), groups, strict=True)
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


def _headings(passages: Sequence[Passage]) -> Iterator[str]:
    """The heading that each passage stands under."""
    heading = ""
    for passage in passages:
        heading = _text(passage) if passage.place == "heading" else heading
        yield heading


def _names(groups: Sequence[Group]) -> list[str]:
    """Each group's words. Groups that share them take their numbers and signs, then their heading.

    Only these tell "At depth 1" from "At depth 5". Other typed numbers are retyped as results move.
    """
    choices = [
        (_words(text), " ".join(text.split()), " ".join(f"{heading} {text}".split()))
        for text, heading, _ in groups
    ]
    uses = Counter(name for names in choices for name in set(names))
    return [next((name for name in names if uses[name] == 1), names[-1]) for names in choices]


def _sentences(passages: Sequence[Passage], headings: Sequence[str]) -> list[Group]:
    groups: list[Group] = [("", "", [])]
    for passage, heading in zip(passages, headings, strict=True):
        steps = (piece.step for piece in passage.pieces if piece.step is not None)
        for sentence in SENTENCE_END.split(_text(passage)):
            # A value with no words, as in a table's cell, goes with those before it.
            if _words(sentence):
                groups.append((sentence, heading, []))
            groups[-1][2].extend(next(steps) for _ in range(sentence.count(_VALUE)))
    return [group for group in groups if group[2]]


def _lead_ins(lecture: Lecture, headings: Sequence[str]) -> Iterator[Group]:
    above, blocks = lead_ins(lecture), defaultdict(list)
    for step, block in enumerate(lecture.steps):
        if isinstance(block, Block):
            blocks[above.get(step)].append(step)
    for at, steps in blocks.items():
        yield ("", "", steps) if at is None else (_text(lecture.passages[at]), headings[at], steps)


def _text(passage: Passage) -> str:
    return "".join(
        piece.text.replace(_VALUE, "") if piece.step is None else _VALUE for piece in passage.pieces
    )


def _words(text: str) -> str:
    """Without numbers, unless it has nothing else."""
    return " ".join(re.findall(r"[^\W\d_]+", text) or re.findall(r"\d+", text))
