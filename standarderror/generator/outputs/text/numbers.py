"""Numbers as they are spelt in output and prose."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from standarderror.generator.model.frozen import Frozen

# Every repetition is bounded, so that no text is slow to scan or overflows a Decimal. The scripts
# from U+2E80 to U+D7FF, such as Chinese, put no space between a word and a number.
NUMBER = re.compile(
    r"""
    (?P<sign> (?<![^\W\u2e80-\ud7ff]) (?<![)\]%]) [-+\u2212]  # after a word or number, a hyphen,
            | [-+] (?=[0-9.]{1,30}j) )?       # but for the imaginary part of 1.0-0.0j
    (?<![^\W\u2e80-\ud7ff]) (?<!\.)           # not the 64 of float64, nor the 3 of 1.2.3
    (?P<digits>
        (?: [1-9][0-9]{0,2} (?: (?:[,_\u2009\u202f]|\{,\}|\\,) [0-9]{3} ){1,100} | [0-9]{1,400} )
        (?: \.[0-9]{1,400} | \.(?=[eE][-+][0-9]) )?
      | \.[0-9]{1,400} )
    (?: [eE] (?P<exponent> [-+]?[0-9]{1,3} )
      | \s? (?:\\times|\\cdot|[\xd7\xb7]) \s? 10
        (?P<power> \^[0-9] | \^\{[-+]?[0-9]{1,3}\} | ⁻?[⁰¹²³⁴-⁹]{1,3} ) )?
    (?![0-9])
    """,
    re.VERBOSE,
)
PERCENT = re.compile(
    r"(?:\s|\\,)?\\?[%\uff05\u066a]|\s(?i:per\s?cento?|pro[cz]ent|pour\scent|por\sci?ento)\b"
)


class Number(Frozen):
    """A number found in a text.

    `value` keeps the precision of `text`, and is not scaled by a percent sign after it.
    """

    text: str
    start: int
    end: int
    value: Decimal
    percent: bool

    @property
    def last_place(self) -> Decimal:
        """What one unit of the last digit is worth."""
        return Decimal(1).scaleb(int(self.value.as_tuple().exponent))


def numbers_in(text: str) -> Iterator[Number]:
    for found in NUMBER.finditer(text):
        power = unicodedata.normalize("NFKC", found["exponent"] or found["power"] or "0")
        spelt = f"{found['sign'] or ''}{found['digits']}e{power}".replace("\u2212", "-")
        value = Decimal(re.sub(r"[^-.0-9e]", "", spelt))
        percent = PERCENT.match(text, found.end()) is not None
        yield Number(found[0], found.start(), found.end(), value, percent)


def wording(text: str) -> tuple[str, ...]:
    """The text with a mark in place of each number, and without its spacing."""
    # numpy writes 1.0 as "1.", so that dot belongs to the number.
    return tuple(re.sub(r"\0\.?", " \0 ", NUMBER.sub("\0", text)).split())


def moved_numbers(old: str, new: str) -> list[tuple[Number, Number]] | None:
    """The numbers that are spelt differently, or None if the words around them differ."""
    before, after = list(numbers_in(old)), list(numbers_in(new))
    if len(before) != len(after) or wording(old) != wording(new):
        return None
    return [pair for pair in zip(before, after, strict=True) if pair[0].text != pair[1].text]


def difference(old: Number, new: Number) -> str:
    change = new.value - old.value
    return f"{change:+f}" if -7 <= change.adjusted() < 12 else f"{change:+.2g}"
