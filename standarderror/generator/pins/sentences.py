"""The sentence around an inline value or a typed number, cut to fit a terminal."""

import re
from collections.abc import Mapping

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import Lecture, Passage, Piece
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.text.diff import shortened

BEFORE, AFTER, LONGEST_MARK = 48, 40, 40
SENTENCE_END = re.compile(r"[.!?][\"'\u2019\u201d)]?\s+(?![a-z])|[\u3002\uff01\uff1f]")


class Filled(Frozen):
    """A passage with its values filled in, and where each piece starts and ends in it."""

    passage: Passage
    text: str
    spans: tuple[tuple[Piece, int, int], ...]

    def quote(self, start: int, end: int, note: str = "") -> Detail:
        *earlier, before = SENTENCE_END.split(self.text[max(start - BEFORE, 0) : start])
        if start > BEFORE and not earlier:
            before = "..." + (before.partition(" ")[2] or before)
        after = self.text[end : end + AFTER]
        if stop := SENTENCE_END.search(after):
            after = after[: stop.end()]
        elif end + AFTER < len(self.text):
            after = (after.rpartition(" ")[0] or after) + "..."
        before, marked = before.lstrip(), shortened(self.text[start:end], LONGEST_MARK)
        marks = ((len(before), len(before) + len(marked)),)
        return Detail(before + marked + after.rstrip(), marks=marks, note=note)

    def ending(self) -> Detail:
        """Its last sentence, or as much of that as fits."""
        last = SENTENCE_END.split(self.text.strip())[-1]
        return Detail(last if len(last) <= 2 * BEFORE else "..." + last[-2 * BEFORE :])


def fill(lecture: Lecture, values: Mapping[int | None, str]) -> list[Filled]:
    filled = []
    for passage in lecture.passages:
        parts, spans, start = [], [], 0
        for piece in passage.pieces:
            text = values.get(piece.step, "...") if piece.kind == "value" else piece.text
            parts.append(text.replace("\n", " "))
            spans.append((piece, start, start + len(text)))
            start += len(text)
        filled.append(Filled(passage, "".join(parts), tuple(spans)))
    return filled
