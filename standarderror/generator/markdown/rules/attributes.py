"""Pandoc's `{#id .class key="value"}`, on images, headings, table captions and containers."""

import re
from collections.abc import Collection
from dataclasses import field

from markdown_it.rules_inline import image

from standarderror.generator.course.spelling import near_miss
from standarderror.generator.markdown.code.options import LABEL
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.markdown.rules.answers import note_marked_answer
from standarderror.generator.model.frozen import Frozen

_QUOTED = r""""(?:`[^`]*+`|\\.|[^"\\])*+"|'(?:`[^`]*+`|[^'])*+'"""
_ITEM = rf"""\#({LABEL})|\.([\w-]++)|([\w-]++)=({_QUOTED}|[^\s"'{{}}]++)|-"""
ITEM = re.compile(_ITEM)
ATTRIBUTES = re.compile(rf"\{{(?:\s*+(?:{_ITEM}))++\s*+\}}")
IMAGE_KEYS = ("fig-alt", "alt", "title", "width", "height")
# These only tune another format, or a look that the theme settles.
_HARMLESS = {
    *("unnumbered", "unlisted", "appearance", "icon", "group", "nav-pills", "external", "uri"),
    *("fig-align", "fig-pos", "fig-env", "fig-scap", "lightbox", "nolightbox", "img-fluid"),
    *("layout-align", "layout-valign", "cap-location", "tbl-colwidths", "tbl-pos"),
    *("striped", "hover", "bordered", "responsive", "sm"),
    *("incremental", "nonincremental", "fragment", "smaller", "scrollable"),
}


class Attributes(Frozen):
    """What one pair of braces says. `pairs` has each value with the line breaks before it."""

    label: str = ""
    classes: tuple[str, ...] = ()
    pairs: dict[str, tuple[int, str]] = field(default_factory=dict)

    def get(self, key: str) -> str:
        return self.pairs.get(key, (0, ""))[1]


def report_unused(
    attributes: Attributes, used: Collection[str], thing: str, line: int, reading: Reading
) -> None:
    """Warn of each class and key that does nothing on the `thing`, such as "heading"."""
    for name in (*attributes.classes, *attributes.pairs):
        if name not in used and name not in _HARMLESS:
            meant = near_miss(name, sorted(used))
            advice = f"Did you mean `{meant}`?" if meant else "Remove it, or use HTML for this."
            typed = name if name in attributes.pairs else f".{name}"
            note_marked_answer(name, thing, line, reading)
            reading.warn(line, f"the attribute `{typed}` has no effect on this {thing}", advice)


def read_attributes(text: str) -> Attributes:
    label, classes, pairs = "", [], {}
    for item in ITEM.finditer(text):
        label = item[1] or label
        if item[2]:
            classes.append(item[2])
        elif item[3]:
            value = item[4][1:-1] if item[4][0] in "\"'" else item[4]
            pairs[item[3]] = (text.count("\n", 0, item.start()), value)
    return Attributes(label, tuple(classes), pairs)


def split_attributes(text: str) -> tuple[str, Attributes]:
    """Take the attributes off the end of a heading or a caption."""
    start = text.rfind("{")
    # A label needs no space before it, unless it belongs to a span, a link or an image.
    before = text[start - 1 : start]
    is_apart = before in ("", " ", "\n") or (text.startswith("{#", start) and before not in "])`\\")
    found = start >= 0 and is_apart and text[start:]
    if not found or not ATTRIBUTES.fullmatch(found) or "check" in read_attributes(found).pairs:
        return text, Attributes()
    return text[:start].rstrip(), read_attributes(found)


def image_with_attributes(state: LineState, silent: bool) -> bool:
    """An image. Its label becomes the token's `id`, and its `fig-alt` tokens in `meta`."""
    line = state.line if state.src[state.pos] == "!" else 0
    if not line or not image(state, silent):
        return False
    found = ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if not silent:
        token = state.tokens[-1]
        token.meta["line"] = line
        attributes = read_attributes(found[0] if found else "")
        token.attrs["id"] = attributes.label
        token.meta["attributes"] = attributes
        for key, (offset, value) in attributes.pairs.items():
            if key in ("fig-alt", "alt"):
                text = "\n" * offset + value
                parsed = state.md.inline.parse(text, state.md, state.env, [])
                token.meta["fig-alt"] = parsed[offset:]
            elif key in IMAGE_KEYS:
                token.attrs[key] = value
            elif meant := near_miss(key, IMAGE_KEYS):
                message = f"unknown attribute `{key}` on this image"
                state.reading.error(state.line + offset, message, f"Did you mean `{meant}`?")
    state.pos = found.end() if found else state.pos
    return True
