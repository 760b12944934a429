"""A cell's highlight as a style that can be read on a light page and on a dark one."""

import re

_SEE_THROUGH = re.compile(r"rgba|hsla|transparent|none|gradient|#(\w{4}|\w{8})\b")


def legible(look: str) -> str | None:
    """Authors choose a background or a text colour for a white page, and seldom both."""
    style = dict(each.split(": ", 1) for each in look.split("; ") if each)
    fill, ink = style.get("background-color") or style.get("background"), style.get("color")
    if fill and not _SEE_THROUGH.search(fill):
        # Black on a light colour, and white on a dark one.
        style.setdefault("color", f"lch(from {fill} calc((49.4 - l) * infinity) 0 0)")
    elif ink:
        style["color"] = f"light-dark({ink}, oklch(from {ink} max(l, .75) c h))"
    if "gradient" in (bar := style.get("background", "")):
        style["background"] = f"linear-gradient(light-dark(#0000, #16181c88) 0 0), {bar}"
    return ";".join(map(":".join, style.items())) or None
