"""Reads a whole figure into a Plot, panel by panel."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from standarderror.generator.outputs.figure.plot import Panel, Plot, axis_of
from standarderror.generator.outputs.figure.reading import assembly, format_1, words
from standarderror.generator.outputs.figure.reading.artists import Contents, read_artists
from standarderror.generator.outputs.figure.reading.axes import read_axes, with_all_ticks
from standarderror.generator.outputs.figure.reading.budget import FullPanel, within_budget
from standarderror.generator.outputs.figure.reading.choices import chosen_looks
from standarderror.generator.outputs.figure.reading.internals import colour_bar_in
from standarderror.generator.outputs.figure.reading.layout import without_layout
from standarderror.generator.outputs.figure.reading.palette import Palette
from standarderror.generator.outputs.figure.reading.pointers import with_pointers
from standarderror.generator.outputs.figure.reading.sketch import Summaries


@np.errstate(all="ignore")
def read_plot(figure: Any, clean: Callable[[str], str] | None = None) -> Plot:
    """Reads a figure that has been drawn, and leaves it as it is. `clean` shortens paths."""
    drawn = {
        name: read_axes(Contents(owner) if colour_bar_in(owner) else read_artists(owner))
        for name, owner in assembly.numbered(list(_owners(figure))).items()
    }
    palette, summaries = Palette(figure), Summaries()

    def summary(panels: dict[str, FullPanel], clean: Callable[[str], str]) -> dict[str, Panel]:
        shown = {name: p for name, p in panels.items() if p.words or p.numbers or p.looks}
        return {
            name: Panel(
                {key: words.brief(clean(text)) for key, text in panel.words.items()},
                {k: summaries.of(v, axis_of(k[1]) in panel.log) for k, v in panel.numbers.items()},
                {key: palette.summarise(key[1], its) for key, its in panel.looks.items()},
                panel.dates,
            )
            for name, panel in within_budget(shown).items()
        }

    return Plot(
        summary(_read_panels(drawn, palette), words.path_cleaner(clean)),
        tuple(sorted({kind for found in drawn.values() for kind in found.unreadable})),
        palette.style,
        Plot(summary(format_1.read_panels(drawn), str)),
    )


def _read_panels(drawn: Mapping[str, Contents], palette: Palette) -> dict[str, FullPanel]:
    contents = {name: _as_pinned(found) for name, found in drawn.items()}
    pooled, listed = assembly.is_crowded(contents), assembly.legend_entries(contents)
    groups = {name: assembly.grouped(found.series, pooled) for name, found in contents.items()}
    looks = chosen_looks(contents, groups, palette)
    panels = {}
    for name, found in contents.items():
        panel = assembly.assemble(found, groups[name], listed)
        legend = " | ".join(map(words.legend_words, found.legends))
        said = panel.words | {"legend": legend} if legend else panel.words
        panels[name] = replace(panel, words=said, looks=looks[name])
    return panels


def _as_pinned(found: Contents) -> Contents:
    return without_layout(with_pointers(with_all_ticks(found)))


def _owners(figure: Any) -> Iterator[tuple[str, Any]]:
    def with_insets(axes: Any) -> Iterator[tuple[str, Any]]:
        if axes.get_visible():
            yield "colour bar" if colour_bar_in(axes) else "panel", axes
            for inset in (*axes.child_axes, *getattr(axes, "parasites", ())):
                yield from with_insets(inset)

    def with_subfigures(whole: Any) -> Iterator[tuple[str, Any]]:
        yield "figure", whole
        for part in whole.subfigs:
            yield from with_subfigures(part)

    yield from with_subfigures(figure)
    for axes in figure.axes:
        yield from with_insets(axes)
