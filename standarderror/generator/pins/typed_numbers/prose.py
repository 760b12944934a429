"""Finds the quantities that an author typed, read as the course's language writes them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from standarderror.generator.files import digest_of
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import Piece
from standarderror.generator.outputs.text.numbers import Number
from standarderror.generator.pins.sentences import Filled
from standarderror.generator.pins.typed_numbers.notation import readings_in

# What stands before or after a number that is a name, not a quantity.
NAMED = re.compile(
    r"""(?: \b(?: sections? | chapters? | figures? | figs?\. | tables? | equations? | eqs?\.
                | episodes? | lectures? | exercises? | theorem | lemma | definition | algorithm
                | appendix | pages? | pp?\. | cc[- ]by(?:-[a-z]{2}){0,2}
                | versions? | python | numpy | scipy | pandas | matplotlib | scikit-learn
              ) \s \(? (?: [0-9.]+ (?: \s(?:and|or|to)\s | [-\u2013] ) )?
          | [§\#]\s? | (?:arxiv|doi):\s? | (?:://|www\.)\S* | [a-z]- )$""",
    re.VERBOSE | re.IGNORECASE,
)
NAME_CONTINUES = re.compile(r"\.[0-9]|(?<=10\.[0-9]{4})/|(?<=10\.[0-9]{5})/")
HEADING_NUMBER = re.compile(r"[1-9][0-9]?(?:\.[0-9]{1,2})?|0\.[0-9]")


class NumberInProse(Frozen):
    """A number in a passage. It has two `readings` where, as German 12.345, it could be either."""

    readings: tuple[Number, ...]
    piece: Piece
    filled: Filled

    @property
    def digest(self) -> str:
        """Of the number and the words before it, since the same digits may be typed elsewhere."""
        number = self.readings[0]
        before = self.filled.text[max(number.start - 100, 0) : number.start]
        return digest_of(re.findall(r"[^\W\d_]+", before)[-3:], number.text)[:6]


def typed_numbers(passages: Sequence[Filled], language: str) -> Iterator[NumberInProse]:
    for filled in passages:
        for piece, start, _ in filled.spans:
            if piece.kind not in ("text", "math", "code"):
                continue
            for found in readings_in(piece.text, language):
                # Code counts only where the number is all of it.
                if piece.kind == "code" and found[0].text != piece.text.rstrip("%"):
                    break
                readings = [replace(n, start=start + n.start, end=start + n.end) for n in found]
                if not _is_name(readings[0], piece, filled):
                    yield NumberInProse(tuple(readings), piece, filled)


def _is_name(number: Number, piece: Piece, filled: Filled) -> bool:
    text = filled.text
    if number.percent:
        return False
    if filled.passage.place == "heading" and number.start == 0:
        return HEADING_NUMBER.fullmatch(number.text) is not None
    # In a formula, the 1.5 of 1.5x is given, while the 0.54 of 0.54x looks fitted.
    is_short = number.last_place >= Decimal("0.1")
    if piece.kind == "math" and is_short and text[number.end : number.end + 1].isalpha():
        return True
    before = text[max(number.start - 100, 0) : number.start]
    return bool(NAMED.search(before) or NAME_CONTINUES.match(text, number.end))
