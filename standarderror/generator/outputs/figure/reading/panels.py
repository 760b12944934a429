"""Reads a whole figure into a Plot, panel by panel."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist

from standarderror.generator.outputs.figure.plot import LIMITS, Panel, Plot, axis_of
from standarderror.generator.outputs.figure.reading import words
from standarderror.generator.outputs.figure.reading.artists import Contents, read_artists
from standarderror.generator.outputs.figure.reading.budget import FullPanel, fits, within_budget
from standarderror.generator.outputs.figure.reading.colours import Palette, legend_words
from standarderror.generator.outputs.figure.reading.series import LOG_COLOUR, Series, floats
from standarderror.generator.outputs.figure.reading.sketch import Floats, summarise


@np.errstate(all="ignore")
def read_plot(figure: Any) -> Plot:
    owners = _numbered(list(_owners(figure)))
    contents = {
        name: Contents() if hasattr(owner, "_colorbar") else read_artists(owner)
        for name, owner in owners.items()
    }
    legends = [legend for found in contents.values() for legend in found.legends]
    listed = {text.get_text() for legend in legends for text in legend.get_texts()}
    series = [each for found in contents.values() for each in found.series]
    pooled = not fits(values for each in series for values in each.channels.values())
    panels = {name: _panel(owners[name], found, listed, pooled) for name, found in contents.items()}
    panels = {name: panel for name, panel in panels.items() if panel.words or panel.numbers}
    return Plot(
        {name: _summary(panel) for name, panel in within_budget(panels).items()},
        tuple(sorted({kind for found in contents.values() for kind in found.unreadable})),
    )


def _summary(panel: FullPanel) -> Panel:
    return Panel(
        {name: words.brief(text) for name, text in panel.words.items()},
        {k: summarise(v, log=axis_of(k[1]) in panel.log) for k, v in panel.numbers.items()},
    )


def _owners(figure: Any) -> Iterator[tuple[str, Any]]:
    def with_insets(axes: Any) -> Iterator[tuple[str, Any]]:
        if axes.get_visible():
            yield "colour bar" if hasattr(axes, "_colorbar") else "panel", axes
            for inset in (*axes.child_axes, *getattr(axes, "parasites", ())):
                yield from with_insets(inset)

    def with_subfigures(whole: Any) -> Iterator[tuple[str, Any]]:
        yield "figure", whole
        for part in whole.subfigs:
            yield from with_subfigures(part)

    yield from with_subfigures(figure)
    for axes in figure.axes:
        yield from with_insets(axes)


def _numbered(things: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: Counter[str] = Counter()
    found = {}
    for kind, thing in things:
        seen[kind] += 1
        found[f"{kind} {seen[kind]}"] = thing
    return found


def _panel(owner: Any, contents: Contents, listed: set[str], pooled: bool) -> FullPanel:
    """`listed` holds the entries of every legend; `pooled` pins the series of a kind as one."""
    axes = {name: getattr(owner, f"{name}axis") for name in "xyz" if hasattr(owner, f"{name}axis")}
    if hasattr(owner, "_colorbar"):
        bar = owner._colorbar
        # The limits of a bar that stands for an artist are pinned with that artist.
        alone = {} if isinstance(bar.mappable, Artist) else {"colour": floats((bar.vmin, bar.vmax))}
        return FullPanel(words.colour_bar_words(owner), {("scale", k): v for k, v in alone.items()})
    said = {name: " | ".join(texts) for name, texts in contents.texts.items()}
    for name, axis in axes.items():
        said |= words.axis_words(name, axis)
    if getattr(owner, "name", "rectilinear") != "rectilinear":
        said["projection"] = owner.name

    series = _numbered([(each.kind, each) for each in contents.series])
    said["legend"] = " | ".join(legend_words(legend, series) for legend in contents.legends)
    groups = defaultdict(list)
    for name, each in series.items():
        groups[f"{each.kind} (all)" if pooled else name].append(each)
    said |= _series_words(groups, listed)

    limits = {name: ends for name, axis in axes.items() if len(ends := _limits(name, axis))}
    ticks = {n: words.labelled_ticks(axis) for n, axis in axes.items() if said.get(f"{n} ticks")}
    channels: dict[str, Any] = {name: _pool(group) for name, group in groups.items()}
    channels |= {"labels": _pool(contents.anchors), "ticks": ticks, LIMITS: limits}
    numbers = {
        (name, channel): _along(axis_of(channel), floats(values), axes, limits)
        for name, found in channels.items()
        for channel, values in found.items()
        if len(values)
    }
    log = frozenset(name for name in (*axes, LOG_COLOUR) if _scale(name, axes) == "log")
    return FullPanel({name: text for name, text in said.items() if text}, numbers, log)


def _series_words(groups: dict[str, list[Series]], listed: set[str]) -> dict[str, str]:
    said: defaultdict[str, list[str]] = defaultdict(list)
    palette = Palette()
    for name, group in groups.items():
        if len(group) > 1:
            lengths = groupby(max(map(len, each.channels.values())) for each in group)
            said[f"{name} lengths"] = [f"{len(list(run))} of {length}" for length, run in lengths]
        for each in group:
            for part, text in each.words.items():
                said[f"{name} {part}"].append(text)
            if each.label in listed:
                said[f"{name} label"].append(each.label)
        colours = np.concatenate([each.colours for each in group])
        if group[0].kind == "points" and len(colours):
            said[f"{name} colours"] = [palette.groups(colours)]
        elif group[0].kind == "bars":
            # A highlighted bar counts; the colour of a whole set does not.
            patterns = [Palette().groups(each.colours) for each in group]
            said[f"{name} colours"] = patterns if set(patterns) != {"all 1"} else []
    return {name: " | ".join(texts) for name, texts in said.items()}


def _pool(group: list[Series]) -> dict[str, Floats]:
    parts = defaultdict(list)
    for each in group:
        for channel, values in each.channels.items():
            parts[channel].append(values)
    return {channel: np.concatenate(values) for channel, values in parts.items()}


def _limits(name: str, axis: Any) -> Floats:
    """The limits, if the author set them and drawing leaves them so."""
    axes = axis.axes
    stretched = axes.get_adjustable() == "datalim" and axes.get_aspect() != "auto"
    automatic = stretched or not hasattr(axes, "plot") or getattr(axes, f"get_autoscale{name}_on")()
    return floats([] if automatic else getattr(axes, f"get_{name}lim")())


def _scale(name: str, axes: dict[str, Any]) -> str:
    if name in axes:
        return str(axes[name].get_scale())
    return "log" if name == LOG_COLOUR else "linear"


def _along(name: str, values: Floats, axes: dict[str, Any], limits: dict[str, Floats]) -> Floats:
    """Numbers as the reader sees them: by their distance along the axis."""
    scale = _scale(name, axes)

    def stretch(these: Floats) -> Floats:
        if scale == "log":
            return np.log10(these)
        return these if scale == "linear" else floats(axes[name].get_transform().transform(these))

    values = stretch(values)
    if name in limits:  # what lies far out of view, such as the pole of a tangent, is just far
        low, high = np.sort(stretch(limits[name]))
        far = 10 * (high - low)
        values = np.where(np.isfinite(values), values.clip(low - far, high + far), np.nan)
    return values
