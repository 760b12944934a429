"""Which kind of output a shown value becomes. The first row that gives an output wins.

A row names a function of `outputs/` that takes a `Shown` and returns an `Output`, a tuple of them,
or None to pass. It is imported only when its row applies, so a lecture loads only what it shows.
"""

import fnmatch
import pkgutil

from standarderror.generator.model.output import Output
from standarderror.generator.outputs.shown import Shown

# Objects that are read directly, by the package and name of their class or of one of its bases.
BY_CLASS: tuple[tuple[str, str, str], ...] = (
    ("pandas", "DataFrame", "table.frames:capture"),
    ("pandas", "Styler", "table.frames:capture"),
    ("polars", "DataFrame", "table.frames:capture"),
    ("plotly", "BaseFigure", "chart.reading.plotly_chart:capture"),
    ("altair", "TopLevelMixin", "chart.reading.vega_chart:from_altair"),
    ("plotnine", "ggplot", "figure.reading.grammars:from_plotnine"),
    ("plotnine", "Compose", "figure.reading.grammars:from_plotnine"),
    ("seaborn", "Plot", "figure.reading.grammars:from_seaborn"),
    ("seaborn", "Plotter", "figure.reading.grammars:from_seaborn"),
    ("matplotlib", "Animation", "animation.recording:from_value"),
    *(("builtins", name, "written.capture:sympy_collection") for name in ("list", "tuple", "dict")),
    ("ipywidgets", "Widget", "unpinnable.capture:widget"),
)
# All others, by MIME type, with the richest first. `*` stands for any text, such as a version.
BY_MIME: tuple[tuple[str, str], ...] = (
    ("application/vnd.jupyter.widget-view+json", "unpinnable.capture:widget"),
    ("application/vnd.plotly.v1+json", "chart.reading.plotly_chart:capture"),
    ("application/vnd.vegalite.v*json", "chart.reading.vega_chart:from_bundle"),
    ("text/html", "animation.players:from_html"),
    ("text/html", "html.capture:capture"),
    ("text/markdown", "written.capture:markdown"),
    ("text/latex", "written.capture:latex"),
    ("image/svg+xml", "picture.reading.shapes:capture"),
    *(
        (f"image/{name}", "picture.reading.pixels:capture")
        for name in ("png", "jpeg", "gif", "webp")
    ),
    ("application/json", "text.capture:json_text"),
    ("application/javascript", "unpinnable.capture:widget"),
)


def by_class(shown: Shown) -> tuple[Output, ...]:
    bases = type(shown.value).__mro__
    names = {(str(base.__module__).partition(".")[0], base.__name__) for base in bases}
    for package, name, function in BY_CLASS:
        if (package, name) in names and (outputs := _call(function, shown)):
            return outputs
    return ()


def by_mime(shown: Shown) -> tuple[Output, ...]:
    candidates = shown.candidates()
    for pattern, function in BY_MIME:
        offered = any(mime in shown for mime in fnmatch.filter(candidates, pattern))
        if offered and (outputs := _call(function, shown)):
            return outputs
    return ()


def _call(function: str, shown: Shown) -> tuple[Output, ...]:
    found = pkgutil.resolve_name(f"{__package__}.{function}")(shown)
    return (found,) if isinstance(found, Output) else found or ()
