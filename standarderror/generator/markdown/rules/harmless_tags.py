"""The HTML that a Markdown output may hold: line breaks, and whole elements that style words."""

import html
import re

from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.markdown.tree.raw_html import ATTRIBUTE

_BREAK = re.compile(r"<br */?>", re.IGNORECASE)
# The bound keeps text with many unclosed tags quick to read.
_ELEMENT = re.compile(
    r"<(a|b|code|del|em|font|i|ins|kbd|mark|s|small|span|strong|sub|sup|u)(\s[^<>]*)?>"
    r"(.{0,2000}?)</\1>",
    re.IGNORECASE | re.DOTALL,
)
# With no function but a colour's, a style can load nothing.
_VALUE = r"(?:(?:rgba?|hsla?)\(|[\w #%.,)-])+"
_STYLE = re.compile(rf"\s*(?:(?:background-)?color|background|font-(?:weight|style))\s*:{_VALUE}")


def harmless_tag(state: LineState, silent: bool) -> bool:
    """The tags are written anew and in pairs, so nothing in them can reach the rest of the page."""
    if not state.reading.has_tags or state.src[state.pos] != "<":
        return False
    here = state.src, state.pos, state.posMax
    if not (found := _BREAK.match(*here) or _ELEMENT.match(*here)):
        return False
    if not silent and found.re is _BREAK:
        state.push("html_inline", "", 0).content = "<br>"
    elif not silent:
        tag, maximum = found[1].lower().replace("font", "span"), state.posMax
        state.push("html_inline", "", 0).content = f"<{tag}{_attributes(tag, found[2] or '')}>"
        state.pos, state.posMax = found.span(3)
        state.md.inline.tokenize(state)
        state.push("html_inline", "", 0).content = f"</{tag}>"
        state.posMax = maximum
    state.pos = found.end()
    return True


def _attributes(tag: str, typed: str) -> str:
    given = {
        name.lower(): html.unescape(value.strip("\"'")) for name, value in ATTRIBUTE.findall(typed)
    }
    styles = [f"color:{given.get('color', '')}", *given.get("style", "").split(";")]
    kept = {"style": ";".join(each.strip() for each in styles if _STYLE.fullmatch(each))}
    if tag == "a" and re.match(r"https?:|mailto:|[^:]*\Z", url := given.get("href", "")):
        kept["href"] = url
    return "".join(f' {name}="{html.escape(value)}"' for name, value in kept.items() if value)
