"""A lecture's slides, from its results to the one file that holds them."""

import re
from collections.abc import Mapping

from markupsafe import Markup

from standarderror.generator.course.text import decode_anyway
from standarderror.generator.formats.embedding import data_url
from standarderror.generator.formats.slides.cutting import cut_slides
from standarderror.generator.formats.slides.standalone import pack
from standarderror.generator.formats.slides.writer import to_slides_html
from standarderror.generator.model.nodes import Document, Interactive, Target
from standarderror.generator.model.tree import walk
from standarderror.generator.outputs.chart.scripts import read_script, script_path
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.files import media_name
from standarderror.generator.resolve.passes import resolve
from standarderror.generator.site.assets import Assets
from standarderror.generator.site.crosslinks import broken_anchor
from standarderror.generator.site.model import Deck
from standarderror.generator.site.theme import Theme

_LARGEST_FILE = 20 * 10**6
_STYLESHEET, _SCRIPTS = "slides/deck.css", ("slides/fit.js", "slides/frames.js", "slides/deck.js")


def render_deck(document: Document, page: Context) -> Deck:
    """`document` is the page's, which serves unless the lecture says what its slides show."""
    course = page.course
    if page.directs_slides:
        document = _resolve_with_slides(page)

    def read(target: Target) -> bytes | None:
        if media_name(target.path, page) not in page.media:  # It was refused, or is missing.
            return None
        if (file := course.root / target.path).stat().st_size > _LARGEST_FILE:
            message = (
                f"{target.path} is over {_LARGEST_FILE // 10**6} MB, so the slides only link to it"
            )
            page.log.warn(
                target.line, message, "Make it smaller, or copy the lecture's whole folder."
            )
            return None
        return file.read_bytes()

    slides, frames = pack(cut_slides(document), read)
    scripts = sorted({each.script for each in walk(slides, Interactive) if each.script})
    written = to_slides_html(slides, document.url or "index.html")
    return Deck(tuple(each._asdict() for each in written), tuple(frames), tuple(scripts))


def _resolve_with_slides(page: Context) -> Document:
    """What the slides read, link to and get wrong is added to what the `page` found."""
    course, lecture, directory = page.course, page.lecture, page.others.directory
    document, found = resolve(course, lecture, page.run, page.to_root, directory, for_slides=True)
    source = lecture.source
    page.log.problems.extend(found.log.problems)
    page.reads |= found.reads
    page.others.answers.update(found.others.answers)
    page.media |= {name: path for name, path in found.media.items() if isinstance(path, str)}
    for link in found.links:
        if link.slug != source.slug:
            page.links.append(link)
        elif found.are_anchors_known:
            page.log.problems.extend(broken_anchor(source.path, link, frozenset(found.anchors)))
    return document


def deck_variables(deck: Deck, theme: Theme, assets: Assets) -> Mapping[str, object]:
    """For templates/slides.html."""
    parts = ("heading", "body", "notes")
    slides = [{**each, **{part: Markup(each[part]) for part in parts}} for each in deck.slides]
    # The page would rather go without a font than wait for it. Here the fonts are at hand.
    css = assets.standalone(_STYLESHEET, data_url).replace("display: optional", "display: block")
    if not any("<math" in str(slide[part]) for slide in slides for part in parts):
        css = re.sub(r'@font-face \{ font-family: "Theme Maths[^}]*\}', "", css)  # 260 kB
    return {
        "slides": slides,
        "stylesheet": Markup(css),
        "script": Markup("".join(decode_anyway(theme.files[name]) for name in _SCRIPTS)),
        "frames": deck.frames,
        "libraries": {script_path(name): read_script(name).decode() for name in deck.scripts},
    }
