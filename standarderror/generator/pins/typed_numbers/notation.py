"""Numbers as a language writes them: 0,927 and 12.345,6 in German, 12 345,6 in French."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from standarderror.generator.outputs.text.numbers import Number, numbers_in

# Arabic and full-width signs.
_SIGNS = str.maketrans("\u066b\u066c\u066a\uff0e", ".,%.")
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")
_SPACES = " \u00a0\u2009\u202f"


def readings_in(text: str, language: str) -> Iterator[tuple[Number, ...]]:
    """Each number in the language's own reading, and also in Python's where that differs.

    Authors copy numbers from output, so a point is a decimal point in every language.
    """
    plain = _OTHER_DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0])), text.translate(_SIGNS))
    pattern = _own_numbers(language) if re.search("[0-9]", plain) else None
    own = pattern.sub(_as_python, plain) if pattern else plain
    for number in numbers_in(own):
        typed = plain[number.start : number.end]
        could_be_python = own != plain and re.fullmatch(r"\D?[0-9]+\.[0-9]{3}", typed)
        others = [replace(number, value=next(numbers_in(typed)).value)] if could_be_python else []
        yield tuple(replace(n, text=text[n.start : n.end]) for n in (number, *others))


def _as_python(found: re.Match[str]) -> str:
    """Padded with zeros to the same length, so that positions in the text still hold."""
    fraction = f".{found['fraction']}" if found["fraction"] else ""
    return (re.sub("[^0-9]", "", found["whole"]) + fraction).zfill(len(found[0]))


@cache
def _own_numbers(language: str) -> re.Pattern[str] | None:
    """None for a language that writes numbers as English does."""
    if language.lower() in ("en", "en-us", "en-gb"):
        return None
    point, group = _symbols(language)
    if (point, group) == (".", ","):
        return None
    # People type a plain space or apostrophe for the typographic one.
    groups = next((alike for alike in (_SPACES, "'\u2019") if group in alike), group + _SPACES[1:])
    return re.compile(
        rf"""(?<![0-9.]) (?<![0-9],)
        (?P<whole> [1-9][0-9]{{0,2}} (?: (?:[{groups}]|\\,) [0-9]{{3}} (?![0-9]) )+ | [0-9]++ )
        (?: (?: [{point}] | \{{[{point}]\}} ) (?P<fraction> [0-9]++ ) )? (?![,.][0-9])""",
        re.VERBOSE,
    )


def _symbols(language: str) -> tuple[str, str]:
    """The decimal and the grouping sign. An unknown region takes its language's."""
    from babel import UnknownLocaleError, numbers

    for tag in (language, language.partition("-")[0]):
        try:
            name = tag.replace("-", "_")
            return numbers.get_decimal_symbol(name), numbers.get_group_symbol(name)
        except (UnknownLocaleError, ValueError):
            continue
    return ".", ","
