"""The addresses and ids in HTML tags."""

import html
import re

from standarderror.generator.cli.importers.convert import links
from standarderror.generator.cli.importers.convert.labels import Label
from standarderror.generator.cli.importers.convert.page import Page, unconverted
from standarderror.generator.markdown.tree.raw_html import ATTRIBUTE, MARKUP


def convert_tags(markup: str, page: Page) -> str:
    """Raw HTML with its addresses rewritten, and its ids noted."""
    return MARKUP.sub(lambda found: _tag(found[0], page) if found["tag"] else found[0], markup)


def _tag(tag: str, page: Page) -> str:
    faults = []

    def rewritten(found: re.Match[str]) -> str:
        name, value = found[1].lower(), html.unescape((found[2] or "").strip("\"'")).strip()
        if name == "id" or (name == "name" and re.match(r"(?i)<a\s", tag)):
            page.labels.append(Label(page.path, value, value, "anchor"))
        if name not in ("href", "src", "poster") or not value:
            return found[0]
        try:
            url = links.new_url(value, page)
        except links.BrokenLinkError as error:
            faults.append(unconverted(str(error)))
            return ""
        return found[0] if url == value else f' {found[1]}="{html.escape(url)}"'

    return ATTRIBUTE.sub(rewritten, tag) + "".join(faults)
