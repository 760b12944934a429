"""The chart libraries' JavaScript, which the site takes from the packages that are installed."""

from typing import Any


def script_path(name: str) -> str:
    """Its place in the site. The name holds the version, so a browser may keep it for ever."""
    return f"assets/charts/{name}"


def _package(name: str) -> Any:
    from importlib import metadata  # slow to import, and most courses have no chart

    return metadata.distribution(name)


def plotly_script() -> str:
    return f"plotly-{_package('plotly').version}.js"


def vega_script(vega_lite: str) -> str:
    return f"vega-{vega_lite}-{_package('vl-convert-python').version}.js"


def read_script(name: str) -> bytes:
    library, version, *_ = name.split("-")
    if library == "plotly":
        file = _package("plotly").locate_file("plotly/package_data/plotly.min.js")
        return bytes(file.read_bytes())
    import vl_convert

    return vl_convert.javascript_bundle(vl_version=version).encode()  # type: ignore[call-arg]
