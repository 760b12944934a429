"""Captures a plotly figure, with the house theme in place of plotly's default one."""

import json
from typing import Any

import plotly.io

from standarderror.generator.outputs.chart.kind import Chart
from standarderror.generator.outputs.chart.reading import common
from standarderror.generator.outputs.chart.reading.plotly_plot import read_plot
from standarderror.generator.outputs.chart.scripts import plotly_script
from standarderror.generator.outputs.figure.reading.house import HOUSE_COLOURS
from standarderror.generator.outputs.figure.reading.trees import mapped
from standarderror.generator.outputs.shown import Shown

MIME = "application/vnd.plotly.v1+json"
_HEIGHT = 420
_CARTO = "basemaps.cartocdn.com"
# Where plotly.js gets the tiles of a named map style, by a word in the name. Others use _CARTO.
_TILES = {
    "white-bg": "",
    "open-street-map": "tile.openstreetmap.org",
    "satellite": "server.arcgisonline.com",
    "stamen": "tiles.stadiamaps.com",
}


def capture(shown: Shown) -> Chart:
    """For a figure, or for the bundle that `show` makes of one."""
    figure = shown[MIME] if shown.value is None else shown.value.to_dict()
    text = common.within_limit(plotly.io.json.to_json_plotly(figure))
    spec = common.without_paths({"data": [], "layout": {}} | json.loads(text), shown.clean)
    layout = dict(spec["layout"])
    template = layout.pop("template", {})
    own = spec | {"layout": layout}
    theme = template.get("layout", {})
    cycle = [colour.lower() for colour in theme.get("colorway", ())]

    def recoloured(colours: list[str]) -> Any:
        """Plotly Express copies the template's colours into the traces."""
        by_old = dict(zip(cycle, colours, strict=False))
        return mapped(own, lambda key, t: by_old.get(t.lower(), t) if "color" in key else t)

    default = plotly.io.templates["plotly"].layout
    is_default = (theme.get("plot_bgcolor"), cycle) == (
        default.plot_bgcolor,
        [colour.lower() for colour in default.colorway],
    )
    given = {"figure": spec, "plate": True}
    if is_default:
        housed = recoloured(HOUSE_COLOURS)
        has_ground = "paper_bgcolor" in layout or "plot_bgcolor" in layout
        plate = has_ground or common.has_dark_colour(common.strings_under(housed, "colou?rs?$"))
        housed["layout"]["template"] = template
        given = {"figure": housed, "plate": plate, "colours": HOUSE_COLOURS}
    height = int(layout.get("height") or _HEIGHT)
    return Chart(
        "plotly",
        plotly_script(),
        MIME,
        json.dumps(spec),
        json.dumps(given | {"height": height}),
        height=height,
        hosts=tuple(sorted(_hosts(own))),
        plot=read_plot(recoloured([f"C{turn}" for turn in range(len(cycle))]), theme),
    )


def _hosts(spec: dict[str, Any]) -> set[str]:
    hosts = common.hosts_in(common.strings_under(spec, "^(source|geojson|style|tiles|url)$"))
    for trace in spec["data"]:
        kind = trace.get("type", "")
        if kind in ("scattergeo", "choropleth"):
            outlines = spec.get("config", {}).get("topojsonURL", "https://cdn.plot.ly/")
            hosts |= common.hosts_in([outlines])
        elif family := kind.startswith(("scatter", "choropleth", "density")) and _map_of(kind):
            style = spec["layout"].get(trace.get("subplot", family), {}).get("style", "basic")
            if isinstance(style, str) and "://" not in style:
                usual = "api.mapbox.com" if family == "mapbox" and "carto" not in style else _CARTO
                hosts.add(next((host for word, host in _TILES.items() if word in style), usual))
    return hosts - {""}


def _map_of(kind: str) -> str:
    return next((family for family in ("map", "mapbox") if kind.endswith(family)), "")
