"""The page of a chart or an animation, which a lecture's page shows in a sandboxed frame."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

# Without this, an address that we failed to find in a chart would be fetched unannounced.
_NO_OTHER_HOST = "connect-src data: blob:; img-src data: blob:; font-src data:"


def live_page(
    drawer: str, given: Mapping[str, Any], library: str = "", *, is_sealed: bool = True
) -> str:
    """`drawer` is a script in `outputs/`, `given` its data, and `library` the URL of another."""
    folder = files(__package__)
    style, common, own = (
        folder.joinpath(name).read_text("utf-8") for name in ("live.css", "live.js", drawer)
    )
    # With no "<" in it, the data cannot end its element, whatever it says.
    data = json.dumps(given, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_NO_OTHER_HOST}">'
    return (
        f'<!doctype html>\n<meta charset="utf-8">{policy * is_sealed}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="robots" content="noindex"><title>Figure</title><style>{style}</style>\n'
        f'<main></main><script type="application/json" id="given">{data}</script>\n'
        + (f'<script src="{library}"></script>' if library else "")
        + f"<script>{common}{own}</script>\n"
    )
