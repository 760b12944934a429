"""Block tokens to nodes."""

import re
from collections import deque
from typing import Any

from markdown_it.token import Token

from standarderror.generator.markdown.code.fences import read_fence
from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.attributes import report_unused, split_attributes
from standarderror.generator.markdown.rules.containers import read_opening
from standarderror.generator.markdown.rules.grammar import grammar
from standarderror.generator.markdown.rules.maths.definitions import holds_only_definitions
from standarderror.generator.markdown.tree.containers import read_container
from standarderror.generator.markdown.tree.footnotes import Footnotes
from standarderror.generator.markdown.tree.inlines import read_figure, read_inlines
from standarderror.generator.markdown.tree.raw_html import read_html
from standarderror.generator.markdown.tree.tables import read_table
from standarderror.generator.model import nodes
from standarderror.generator.model.lecture import Options
from standarderror.generator.model.nodes import BlockNode, Blocks, Inlines


class BlockReader:
    """Reads one text's tokens from first to last. Each method takes the tokens that it uses."""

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
            advice = "End it with a line of `:::`, indented as this one is and not under raw HTML."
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
        return inline.content

    def _block(self, token: Token, line: int, depth: int) -> BlockNode:
        reading = self._reading
        match token.type:
            case "paragraph_open":
                tokens = self._inline_tokens(self._text(), line)
                figure = read_figure(tokens, reading)
                return figure or nodes.Paragraph(line, read_inlines(tokens, reading), token.hidden)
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
            case "colons" if token.info.strip("{. }") == "hidden":
                return self._hidden_macros(line, depth)
            case "colons":
                return self._container(token.info, line, depth)
            case "table_open":
                return read_table(line, self._rest, self._lines, self.inlines, reading)
            case "fence" if not reading.fragment:
                return read_fence(token, self._defaults, self.inlines, reading)
            case "fence" | "code_block":
                return nodes.Listing(line, token.content, token.info.strip())
            case "html_block":
                return nodes.RawBlock(line, read_html(token.content, line, reading))
            case "math_block":
                return nodes.Equation(line, token.meta["node"])
            case "hr":
                return nodes.Rule(line)
        raise AssertionError(f"markdown-it gave an unknown token: {token.type}")

    def _heading(self, token: Token, line: int) -> nodes.Heading:
        text, attributes = split_attributes(self._text())
        report_unused(attributes, (), "heading", line, self._reading)
        if token.markup == "-" and re.search(r"(?m)^(title|draft|episode|echo):", text):
            advice = "Put it at the very top of the file, between two lines of `---`."
            self._reading.error(line, "this front matter would be published as text", advice)
        return nodes.Heading(line, int(token.tag[1]), self.inlines(text, line), attributes.label)

    def _hidden_macros(self, line: int, depth: int) -> nodes.Group:
        """Definitions show nothing anyway, so they need no hiding."""
        check_nesting(depth + 1, line)
        body = self._blocks(depth + 1, line)
        if not all(map(holds_only_definitions, body)):
            advice = "Move the rest out, or put it in a comment."
            self._reading.error(line, "a hidden container can hold only TeX definitions", advice)
        return nodes.Group(line, body)

    def _container(self, opening: str, line: int, depth: int) -> BlockNode:
        attributes = read_opening(opening, line, self._reading)
        check_nesting(depth + 1, line)
        body = self._blocks(depth + 1, line)
        return read_container(line, attributes, body, self.inlines, self._reading)
