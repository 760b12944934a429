"""Gives block-level tokens their labels, captions and titles, before the inline parse."""

import re

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.marks import find_marks
from standarderror.generator.markdown.rules.attributes import split_attributes
from standarderror.generator.markdown.tokens import new_part

CAPTION = re.compile(r"(?:[Tt]able)?: +")


def number_lines(tokens: list[Token]) -> None:
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        token.meta["line"] = line


def arrange(tokens: list[Token], lines: list[str], log: Log) -> list[Token]:
    arranged: list[Token] = []
    table = 0
    for token in tokens:
        arranged.append(token)
        match token.type:
            case "alert_open" if token.markup == ">":
                token.attrs, token.info = {}, ""
                token.meta |= {"kind": token.meta["kind"].lower(), "label": ""}
            case "alert_title_close":
                del arranged[-3:]
            case "heading_close":
                _finish_heading(arranged, log)
            case "table_open":
                table, token.meta["label"] = len(arranged) - 1, ""
            case "table_close":
                _finish_table(arranged, table, lines, log)
            case "paragraph_close" if len(arranged) > 3 and arranged[-4].type == "table_close":
                if _add_caption(arranged[table], arranged[-2].content, arranged[-2].meta["line"]):
                    del arranged[-3:]
    return arranged


def _finish_heading(tokens: list[Token], log: Log) -> None:
    opening, inline = tokens[-3:-1]
    inline.content, attributes = split_attributes(inline.content)
    opening.meta |= {"label": attributes.label, "title": False}
    if opening.markup == "-" and re.search(r"(?m)^(title|draft|episode|echo):", inline.content):
        advice = "Put it at the very top of the file, between two lines of `---`."
        log.error(opening.meta["line"], "this front matter would be published as text", advice)
    callout = tokens[-4] if len(tokens) > 3 else opening
    if (callout.type, callout.markup) == ("alert_open", ":::") and not callout.children:
        callout.children = [new_part("title", inline.meta["line"], inline.content)]
        del tokens[-3:]


def _finish_table(tokens: list[Token], start: int, lines: list[str], log: Log) -> None:
    rows = [index for index in range(start, len(tokens)) if tokens[index].type == "tr_open"]
    width = sum(token.type == "th_open" for token in tokens[start:])
    # A caption with no blank line above it was read as one more row.
    line = tokens[rows[-1]].meta["line"]
    if rows[1:] and not lines[line - 1].lstrip("> \t").startswith("|"):
        cells = [token.content for token in tokens[rows[-1] :] if token.type == "inline"]
        if not any(cells[1:]) and _add_caption(tokens[start], cells[0], line):
            del tokens[rows.pop() : -2]
    for line in (tokens[row].meta["line"] for row in rows):
        text = lines[line - 1].lstrip("> \t").removeprefix("|")
        if any(cell.strip() for cell in escapedSplit(text)[width:]) and not find_marks(text):
            advice = "Write a `|` inside a cell as `\\|`, or add a column to the heading."
            if line != tokens[rows[0]].meta["line"]:
                log.warn(line, "this row has more cells than the table, and loses the rest", advice)


def _add_caption(table: Token, text: str, line: int) -> bool:
    if table.children or not (found := CAPTION.match(text)):
        return False
    caption, attributes = split_attributes(text[found.end() :])
    table.meta["label"] = attributes.label
    table.children = [new_part("tbl-cap", line, caption)]
    return True


def make_figures(tokens: list[Token]) -> list[Token]:
    """After the inline parse: an image that is alone and has a label or a `fig-alt` is a figure."""
    made: list[Token] = []
    for token in tokens:
        made.append(token)
        children = made[-2].children or [] if token.type == "paragraph_close" else []
        image = children[0] if len(children) == 1 and children[0].type == "image" else None
        if image and (image.meta["label"] or "fig-alt" in image.meta):
            texts = {"fig-cap": image.children, "fig-alt": image.meta.pop("fig-alt", None)}
            image.type, image.tag, image.block, image.children = "figure", "figure", True, []
            for name, text in texts.items():
                if text:
                    image.children.append(new_part(name, text[0].meta["line"]))
                    image.children[-1].children = text
            made[-3:] = [image]
    return made
