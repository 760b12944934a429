"""Headings, with a label wherever something refers to them."""

import re
from dataclasses import replace

from standarderror.generator.cli.importers.convert.inlines import convert_inlines
from standarderror.generator.cli.importers.convert.labels import Kind, Label
from standarderror.generator.cli.importers.convert.page import Page
from standarderror.generator.markdown.rules.attributes import split_attributes


def convert_heading(level: int, typed: str, page: Page) -> str:
    typed, attributes = split_attributes(" ".join(typed.split("\n")))
    text = convert_inlines(typed, page)
    words = without_links(text)
    names = [*filter(None, [attributes.label]), *page.take_targets()]
    is_title = page.count("heading") == 1 and "title" not in page.document.front
    kind: Kind = "title" if is_title else "section"
    if names:
        anchor = page.define(names, kind, title=words)
        page.labels.append(Label(page.path, words, anchor, "heading", words))
    else:
        anchor = page.define([words.lower()], "heading", title=words)
    # Sphinx, Pandoc and GitHub all number the anchors of headings that repeat.
    if repeats := page.count(f"heading {words}") - 1:
        page.labels[-1] = replace(page.labels[-1], name=f"{words} {repeats}")
    is_wanted = names or page.labels[-1] in page.survey.linked
    return f"{'#' * level} {text}" + (f" {{#{anchor}}}" if is_wanted else "")


def without_links(markdown: str) -> str:
    """A heading's words, to stand in a link to it."""
    return re.sub(
        r"<!--.*?-->|</?a\b[^<>]*>|\[\^[^\]]*\]|!?\[([^\[\]]*)\]\([^()]*\)", r"\1", markdown
    ).strip()
