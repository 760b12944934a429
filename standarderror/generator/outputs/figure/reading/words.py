"""Reads the text that an author put on a figure, and leaves out what matplotlib chose."""

import contextlib
import functools
import re
from collections.abc import Callable, Iterable
from typing import Any

from matplotlib import category, ticker

from standarderror.generator.outputs.figure.reading.sketch import digest

_LONGEST = 300
_NEGATIVE_ZERO = re.compile(r"(?<![\w.])[-\u2212](?=0(?:\.0+)?(?!\.?\d))")
_FORMATS = (ticker.FuncFormatter, ticker.StrMethodFormatter, ticker.FormatStrFormatter)


def path_cleaner(clean: Callable[[str], str] | None) -> Callable[[str], str]:
    """`clean` for the lines that may hold a path. It would drop blank lines that space a title."""
    if clean is None:
        return str

    @functools.cache
    def clean_lines(text: str) -> str:
        lines = text.split("\n")
        return "\n".join(clean(line) if "/" in line or ":\\" in line else line for line in lines)

    return clean_lines


def brief(text: str) -> str:
    """Without the sign of a rounded zero, which noise decides. A long text ends in a digest."""
    text = _NEGATIVE_ZERO.sub("", text)
    if len(text) <= _LONGEST:
        return text
    return f"{text[: _LONGEST // 2]}… {digest(text.encode(errors='backslashreplace'))}"


def _shown(texts: Iterable[Any]) -> str:
    return " | ".join(text.get_text() for text in texts if text.get_visible() and text.get_text())


def table_words(table: Any) -> str:
    cells = sorted(table.get_celld().items())
    return " | ".join(
        f"{row},{column} {cell.get_text().get_text()}" for (row, column), cell in cells
    )


def axis_words(name: str, axis: Any) -> dict[str, str]:
    scale = axis.get_scale()
    if scale == "symlog":
        scale += f", linear within {axis.get_transform().linthresh:.3g}"
    words = {
        f"{name} scale": "" if scale == "linear" else scale,
        f"{name} direction": "reversed" if axis.get_inverted() else "",
    }
    shown = is_shown(axis)
    return words | {
        f"{name} label": _shown([axis.label]) if shown else "",
        f"{name} ticks": _tick_words(axis) if shown else "",
    }


def is_shown(axis: Any) -> bool:
    return bool(axis.get_visible() and (axis.axes.axison or axis.axes.name == "3d"))


def legend_words(legend: Any) -> str:
    title = legend.get_title().get_text()
    return " | ".join([f"{title}:"] * bool(title) + [t.get_text() for t in legend.get_texts()])


def colour_bar_words(bar: Any) -> dict[str, str]:
    """The same whether it stands or lies."""
    words = {
        "label": _shown([bar.xaxis.label, bar.yaxis.label, *bar.texts]),
        "title": "".join(map(bar.get_title, ("left", "center", "right"))),
        "ticks": _tick_words(bar.xaxis) + _tick_words(bar.yaxis),
    }
    return {name: text for name, text in words.items() if text}


def labelled_ticks(axis: Any) -> list[float]:
    """The places of the ticks whose labels the author chose."""
    return [place for level in (axis.major, axis.minor) for place in _chosen(level)]


def _chosen(level: Any) -> list[float]:
    fixed = isinstance(level.locator, ticker.FixedLocator | category.StrCategoryLocator)
    kinds = (*_FORMATS, ticker.FixedFormatter, category.StrCategoryFormatter)
    return list(level.locator()) if fixed and isinstance(level.formatter, kinds) else []


def _tick_words(axis: Any) -> str:
    labels = [str(label) for level in (axis.major, axis.minor) for label in _labels(level)]
    return " | ".join(labels) if any(labels) else ""


def _labels(level: Any) -> Iterable[str]:
    formatter = level.formatter
    if places := _chosen(level):
        return list(formatter.format_ticks(places))
    if isinstance(formatter, ticker.FixedFormatter):
        return formatter.seq
    if isinstance(formatter, ticker.PercentFormatter):
        return [f"per cent of {formatter.xmax:.3g}"]
    # The author's format for automatic ticks is known by what it makes of two numbers.
    samples = []
    for number in (1.0, 1e6) if isinstance(formatter, _FORMATS) else ():
        with contextlib.suppress(Exception):
            samples.append(f"{number:.0f} as {formatter(number, 0)}")
    return samples
