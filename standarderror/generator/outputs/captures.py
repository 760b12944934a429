"""Which kind of output a shown value becomes. The first row that gives an output wins.

A row names a function of `outputs/` that takes a `Shown` and returns an `Output`, or None to
pass. It is imported only when its row applies, so a lecture loads only the kinds that it shows.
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
)
# All others, by MIME type, with the richest first. `*` stands for any text, such as a version.
BY_MIME: tuple[tuple[str, str], ...] = ()


def by_class(shown: Shown) -> Output | None:
    bases = type(shown.value).__mro__
    names = {(str(base.__module__).partition(".")[0], base.__name__) for base in bases}
    for package, name, function in BY_CLASS:
        if (package, name) in names and (output := _call(function, shown)):
            return output
    return None


def by_mime(shown: Shown) -> Output | None:
    candidates = shown.candidates()
    for pattern, function in BY_MIME:
        offered = any(mime in shown for mime in fnmatch.filter(candidates, pattern))
        if offered and (output := _call(function, shown)):
            return output
    return None


def _call(function: str, shown: Shown) -> Output | None:
    output: Output | None = pkgutil.resolve_name(f"{__package__}.{function}")(shown)
    return output
