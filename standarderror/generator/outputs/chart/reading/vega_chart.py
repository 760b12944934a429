"""Captures a Vega-Lite chart, such as altair makes, and draws a still of it."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from standarderror.generator.outputs.chart.kind import Chart
from standarderror.generator.outputs.chart.reading import common
from standarderror.generator.outputs.chart.reading.vega_plot import read_plot
from standarderror.generator.outputs.chart.scripts import vega_script
from standarderror.generator.outputs.figure.reading.house import HOUSE_COLOURS
from standarderror.generator.outputs.shown import Shown, Unshowable

_MIME = "application/vnd.vegalite.v"
_SIZE = re.compile(r'<svg[^>]* width="(\d+)[^"]*" height="(\d+)')
_USUAL_SIZE = 300, 300
_FILE_FORMATS = ("csv", "tsv")


def from_altair(shown: Shown) -> Chart:
    return _chart(shown.value.to_dict(), shown)


def from_bundle(shown: Shown) -> Chart:
    return _chart(shown[next(mime for mime in shown.candidates() if mime.startswith(_MIME))], shown)


def _chart(spec: dict[str, Any], shown: Shown) -> Chart:
    try:
        import vl_convert
    except ImportError:
        raise Unshowable(
            "a Vega-Lite chart needs the package vl-convert-python, which holds its script",
            'Install it with: pip install "standarderror[altair]"',
        ) from None
    text = common.within_limit(json.dumps(_with_files(spec), default=str))
    # A browser's JSON has no NaN or Infinity.
    spec = common.without_paths(json.loads(text, parse_constant=lambda _: None), shown.clean)
    version = _version(spec, vl_convert.get_vegalite_versions())
    hosts = common.hosts_in(common.strings_under(spec, "^url$") if _is_linked(spec) else ())
    if "image" in common.strings_under(spec, "^(mark|type)$"):  # its addresses are in the data
        hosts |= common.hosts_in(common.strings_under(spec, ""))
        hosts -= common.hosts_in([spec.get("$schema", "")])
    looks = {key: value for key, value in spec.items() if key not in ("data", "datasets")}
    colours = common.strings_under(looks, "color$|^(fill|stroke|value|range)$")
    plate = bool(common.strings_under(looks, "^background$")) or common.has_dark_colour(colours)
    given = {"spec": spec, "plate": plate, "config": _house_config()}
    still = ""
    if not hosts:
        try:
            still = vl_convert.vegalite_to_svg(
                spec, vl_version=version, config=given["config"], allowed_base_urls=[]
            )
        except ValueError as error:
            reason = " ".join(str(error).split("\n")[1:2]) or str(error)
            raise Unshowable(f"Vega-Lite cannot draw this chart: {reason}", "Mend it.") from None
    width, height = map(int, size.groups()) if (size := _SIZE.match(still)) else _USUAL_SIZE
    return Chart(
        "vega",
        vega_script(version),
        f"{_MIME}{version.partition('.')[0]}+json",
        json.dumps(spec),
        json.dumps(given),
        width,
        height,
        still.encode(),
        tuple(sorted(hosts)),
        plot=read_plot(spec),
    )


def _version(spec: dict[str, Any], available: list[str]) -> str:
    """The newest Vega-Lite of the major version that the chart was written for."""
    major = "".join(re.findall(r"/v(\d+)", spec.get("$schema", ""))[:1])
    return ([each for each in available if each.startswith(f"{major}.")] or available)[-1]


def _is_linked(tree: Any) -> bool:
    """Whether some data is given by its address. A column that is called "url" is not."""
    if isinstance(tree, list):
        return any(map(_is_linked, tree))
    if not isinstance(tree, dict):
        return False
    data = tree.get("data")
    parts = [value for key, value in tree.items() if key not in ("data", "datasets")]
    return (isinstance(data, dict) and "url" in data) or _is_linked(parts)


def _with_files(tree: Any, key: str = "") -> Any:
    """Data in a file of the course goes into the chart, so that it is pinned and published."""
    if isinstance(tree, list):
        return [_with_files(each) for each in tree]
    if not isinstance(tree, dict) or key == "datasets":
        return tree
    if key != "data":
        return {name: _with_files(value, name) for name, value in tree.items()}
    if "url" not in tree or (address := urlsplit(tree["url"])).netloc or address.scheme == "data":
        return tree
    file = Path(tree["url"])
    form = {"type": file.suffix[1:] if file.suffix[1:] in _FILE_FORMATS else "json"}
    return {"values": file.read_text("utf-8-sig"), "format": form | tree.get("format", {})}


def _house_config() -> dict[str, Any]:
    """The chart's own config overrides this, and vega.js adds the colours of the scheme."""
    text = {"labelFontSize": 12, "titleFontSize": 13, "titleFontWeight": "normal"}
    return {
        "mark": {"color": HOUSE_COLOURS[0]},
        "range": {"category": HOUSE_COLOURS},
        "axis": text,
        "legend": text,
        "title": {"anchor": "start", "fontSize": 15, "fontWeight": "normal"},
    }
