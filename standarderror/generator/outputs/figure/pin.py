"""A figure's pin: one table a panel, one line for each piece of text and each run of numbers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from standarderror.generator.outputs.figure.plot import Panel, Plot
from standarderror.generator.outputs.figure.spelling import from_text, to_text
from standarderror.generator.outputs.figure.tolerance import just_holds_data, moved, ranges

# Joins a series to its channel in a key, and so tells numbers from words.
_OF = ": "
_SAME = "same as "


def to_pin(plot: Plot) -> dict[str, Any]:
    pin = {}
    first: dict[str, str] = {}
    for name, panel in plot.panels.items():
        pin[name] = lines = dict(panel.words)
        scales = ranges(panel.numbers)
        for key, numbers in panel.numbers.items():
            text, place = to_text(numbers, scales[key]), _OF.join(key)
            # Series often share their x, and panels their data.
            origin = first.setdefault(text, f"{name}{_OF}{place}")
            repeated = origin != f"{name}{_OF}{place}" and len(text) > 100
            lines[place] = _SAME + origin if repeated else text
    return pin


def from_pin(data: Mapping[str, Any]) -> Plot:
    """Raises ValueError when the pin is damaged."""
    for name, lines in data.items():
        if not isinstance(lines, Mapping) or not all(isinstance(v, str) for v in lines.values()):
            raise ValueError(f"{name} is not a table of text")

    def resolve(text: str) -> str:
        if not text.startswith(_SAME):
            return text
        panel, _, place = text.removeprefix(_SAME).partition(_OF)
        return str(data.get(panel, {}).get(place, text))

    panels = {}
    for name, lines in data.items():
        words, numbers = {}, {}
        for place, text in lines.items():
            series, is_numbers, channel = place.partition(_OF)
            if is_numbers:
                numbers[series, channel] = from_text(resolve(text))
            else:
                words[place] = text
        panels[name] = Panel(words, numbers)
    return Plot(panels)


def differences(old: Plot, new: Plot) -> tuple[str, ...]:
    """One line for each piece of text and each series that differs."""
    # Rounded alike, numbers that did not move are equal.
    before, after = from_pin(to_pin(old)).panels, from_pin(to_pin(new)).panels
    lines = []
    for name in {**before, **after}:
        was, now = before.get(name, Panel()), after.get(name, Panel())
        title = was.words.get("title")
        heading = f'{name} "{title}"' if title and title == now.words.get("title") else name
        lines += [f"{heading}, {line}" for line in (*_words(was, now), *_series(was, now))]
    return tuple(line.replace("\n", r"\n") for line in lines)


def _words(old: Panel, new: Panel) -> Iterator[str]:
    for name in {**old.words, **new.words}:
        was, now = old.words.get(name), new.words.get(name)
        if was is None:
            yield f'{name}: new, "{now}"'
        elif now is None:
            yield f'{name}: gone, was "{was}"'
        elif was != now:
            yield f'{name}: was "{was}", now "{now}"'


def _series(old: Panel, new: Panel) -> Iterator[str]:
    changes = defaultdict(list)
    for (series, channel), how in moved(old.numbers, new.numbers).items():
        changes[series].append(f"in {channel}, {how}")
    for these, those, how in (
        (old.numbers, new.numbers, "gone"),
        (new.numbers, old.numbers, "new"),
    ):
        for key in these:
            if key not in those and not just_holds_data(these, key):
                changes[key[0]].append(f"{key[1]} is {how}")
    had, has = ({series for series, _ in panel.numbers} for panel in (old, new))
    for series, parts in changes.items():
        label = old.words.get(f"{series} label")
        what = "new" if series not in had else "gone" if series not in has else "; ".join(parts)
        yield f'{series} "{label}": {what}' if label else f"{series}: {what}"
