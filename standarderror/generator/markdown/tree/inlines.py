"""Inline tokens to nodes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from markdown_it.token import Token

from standarderror.generator.course.spelling import near_miss
from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.attributes import IMAGE_KEYS, Attributes, report_unused
from standarderror.generator.markdown.rules.hidden import CONDITIONS, is_hidden
from standarderror.generator.markdown.rules.pandoc import break_before_items, is_quarto
from standarderror.generator.markdown.targets import read_target
from standarderror.generator.markdown.tree.containers import placed
from standarderror.generator.markdown.tree.raw_html import read_html
from standarderror.generator.model import nodes
from standarderror.generator.model.containers import PLACES
from standarderror.generator.model.nodes import InlineNode, Inlines
from standarderror.generator.model.tree import walk


def read_inlines(tokens: Iterable[Token] | None, reading: Reading) -> Inlines:
    if listed := list(tokens or ()):
        break_before_items(listed)
    return _until_closed(iter(listed), reading)


def read_figure(tokens: list[Token], reading: Reading) -> nodes.BlockNode | None:
    """An image that is alone in its paragraph is a figure if it has a label or a `fig-alt`.

    In a `.qmd` file, words between its brackets are enough.
    """
    if len(tokens) != 1 or (token := tokens[0]).type != "image":
        return None
    line, attributes = token.meta["line"], token.meta["attributes"]
    is_placed = any(name in PLACES for name in attributes.classes)
    is_figure = (
        attributes.label or "fig-alt" in token.meta or (is_quarto(reading) and token.children)
    )
    if not (is_figure or is_placed) or is_hidden(attributes, reading):
        return None
    caption = read_inlines(token.children, reading) if is_figure else ()
    image = _image(
        token, token.meta.get("fig-alt", None if is_figure else token.children), reading, PLACES
    )
    body = (nodes.Paragraph(line, (image,), tight=True),)
    return placed(nodes.Captioned(line, "fig", caption, body, attributes.label), attributes)


def _until_closed(tokens: Iterator[Token], reading: Reading) -> Inlines:
    found = []
    for token in tokens:
        if token.nesting < 0:
            break
        check_nesting(token.level, token.meta["line"])
        content = _until_closed(tokens, reading) if token.nesting else ()
        if token.hidden or (token.type == "image" and is_hidden(token.meta["attributes"], reading)):
            for claim in walk(content, nodes.Claimed):
                advice = "Move it into a `::: {.hidden}` container, where it runs."
                reading.error(claim.line, "this claim would not run in a hidden span", advice)
        elif token.type != "text" or token.content:
            found.append(_node(token, content, reading))
    return tuple(found)


def _node(token: Token, content: Inlines, reading: Reading) -> InlineNode:
    line = token.meta["line"]
    match token.type:
        case "text":
            return nodes.Words(line, token.content)
        case "softbreak" | "hardbreak":
            return nodes.Break(line, hard=token.type == "hardbreak")
        case "code_inline":
            return nodes.Code(line, token.content)
        case "em_open" | "strong_open" | "s_open":
            style: Any = token.tag
            return nodes.Styled(line, style, token.markup, content)
        case "link_open":
            target = read_target(str(token.attrs["href"]), line, reading.path)
            given = token.meta.get("attributes", Attributes())
            title = str(token.attrs.get("title", given.get("title")))
            new_tab = given.get("target") == "_blank"
            link = nodes.Link(line, target, content, title, token.info == "auto", new_tab)
            return nodes.Styled(line, "span", "", (link,), given.label) if given.label else link
        case "image":
            if str(token.attrs.get("id")).startswith("fig-"):
                message = "a labelled image must be alone in its paragraph"
                reading.error(line, message, "Leave a blank line above and below it.")
            return _image(token, token.meta.get("fig-alt", token.children), reading)
        case "html_inline":
            return read_html(token.content, line, reading)
        case "footnote_ref" if token.children is not None:
            paragraph = nodes.Paragraph(line, read_inlines(token.children, reading))
            return nodes.Note(line, "", (paragraph,))
        case "footnote_ref":
            return nodes.Note(line, token.content)
    node: Any = token.meta["node"]  # one of our own rules made it
    return replace(node, content=content) if token.nesting else node  # type: ignore[no-any-return]


def _image(
    token: Token, alt: list[Token] | None, reading: Reading, places: Iterable[str] = ()
) -> nodes.Image:
    line, typed = token.meta["line"], {key: str(value) for key, value in token.attrs.items()}
    target = read_target(typed["src"], line, reading.path)
    attributes = token.meta["attributes"]
    # A misspelt key was reported as the image was parsed.
    keys = [key for key in attributes.pairs if near_miss(key, IMAGE_KEYS)]
    used = (*keys, *CONDITIONS, *places)
    report_unused(attributes, used, "image", line, reading)
    size = typed.get("width"), typed.get("height")
    return nodes.Image(line, target, read_inlines(alt, reading), typed.get("title", ""), *size)
