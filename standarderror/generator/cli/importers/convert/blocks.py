"""A text's blocks. Those that differ are replaced in place, and the rest stays as typed."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from textwrap import dedent

from markdown_it.token import Token

from standarderror.generator.cli.importers.convert import code, links
from standarderror.generator.cli.importers.convert.directives.table import convert_directive
from standarderror.generator.cli.importers.convert.grammar import parse, read_directive
from standarderror.generator.cli.importers.convert.headings import convert_heading
from standarderror.generator.cli.importers.convert.inlines import convert_inlines
from standarderror.generator.cli.importers.convert.maths import spell_out_bars
from standarderror.generator.cli.importers.convert.page import (
    Page,
    comment,
    paragraphs,
    unconverted,
)
from standarderror.generator.cli.importers.convert.pandoc import (
    INCLUDE,
    convert_colons,
    convert_fence,
    included,
)
from standarderror.generator.cli.importers.convert.raw_html import convert_html
from standarderror.generator.cli.importers.convert.splicing import Edit, margin_of, spliced
from standarderror.generator.formats.markdown.escaping import destination
from standarderror.generator.markdown.rules.attributes import ATTRIBUTES, read_attributes

_CELL = re.compile(r"(?:\\.|\$(?![\s\d])[^$]+(?<!\s)\$(?!\d)|[^|])+")
_CODE_SPAN = re.compile(r"(?<![`\\])(`++).+?(?<!`)\1(?!`)")
_TASK = re.compile(r"^\[([ xX])\] (?=\S)")
_IN_PLACE = ("inline", "tr_open", "definition", "colons", "heading_open")


def convert_blocks(markdown: str, page: Page) -> str:
    lines = markdown.split("\n")
    return spliced(lines, _edits(parse(markdown, page.document.dialect), lines, page))


def _edits(tokens: list[Token], lines: list[str], page: Page) -> Iterator[Edit]:
    done = 0
    for at, token in enumerate(tokens):
        if not token.map or not done <= token.map[0] < len(lines):
            continue
        # A definition's term has no length.
        start, end = token.map[0], max(token.map[1], token.map[0] + 1)
        margin = margin_of(token, lines[start])
        if token.type == "myst_block_break" and _is_removed(token):
            end = _end_of_cell(tokens[at + 1 :], len(lines))
            new: str | None = comment("\n".join(lines[start + 1 : end]))
        else:
            new = _block(token, tokens[at + 1 : at + 2], lines[start][len(margin) :], page)
        if new is None:
            continue
        if token.type == "inline" and at > 1 and tokens[at - 2].type == "list_item_open":
            new = _TASK.sub(lambda box: "☐ " if box[1] == " " else "☑ ", new)
        # A fence needs no blank lines around it, but what it becomes may.
        is_apart = token.type not in _IN_PLACE and not new.startswith("```")
        done = end
        yield Edit(start, end, margin, new, is_apart)


def _row(typed: str, page: Page) -> str:
    def cell(found: re.Match[str]) -> str:
        text = convert_inlines(found[0], page)
        # To MyST, `\|` in a cell is a single bar even in a formula.
        return spell_out_bars(text, double="") if page.document.dialect == "myst" else text

    if page.document.dialect == "quarto":  # To Pandoc, a bar in a code span ends no cell.
        typed = _CODE_SPAN.sub(lambda found: re.sub(r"(?<!\\)\|", r"\\|", found[0]), typed)
    return _CELL.sub(cell, typed)


def _block(token: Token, after: list[Token], first: str, page: Page) -> str | None:
    match token.type:
        case "myst_target":
            page.targets.append(token.content)
            return ""
        case "myst_line_comment":
            return comment(token.content.strip())
        case "myst_block_break":
            return ""
        case "heading_open":
            return convert_heading(int(token.tag[1]), after[0].content, page)
        case "inline":
            return _paragraph(token.content, page)
        case "tr_open":
            return page.anchor_block() + _row(first, page)
        case "definition":
            return _definition(token, page)
        case "html_block":
            return page.anchor_block() + convert_html(dedent(token.content).strip("\n"), page)
        case "colons":
            return convert_colons(token.info, page)
        case "fence" | "colon_fence" if page.document.dialect == "quarto":
            return convert_fence(token, page)
        case "fence" | "colon_fence":
            return _fence(token, page)
    return None


def _paragraph(text: str, page: Page) -> str:
    if page.document.dialect == "myst":
        # A line of attributes belongs to the block below it.
        top, _, rest = text.partition("\n")
        if ATTRIBUTES.fullmatch(top.strip()):
            page.targets += filter(None, [read_attributes(top).label])
            return _paragraph(rest, page) if rest else ""
        name = re.fullmatch(r"\{\{\s*([\w-]+)\s*\}\}", text)
        if (
            name
            and re.search(r"```|:::|\n\n", value := str(page.substitutions.get(name[1])))
            and name[1] not in page.including
        ):
            page.including.append(name[1])
            new = convert_blocks(value, page)
            page.including.pop()
            return new
        if glued := re.fullmatch(r"\{glue(?::|:any)?\}`([^`]+)`", text):
            return convert_blocks(f"```{{glue}} {glued[1]}\n```", page)
        if page.targets and re.fullmatch(r"\$\$[^$]+\$\$", text):
            text += f" ({page.targets.pop()})"
    parts = INCLUDE.split(text)
    if len(parts) > 1:
        return paragraphs(
            *(
                included(part, page, lambda text: convert_blocks(text, page))
                if at % 2
                else convert_inlines(part, page)
                for at, part in enumerate(parts)
            )
        )
    return page.anchor_block() + convert_inlines(text, page)


def _fence(token: Token, page: Page) -> str | None:
    directive = read_directive(token)
    if directive is None:
        language = "".join(token.info.split()[:1])
        text = token.content.removesuffix("\n")
        if language == "math":
            return f"$$\n{text}\n$$"
        return page.anchor_block() + code.listing(text, language, page)
    if directive.name == "index":  # A label above it belongs to the heading below.
        return ""
    directive = replace(directive, names=(*directive.names, *page.take_targets()))
    return convert_directive(directive, page, lambda text: convert_blocks(text, page).strip("\n"))


def _definition(token: Token, page: Page) -> str | None:
    url = token.meta["url"]
    try:
        address = links.new_url(url, page)
    except links.BrokenLinkError as error:
        # `[//]: # (remark)` and its like are used as comments.
        return unconverted(str(error), f"[{token.meta['label']}]: {url}")
    if address == url:
        return None
    return f"[{token.meta['label']}]: {destination(address, token.meta['title'])[1:-1]}"


def _is_removed(cell_break: Token) -> bool:
    with suppress(ValueError, AttributeError):
        return "remove-cell" in code.tags_of(json.loads(cell_break.content))
    return False


def _end_of_cell(tokens: list[Token], last: int) -> int:
    starts = (
        token.map[0]
        for token in tokens
        if token.map
        and (token.type == "myst_block_break" or (not token.level and "{code-cell}" in token.info))
    )
    return next(starts, last)
