"""Admonitions, and sphinx-design's dropdowns, tabs, cards and grids."""

import re
from textwrap import dedent

from standarderror.generator.cli.importers.convert import links
from standarderror.generator.cli.importers.convert.directives.handler import (
    Blocks,
    Handler,
    container,
    strong,
    title_of,
)
from standarderror.generator.cli.importers.convert.grammar import Directive, directives_in
from standarderror.generator.cli.importers.convert.headings import without_links
from standarderror.generator.cli.importers.convert.inlines import convert_inlines, image
from standarderror.generator.cli.importers.convert.page import Page, paragraphs
from standarderror.generator.formats.markdown.escaping import indented
from standarderror.generator.model.containers import ALERTS

# Each kind of admonition, with its callout and the title that tells it from that callout.
CALLOUTS = {kind: (kind, "") for kind in ALERTS} | {
    "seealso": ("note", "See also"),
    "hint": ("tip", "Hint"),
    "attention": ("important", "Attention"),
    "danger": ("caution", "Danger"),
    "error": ("caution", "Error"),
}
_TITLED = ("admonition", "dropdown", "toggle", "topic", "details")
_VERSIONS = {
    "versionadded": "Added in",
    "versionchanged": "Changed in",
    "deprecated": "Deprecated since",
}


def _admonition(directive: Directive, page: Page, blocks: Blocks) -> str:
    name, body = directive.name, directive.body
    styles = (CALLOUTS[each] for each in (name, *directive.classes) if each in CALLOUTS)
    kind, title = next(styles, ("note", ""))
    if name in _VERSIONS:
        title = f"{_VERSIONS[name]} version {directive.argument}"
    elif name in _TITLED or (page.survey.book.kind == "MyST project" and body):
        title = title_of(directive, page) or title
    else:  # In Sphinx, the first line is part of the text.
        body = f"{directive.argument}\n{body}".strip("\n")
    attributes = f".callout-{kind}"
    if {"dropdown", "toggle", "details"} & {name, *directive.classes}:
        is_open = directive.options.get("open", "false") != "false" or "show" in directive.options
        attributes += f' collapse="{str(not is_open).lower()}"'
    return page.anchor_block(directive.names, title) + container(attributes, blocks(body), title)


def _margin(directive: Directive, page: Page, blocks: Blocks) -> str:
    anchor = page.anchor_block(directive.names)
    body = paragraphs(strong(title_of(directive, page)), blocks(directive.body))
    return anchor + container(".column-margin", body)


def _tab_set(directive: Directive, page: Page, blocks: Blocks) -> str:
    anchor, page.in_tabs = page.anchor_block(directive.names), page.in_tabs + 1
    body = blocks(directive.body)
    page.in_tabs -= 1
    return anchor + container(".panel-tabset", body)


def _tab(directive: Directive, page: Page, blocks: Blocks) -> str:
    title, anchor = title_of(directive, page), page.anchor_block(directive.names)
    tab = paragraphs(f"## {title}", anchor + blocks(directive.body))
    return tab if page.in_tabs else container(".panel-tabset", tab)


def _grid(directive: Directive, page: Page, blocks: Blocks) -> str:
    columns = min(
        int([2, *re.findall(r"\d+", directive.argument)][-1]),
        len(list(directives_in(directive.body))),
    )
    anchor, body = page.anchor_block(directive.names), blocks(directive.body)
    return anchor + (container(f"layout-ncol={columns}", body) if columns > 1 else body)


def _card(directive: Directive, page: Page, blocks: Blocks) -> str:
    """`^^^` and `+++` part a card's header and footer from its body."""
    title, anchor = title_of(directive, page), page.anchor_block(directive.names)
    target = directive.option("link") or directive.option("url")
    pictures = [directive.option(key) for key in ("img-top", "img-background", "img-bottom")]
    body = paragraphs(
        strong(links.link(title, target, page) if target else title),
        convert_inlines(directive.option("header"), page),
        *(image(directive.option("img-alt"), each, [], page) for each in pictures if each),
        blocks(re.sub(r"(?m)^(\^{3,}|\+{3,}) *$", "", directive.body)),
        convert_inlines(directive.option("footer"), page),
    )
    return anchor + indented(body, "> ", "> ")


def _button(directive: Directive, page: Page, blocks: Blocks) -> str:
    return links.link(
        convert_inlines(" ".join(directive.body.split()), page), directive.argument, page
    )


def _quotation(directive: Directive, page: Page, blocks: Blocks) -> str:
    text = re.sub(r"(?m)^---? ", "— ", f"{directive.argument}\n{directive.body}".strip("\n"))
    return page.anchor_block(directive.names) + indented(blocks(text), "> ", "> ")


def _rubric(directive: Directive, page: Page, blocks: Blocks) -> str:
    title = title_of(directive, page)
    return page.anchor_block(directive.names, title) + paragraphs(
        strong(title), blocks(directive.body)
    )


def _plain(directive: Directive, page: Page, blocks: Blocks) -> str:
    classes = {*directive.argument.split(), *directive.classes}
    anchor, body = page.anchor_block(directive.names), blocks(directive.body)
    if classes & {"hidden", "d-none", "sd-d-none"}:
        return container(".hidden", body)
    is_folded = classes & {"toggle", "dropdown"}
    return anchor + (container('.callout-note collapse="true"', body) if is_folded else body)


def _glossary(directive: Directive, page: Page, blocks: Blocks) -> str:
    """A term starts its line. Its definition is indented, or follows a colon."""
    entries = []
    for term, text in re.findall(r"(?m)^([^\s:].*)\n?((?:(?:[ \t:].*)?(?:\n|$))*)", directive.body):
        anchor = page.define([f"term {without_links(term)}"], "anchor")
        body = blocks(dedent(re.sub(r"(?m)^:", " ", text)).strip("\n"))
        entries.append(
            f"[]{{#{anchor}}}{convert_inlines(term, page)}\n"
            + (indented(body, ":   ", "    ") if body else "")
        )
    return paragraphs(*entries)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys((*CALLOUTS, *_TITLED, *_VERSIONS), _admonition),
    **dict.fromkeys(("margin", "sidebar", "aside"), _margin),
    **dict.fromkeys(("tab-set", "tabset", "tabs"), _tab_set),
    **dict.fromkeys(("tab-item", "tabitem", "tab", "tabbed", "group-tab"), _tab),
    **dict.fromkeys(("grid", "card-carousel"), _grid),
    **dict.fromkeys(("card", "grid-item-card", "grid-item"), _card),
    **dict.fromkeys(("button-link", "button-ref"), _button),
    **dict.fromkeys(("epigraph", "pull-quote", "highlights", "blockquote"), _quotation),
    **dict.fromkeys(("rubric", "centered"), _rubric),
    **dict.fromkeys(("div", "container", "compound", "hlist", "tab-set-code", "class"), _plain),
    "glossary": _glossary,
}
