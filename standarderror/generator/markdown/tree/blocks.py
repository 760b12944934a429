"""Block tokens to nodes."""

import re
from collections import deque
from functools import partial
from typing import Any

from markdown_it.token import Token

from standarderror.generator.markdown.code.fences import read_fence
from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.adapter import parse_from_line
from standarderror.generator.markdown.rules.answers import note_answers_in
from standarderror.generator.markdown.rules.attributes import report_unused, split_attributes
from standarderror.generator.markdown.rules.containers import read_opening
from standarderror.generator.markdown.rules.grammar import grammar
from standarderror.generator.markdown.tree.containers import is_held_back, read_container
from standarderror.generator.markdown.tree.footnotes import Footnotes
from standarderror.generator.markdown.tree.grid_tables import read_grid
from standarderror.generator.markdown.tree.html_with_markdown import read_html_block
from standarderror.generator.markdown.tree.inlines import read_figure, read_inlines
from standarderror.generator.markdown.tree.tables import (
    CAPTION,
    read_table,
    report_simple_table,
    with_caption,
)
from standarderror.generator.model import nodes
from standarderror.generator.model.containers import NO_SLIDE
from standarderror.generator.model.lecture import Options
from standarderror.generator.model.nodes import BlockNode, Blocks, Inlines

_TABLES = ("table_open", "grid_table")
_PAGE_BREAK = re.compile(r"\{\{<\s*pagebreak\s*>\}\}|\\newpage|\\pagebreak")
# Text that can only be a paragraph.
_ONE_LINE = re.compile(r"\s*+(?:(?![-+*] |\d+[.)] |\$\$|!\[|[#>])[^\n]*+)\s*+")


class BlockReader:
    """A reader of one text's tokens, first to last. Each method takes the tokens it uses."""

    def __init__(self, markdown: str, defaults: Options, reading: Reading) -> None:
        self._lines, self._defaults, self._reading = markdown.split("\n"), defaults, reading
        self._parser = grammar(fragment=reading.fragment)
        self._env: dict[str, Any] = {"reading": reading}
        self.tokens = self._parser.block.parse(markdown, self._parser, self._env, []) or []
        self._rest = deque(self.tokens)
        self.footnotes = Footnotes(reading)

    def read(self) -> Blocks:
        return self._blocks(0)

    def inlines(self, markdown: str, line: int, *, one_line: bool = False) -> Inlines:
        tokens = self._inline_tokens(markdown, line)
        for token in tokens if one_line else ():
            if token.type in ("softbreak", "hardbreak"):
                token.type, token.content = "text", " "
        return read_inlines(tokens, self._reading)

    def _inlines_apart(self, markdown: str, line: int, reading: Reading) -> Inlines:
        """With a `reading` of their own, so that they can be thrown away."""
        env = self._env | {"reading": reading, "line": line}
        return read_inlines(self._parser.inline.parse(markdown, self._parser, env, []), reading)

    def _inline_tokens(self, markdown: str, line: int) -> list[Token]:
        self._env["line"], padded = line, self._reading.padded
        tokens = self._parser.inline.parse(markdown, self._parser, self._env, [])
        # Two trailing spaces break a line. If the last line has them too, they are an accident.
        if line + markdown.count("\n") not in padded:
            for token in tokens:
                if token.type == "softbreak" and token.meta["line"] in padded:
                    token.type = "hardbreak"
        return tokens

    def _blocks(self, depth: int, container_line: int = 0) -> Blocks:
        """Up to the token that closes their parent, which a line of colons does for a container."""
        found: list[BlockNode] = []
        while self._rest and self._rest[0].nesting >= 0:
            token = self._rest.popleft()
            line = token.require_map()[0] + 1
            if token.type == "colons" and not token.info:
                if container_line:
                    return tuple(found)
                advice = "Remove it, or indent it as the line that opens its container."
                self._reading.error(line, "this `:::` closes no container", advice)
            elif token.type == "footnote_reference_open":
                self.footnotes.define(token.meta["label"], line, self._inside(line, depth))
            else:
                found.append(self._block(token, line, depth))
        if container_line:
            advice = "End it with a line of `:::`, indented as this one is."
            self._reading.error(container_line, "this container is never closed", advice)
        return tuple(found)

    def _inside(self, line: int, depth: int) -> Blocks:
        check_nesting(depth + 1, line)
        body = self._blocks(depth + 1)
        self._rest.popleft()
        return body

    def _text(self) -> str:
        """What a paragraph or a heading holds."""
        inline, _closing = self._rest.popleft(), self._rest.popleft()
        note_answers_in(inline, self._reading)
        return inline.content

    def _block(self, token: Token, line: int, depth: int) -> BlockNode:
        reading = self._reading
        note_answers_in(token, reading)
        match token.type:
            case "paragraph_open":
                return self._paragraph(token, line, depth)
            case "heading_open":
                return self._heading(token, line)
            case "bullet_list_open" | "ordered_list_open":
                items = []
                while (item := self._rest.popleft()).nesting > 0:
                    items.append(self._inside(item.require_map()[0] + 1, depth + 1))
                start = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                return nodes.ItemList(line, tuple(items), token.markup, start)
            case "blockquote_open":
                return nodes.Quotation(line, self._inside(line, depth))
            case "alert_open":
                self._rest.popleft()
                self._text()  # markdown-it's own title for the alert
                kind = f"callout-{token.info.lower()}"
                return nodes.Container(line, kind, (), self._inside(line, depth))
            case "colons":
                return self._container(token.info, line, depth)
            case "table_open" | "grid_table":
                return self._table(token, depth)
            case "dl_open":
                return self._terms(line, depth)
            case "fence" if not reading.fragment:
                return read_fence(token, self._defaults, self.inlines, reading)
            case "fence" | "code_block":
                return nodes.Listing(line, token.content, token.info.strip())
            case "html_block":
                return read_html_block(token.content, line, self._inlines_apart, reading)
            case "math_block":
                return nodes.Equation(line, token.meta["node"])
            case "hr":
                report_simple_table(line, self._lines, reading)
                return nodes.Rule(line)
        raise AssertionError(f"markdown-it gave an unknown token: {token.type}")

    def _heading(self, token: Token, line: int) -> nodes.Heading:
        text, attributes = split_attributes(self._text())
        report_unused(attributes, (NO_SLIDE,), "heading", line, self._reading)
        if token.markup == "-" and re.search(
            r"(?m)^(title|draft|episode|echo|release|solutions):", text
        ):
            advice = "Put it at the very top of the file, between two lines of `---`."
            self._reading.error(line, "this front matter would be published as text", advice)
        level, content = int(token.tag[1]), self.inlines(text, line)
        on_slides = NO_SLIDE not in attributes.classes
        return nodes.Heading(line, level, content, attributes.label, on_slides=on_slides)

    def _paragraph(self, token: Token, line: int, depth: int) -> BlockNode:
        text, reading = self._text(), self._reading
        is_above_a_table = self._rest and self._rest[0].type in _TABLES
        if is_above_a_table and CAPTION.match(text) and (text[0] == ":" or "{#tbl-" in text):
            return self._table(self._rest.popleft(), depth, (line, text))
        if _PAGE_BREAK.fullmatch(text):
            return nodes.Container(line, "pagebreak", (), ())
        tokens = self._inline_tokens(text, line)
        figure = read_figure(tokens, reading)
        return figure or nodes.Paragraph(line, read_inlines(tokens, reading), token.hidden)

    def _table(self, token: Token, depth: int, above: tuple[int, str] | None = None) -> BlockNode:
        line, rest = token.require_map()[0] + 1, self._rest
        if token.type == "grid_table":
            check_nesting(depth + 1, line)
            grid = read_grid(line, token.meta["drawing"], partial(self._cell, depth=depth + 1))
            caption = line, ""
        else:
            grid, caption = read_table(line, rest, self._lines, self.inlines, self._reading)
        if above and caption[1]:
            self._reading.error(above[0], "this table has two captions", "Remove one.")
        caption = above or caption
        is_paragraph = rest and rest[0].type == "paragraph_open"
        if not caption[1] and is_paragraph and CAPTION.match(rest[1].content):
            caption = rest.popleft().require_map()[0] + 1, self._text()
        return with_caption(grid, *caption, self.inlines, self._reading)

    def _cell(self, markdown: str, line: int, depth: int) -> Blocks:
        """The blocks in one cell of a grid table."""
        if _ONE_LINE.fullmatch(markdown):
            return (nodes.Paragraph(line, self.inlines(markdown.strip(), line)),)
        outer = self._rest, self._lines
        env = {"reading": self._reading, "references": self._env.setdefault("references", {})}
        self._rest = deque(parse_from_line(markdown + "\n", line, self._parser, env))
        self._lines = [""] * (line - 1) + markdown.split("\n")
        body = self._blocks(depth)
        self._rest, self._lines = outer
        return body

    def _terms(self, line: int, depth: int) -> nodes.Container:
        """A second definition of one term is an entry with no title."""
        entries = []
        title: Inlines = ()
        while (token := self._rest.popleft()).nesting > 0:
            start = token.require_map()[0] + 1
            if token.type == "dt_open":
                title = self.inlines(self._text(), start)
            else:
                entries.append(nodes.Container(start, "term", title, self._inside(start, depth)))
                title = ()
        return nodes.Container(line, "terms", (), tuple(entries))

    def _container(self, opening: str, line: int, depth: int) -> BlockNode:
        attributes = read_opening(opening, line, self._reading)
        check_nesting(depth + 1, line)
        strays = self._reading.stray_answers
        outside = len(strays)
        body = self._blocks(depth + 1, line)
        node = read_container(line, attributes, body, self.inlines, self._reading)
        if is_held_back(attributes, self._reading):
            del strays[outside:]
        return node
