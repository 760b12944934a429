"""The options of a block that only Quarto's authors write, and what each comes to here."""

import re
from typing import Any

from standarderror.generator.course import execute, spelling
from standarderror.generator.markdown.rules.layout_options import LAYOUT_READERS
from standarderror.generator.model.containers import PLACES
from standarderror.generator.model.nodes import Showing

_PIXELS_AN_INCH = 96
_TEXT_WIDTH = 688


# Ignored options: they are for an editor, another format or engine, or the theme decides.
HARMLESS = (
    *("vscode", "scrolled", "collapsed", "tags", "id", "colab", "jupyter", "slideshow", "editable"),
    *("deletable", "trusted", "execution", "executionInfo", "outputId", "ExecuteTime", "nbgrader"),
    *("pycharm", "metadata", "cache", "freeze", "message", "collapse", "comment", "tidy", "dpi"),
    *("fig-align", "fig-pos", "fig-env", "fig-scap", "fig-format", "fig-dpi", "fig-asp"),
    *("fig-cap-location", "tbl-cap-location", "cap-location", "tbl-colwidths", "lightbox"),
    *("layout-align", "layout-valign", "code-line-numbers", "code-overflow", "output-location"),
    *("tbl-pos", "tbl-env", "lst-pos"),
)
# They would change the page in Quarto, so the author is told that here they do not.
UNSUPPORTED = ("classes", "fig-link", "lst-label", "lst-cap", "filename", "panel", "out-height")


def _column(text: str) -> str:
    if f"column-{text}" not in PLACES:
        raise ValueError("margin, body, body-outset, page or screen")
    return "output-margin" if text == "margin" else f"column-{text}"


def _length(text: str, unit: str) -> float:
    """In CSS pixels."""
    units = {"in": _PIXELS_AN_INCH, "cm": _PIXELS_AN_INCH / 2.54, "px": 1, "%": _TEXT_WIDTH / 100}
    found = re.fullmatch(r"(\d{1,4}(?:\.\d+)?) ?(in|cm|px|%)?", text)
    if not found or not float(found[1]):
        raise ValueError("a length, such as 6in, 400px or 80%")
    return float(found[1]) * units[found[2] or unit]


READERS: dict[str, spelling.Reader] = {
    "include": spelling.boolean,
    "warning": spelling.boolean,
    "output-fold": spelling.boolean,
    "results": execute.results,
    **dict.fromkeys(("column", "fig-column", "tbl-column"), _column),
    **dict.fromkeys(("fig-width", "fig-height"), lambda text: _length(text, "in")),
    "out-width": lambda text: _length(text, "px"),
    **LAYOUT_READERS,
}


def as_options(values: dict[str, Any]) -> dict[str, Any]:
    """The fields of `Options` that these `values` set."""
    options: dict[str, Any] = {}
    if "warning" in values:
        options["stderr"] = values["warning"]
    if "results" in values:
        options["output"] = values["results"]
    return options


def as_showing(values: dict[str, Any]) -> Showing:
    def first(*keys: str) -> Any:
        return next((values[key] for key in keys if key in values), None)

    return Showing(
        layout=first(*LAYOUT_READERS),
        place=first("column", "fig-column", "tbl-column") or "",
        width=first("out-width", "fig-width") or 0,
        height=first("fig-height") or 0,
        is_folded=values.get("output-fold", False),
    )
