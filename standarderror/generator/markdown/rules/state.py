"""markdown-it's inline parser, made to give every token its line."""

import re
from bisect import bisect_left
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.reading import Reading


class LineState(StateInline):
    def __init__(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> None:
        super().__init__(src, md, env, tokens)
        # Alt text and inline footnotes are parsed apart, from the middle of another parse.
        outer: LineState | None = env.get("outer")
        self.first_line: int = outer.line if outer else env["line"]
        self.reading: Reading = env["reading"]
        self.breaks = [found.start() for found in re.finditer("\n", src)]

    @property
    def line(self) -> int:
        return self.first_line + bisect_left(self.breaks, self.pos)

    def pushPending(self) -> Token:
        token = super().pushPending()
        token.meta["line"] = self.line
        return token

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        # As plain text, escapes and entities are joined to their neighbours by markdown-it.
        token = super().push("text" if ttype == "text_special" else ttype, tag, nesting)
        token.meta["line"] = self.line
        return token


class LineParser(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        outer = env.get("outer")
        state = env["outer"] = LineState(src, md, env, tokens)
        self.tokenize(state)
        env["outer"] = outer
        for rule in self.ruler2.getRules(""):
            rule(state)
        return tokens

    def skipToken(self, state: StateInline) -> None:
        assert isinstance(state, LineState)
        check_nesting(state.level, state.line)
        super().skipToken(state)
