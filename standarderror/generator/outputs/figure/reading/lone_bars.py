"""Joins the bars of a chart that was drawn one bar at a time.

seaborn draws so once it is given a palette, and a change of colours would then read as new data.
"""

from dataclasses import replace

import numpy as np

from standarderror.generator.outputs.figure.reading.looks import looks_of
from standarderror.generator.outputs.figure.reading.series import Series


def with_lone_bars_joined(series: list[Series]) -> list[Series]:
    """Unlabelled single bars become one series, if each has a category to itself."""
    for along, up in ("xy", "yx"):
        bars = [each for each in series if each.kind == "bars" and f"{up} base" in each.channels]
        lone = [each for each in bars if len(each.artists) == 1 and each.label.startswith("_")]
        # seaborn adds bars of no size for its legend.
        lone = [each for each in lone if each.artists[0].get_bbox().size.any()]
        places = np.round([each.channels[along][0] for each in lone], 7)
        artists = [each.artists[0] for each in lone]
        widths = {round(bar.get_bbox().size["xy".index(along)], 7) for bar in artists}
        if len(widths) != 1 or (places % 1).any() or len(set(places)) < max(len(lone), 2):
            continue
        channels = {
            n: np.concatenate([each.channels[n] for each in lone]) for n in lone[0].channels
        }
        joined = replace(
            lone[0], channels=channels, artists=tuple(artists), looks=looks_of(artists)
        )
        instead = {id(each): None for each in lone} | {id(lone[0]): joined}
        series = [kept for each in series if (kept := instead.get(id(each), each))]
    return series
