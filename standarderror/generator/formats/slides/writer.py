"""Slides as HTML. The page's writer renders every node; this only frames them."""

import re
from collections.abc import Callable, Sequence
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import unquote

from standarderror.generator.formats.html.inline import inert_html
from standarderror.generator.formats.html.writer import Writer
from standarderror.generator.formats.slides.slide import Slide

_TAG = re.compile(r"<[a-zA-Z][^<>]*>")
_ID = re.compile(r' id="([^"]*)"')
_ANCHOR = re.compile(r' href="#([^"]+)"')


class SlideHtml(NamedTuple):
    """One slide's parts. Its fields are variables of templates/slides.html."""

    kind: str
    anchor: str
    continued: bool
    heading: str
    body: str
    notes: str


def to_slides_html(slides: Sequence[Slide], page_url: str) -> list[SlideHtml]:
    """A link to something that the deck leaves out leads to the lecture's page."""
    writer, ids = Writer(()), {""}

    def first_use(anchor: str) -> str:
        """What is split or borrowed stands twice, and its id stays with the first."""
        is_new = anchor not in ids
        ids.add(anchor)
        return anchor if is_new else ""

    def unique(html: str) -> str:
        return _in_tags(html, _ID, lambda found: found[0] if first_use(unescape(found[1])) else "")

    def led_on(found: re.Match[str]) -> str:
        is_here = unquote(unescape(found[1])) in ids
        return found[0] if is_here else f' href="{escape(page_url)}#{found[1]}"'

    written = [
        SlideHtml(
            slide.kind,
            first_use(slide.anchor),
            slide.continued,
            inert_html(slide.heading),
            unique(writer.blocks(slide.body)),
            unique(writer.flow(slide.notes)),
        )
        for slide in slides
    ]
    return [
        each._replace(
            body=_in_tags(each.body, _ANCHOR, led_on), notes=_in_tags(each.notes, _ANCHOR, led_on)
        )
        for each in written
    ]


def _in_tags(html: str, attribute: re.Pattern[str], change: Callable[[re.Match[str]], str]) -> str:
    return _TAG.sub(lambda tag: attribute.sub(change, tag[0]), html)
