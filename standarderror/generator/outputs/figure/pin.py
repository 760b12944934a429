"""A figure's pin: one table a panel, one line for each piece of text, run of numbers and look."""

import re
from collections.abc import Mapping
from typing import Any

from standarderror.generator.outputs.figure.looks import read_looks, spell_looks
from standarderror.generator.outputs.figure.plot import Panel, Plot, Style
from standarderror.generator.outputs.figure.report import report
from standarderror.generator.outputs.figure.spelling import from_text, to_text
from standarderror.generator.outputs.figure.tolerance import ranges

# A key's punctuation tells its kind: "line 1: y" holds numbers, and "line 1, colour" a look.
_NUMBERS, _LOOK = ": ", ", "
_SAME = "same as "
_DATES = " since 1970"
# Marks a pin of today's reading. Pins of format 1 do not have it.
_MARKER, _VERSION = "reading", "2"
_READING = re.compile(rf"{_VERSION}, style (#\w+), cycle of ([1-9]\d{{0,3}})")


def to_pin(plot: Plot) -> dict[str, Any]:
    pin: dict[str, Any] = {}
    if plot.style:
        pin[_MARKER] = f"{_VERSION}, style {plot.style.digest}, cycle of {plot.style.cycle}"
    first: dict[str, str] = {}
    for name, panel in plot.panels.items():
        pin[name] = lines = dict(panel.words)
        lines |= {axis + _DATES: unit for axis, unit in panel.dates.items()}
        scales = ranges(panel.numbers)
        for key, numbers in panel.numbers.items():
            text, place = to_text(numbers, scales[key]), _NUMBERS.join(key)
            # Series often share their x, and panels their data.
            origin = first.setdefault(text, f"{name}{_NUMBERS}{place}")
            repeated = origin != f"{name}{_NUMBERS}{place}" and len(text) > 100
            lines[place] = _SAME + origin if repeated else text
        lines |= {_LOOK.join(key): spell_looks(looks) for key, looks in panel.looks.items()}
    return pin


def from_pin(data: Mapping[str, Any]) -> Plot:
    """Raises ValueError when the pin is damaged."""
    tables = {name: lines for name, lines in data.items() if name != _MARKER}
    for name, lines in tables.items():
        if not isinstance(lines, Mapping) or not all(isinstance(v, str) for v in lines.values()):
            raise ValueError(f"{name} is not a table of text")
    style = None
    if _MARKER in data:
        if not (found := _READING.fullmatch(str(data[_MARKER]))):
            raise ValueError(f"this version does not know the reading {data[_MARKER]!r}")
        style = Style(found[1], int(found[2]))
    return Plot({name: _panel(lines, tables) for name, lines in tables.items()}, style=style)


def _panel(lines: Mapping[str, str], tables: Mapping[str, Mapping[str, str]]) -> Panel:
    def resolve(text: str) -> str:
        if not text.startswith(_SAME):
            return text
        panel, _, place = text.removeprefix(_SAME).partition(_NUMBERS)
        return tables.get(panel, {}).get(place, text)

    words, numbers, looks, dates = {}, {}, {}, {}
    for place, text in lines.items():
        if _NUMBERS in place:
            series, _, channel = place.partition(_NUMBERS)
            numbers[series, channel] = from_text(resolve(text))
        elif _LOOK in place:
            series, _, look = place.partition(_LOOK)
            looks[series, look] = read_looks(text)
        elif place.endswith(_DATES):
            dates[place.removesuffix(_DATES)] = text
        else:
            words[place] = text
    return Panel(words, numbers, looks, dates)


def differences(old: Plot, new: Plot) -> tuple[str, ...]:
    """One line for each piece of text, series and look that differs."""
    if old.is_format_1:
        new = new.as_format_1 or new
    # Round both as a pin would, so that numbers which did not move compare equal.
    return report(from_pin(to_pin(old)), from_pin(to_pin(new)))
