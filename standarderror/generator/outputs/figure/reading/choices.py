"""Decides which looks of a figure the code chose, and so are pinned.

A colour counts unless it is what the mark would have anyway. Any other look counts only where
marks of one kind differ in it: sizes within their panel, and the rest anywhere in the figure.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.outputs.figure.plot import Key
from standarderror.generator.outputs.figure.reading import words
from standarderror.generator.outputs.figure.reading.artists import Contents
from standarderror.generator.outputs.figure.reading.internals import colour_bar_in, origin_of
from standarderror.generator.outputs.figure.reading.looks import (
    UNSET,
    Values,
    colours,
    looks_of,
    varies,
)
from standarderror.generator.outputs.figure.reading.palette import STYLES_MAP, Palette
from standarderror.generator.outputs.figure.reading.series import Series, floats

# Text in more sizes than this shows a quantity by them, as a word cloud does.
_MOST_FONT_SIZES = 3


class _Marks(Frozen):
    """Marks that are pinned under one `name`. Their looks are set against those of their `kind`."""

    name: str
    kind: str
    looks: Mapping[str, Values]


def chosen_looks(
    contents: Mapping[str, Contents],
    groups: Mapping[str, Mapping[str, list[Series]]],
    palette: Palette,
) -> dict[str, dict[Key, Values]]:
    """By panel, the values of each look that counts."""
    listed: list[tuple[str, Key, tuple[str, str, str], Values]] = []
    rivals = defaultdict(list)
    for panel, found in contents.items():
        for marks in (
            *_plotted(groups[panel]),
            *_written(found, palette),
            *_grounds(found, palette),
        ):
            for look, values in marks.looks.items():
                is_local = values.dtype.kind != "U"
                among = (panel if is_local else "", marks.kind, look)
                rivals[among].append(values)
                listed.append((panel, (marks.name, look), among, values))
    fills = [np.unique(values) for _, key, _, values in listed if key[1] == "colour"]
    palette.add_hues({colour for each in fills for colour in each.tolist()})
    counts = {key: _counts(*key[1:], np.concatenate(all_), palette) for key, all_ in rivals.items()}
    parts: defaultdict[tuple[str, Key], list[Values]] = defaultdict(list)
    for panel, key, among, values in listed:
        if counts[among]:
            parts[panel, key].append(values if varies(values) else values[:1])
    chosen: dict[str, dict[Key, Values]] = {panel: {} for panel in contents}
    for (panel, key), each in parts.items():
        chosen[panel][key] = np.concatenate(each)
    return chosen


def _counts(kind: str, look: str, values: Values, palette: Palette) -> bool:
    if look == "colour map":
        return True
    if not look.endswith("colour"):
        return varies(values)
    if varies(values):
        return True
    if look == "edge colour":
        return values[0] not in palette.edges
    return values[0] not in (palette.box_fills if kind == "box" else {UNSET})


def _plotted(groups: Mapping[str, list[Series]]) -> Iterator[_Marks]:
    for name, group in groups.items():
        for series in group:
            looks, call = dict(series.looks), origin_of(series.artists[0]).call
            for look, values in series.looks.items():
                # Sizes that differ within a series are among its numbers.
                if values.dtype.kind == "f" and varies(values):
                    del looks[look]
            if call == "histogram":  # seaborn thins the edges of narrow bars
                looks.pop("thickness", None)
            if call == "density" and "colour map" in looks:
                looks["colour map"] = np.char.add(STYLES_MAP, looks["colour map"])
            if series.kind == "box" and "hatch" not in looks:  # an outline, with no fill
                looks = {"colour": np.array([UNSET]), "edge colour": looks["colour"]}
            elif call in ("box", "violin") and series.kind not in ("box", "band"):
                looks = {look: values for look, values in looks.items() if "colour" in look}
            # A dashed `axhline` or a thick error bar does not set the lines of data apart.
            is_rule = {"across", "up"} & series.channels.keys()
            kind = "rule" if is_rule else call if call == "error bar" else series.kind
            yield _Marks(name, kind, looks)


def _written(found: Contents, palette: Palette) -> Iterator[_Marks]:
    texts = {
        **found.written,
        "legend text": [t for each in found.legends for t in each.get_texts()],
        "legend title": [t for each in found.legends if (t := each.get_title()).get_text()],
    }
    if bar := colour_bar_in(found.owner):
        texts["colour label"] = [bar.long_axis.label] if bar.long_axis.label.get_text() else []
        texts["colour tick labels"] = _tick_labels(bar.long_axis)
    for name, axis in found.axes.items():
        if words.is_shown(axis):
            texts[f"{name} label"] = [axis.label] if axis.label.get_text() else []
            texts[f"{name} tick labels"] = _tick_labels(axis)
    for name, these in texts.items():
        looks = looks_of(these)
        if "colour" in looks:
            looks["colour"] = _unset(looks["colour"], palette.inks)
        sizes = floats([text.get_fontsize() for text in these] if name == "text" else [])
        if len(np.unique(sizes.round())) > _MOST_FONT_SIZES:
            looks["font size"] = sizes
        # A figure's own title may be bold though those of its panels are not.
        yield _Marks(name, name if found.axes else f"figure's {name}", looks)
    for legend in found.legends:
        looks = looks_of([handle for handle in legend.legend_handles if handle is not None])
        keys = {look: values for look, values in looks.items() if values.dtype.kind != "f"}
        keys.pop("colour map", None)
        yield _Marks("legend keys", f"legend {id(legend)}", keys)


def _tick_labels(axis: Any) -> list[Any]:
    """The ticks in use. An axis keeps spare ones from before its ticks were set."""
    ticks = axis.majorTicks[: len(axis.get_majorticklocs())]
    labels = (label for tick in ticks for label in (tick.label1, tick.label2))
    return [label for label in labels if label.get_visible()]


def _grounds(found: Contents, palette: Palette) -> Iterator[_Marks]:
    owner = found.owner
    frame = [spine for spine in getattr(owner, "spines", {}).values() if spine.get_visible()]
    for name, given, usual in (
        ("background", [owner.get_facecolor()], palette.grounds),
        ("frame", [spine.get_edgecolor() for spine in frame], palette.inks),
        ("table cells", [cell.get_facecolor() for cell in found.cells], palette.grounds),
    ):
        if given:
            yield _Marks(name, name, {"colour": _unset(colours(given), usual)})


def _unset(values: Values, usual: set[int]) -> Values:
    return np.where(np.isin(values, list(usual)), UNSET, values)
