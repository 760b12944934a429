"""The house colours, for libraries that do not take them from matplotlib's style."""

from pathlib import Path

from matplotlib import colormaps, rc_params_from_file
from matplotlib.colors import to_hex

_STYLE = rc_params_from_file(Path(__file__).with_name("house.mplstyle"), use_default_template=False)
HOUSE_COLOURS = ["#" + each.lstrip("#") for each in _STYLE["axes.prop_cycle"].by_key()["color"]]


def distinct_colours(count: int) -> list[str]:
    """The house colours while they last, else evenly spaced hues."""
    if count <= len(HOUSE_COLOURS):
        return HOUSE_COLOURS[:count]
    return [to_hex(colormaps["turbo"]((turn + 0.5) / count)) for turn in range(count)]
