"""All that we take from inside markdown-it and its plugins: subclasses, and undocumented names.

tests/test_markdown_adapter.py fails if a release changes any of it.

Our inline tokens add to `meta` their "line" and, if one of our rules made them, their "node".
"""

import re
from bisect import bisect_left
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.common import html_re
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Scanned
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import index as footnote_plugin

from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.cjk import CJK
from standarderror.generator.model.nodes import InlineNode

# The patterns by which markdown-it recognises HTML.
OPEN_TAG, CLOSE_TAG = html_re.open_tag, html_re.close_tag
ATTRIBUTE_NAME, ATTRIBUTE_VALUE = html_re.attr_name, html_re.attr_value

split_cells = escapedSplit
footnote_definition = footnote_plugin.footnote_def
# The plugin gives its rule only to a parser, where it goes just before the one for paragraphs.
definition_list = MarkdownIt("zero").use(deflist_plugin).block.ruler.getRules("")[-2]


class LineState(StateInline):
    """markdown-it's state for inline rules, made to give every token its line."""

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

    def add(self, node: InlineNode, nesting: Literal[0, 1] = 0) -> Token:
        """A token that stands for `node`. An opening one leaves the node's content to come."""
        token = self.push("node", "", nesting)
        token.meta["node"] = node
        return token

    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """Beside Chinese or Japanese, `**` needs no space to open or close at punctuation."""
        found = super().scanDelims(start, canSplitWord)
        end = start + found.length
        before, after = self.src[start - 1 : start], self.src[end : min(end + 1, self.posMax)]
        if not canSplitWord or (before + after).isascii() or not re.search(CJK, before + after):
            return found
        return Scanned(bool(after.strip()), bool(before.strip()), found.length)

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
    """markdown-it's inline parser, with a `LineState` and our limit on nesting."""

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


def parse_from_line(markdown: str, line: int, md: MarkdownIt, env: EnvType) -> list[Token]:
    """Block tokens for text that stands at `line`, without the cost of scanning blank lines."""
    state, before = StateBlock(markdown, md, env, []), [0] * (line - 1)
    for marks in (state.bMarks, state.eMarks, state.tShift, state.sCount, state.bsCount):
        marks[:0] = before
    state.lineMax += line - 1
    md.block.tokenize(state, line - 1, state.lineMax)
    return state.tokens


def row(state: StateBlock, line: int) -> str:
    """A line of the source, less its indentation and the markers of quotes and lists."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def footnote(state: LineState, silent: bool) -> bool:
    """The plugin's rules. The token gets a `[^name]` as `content`, or a `^[note]` as `children`."""
    if state.src[state.pos] not in "[^":
        return False
    line = state.line
    is_inline = footnote_plugin.footnote_inline(state, silent)
    if not (is_inline or footnote_plugin.footnote_ref(state, silent, always_match=True)):
        return False
    if not silent:
        token = state.tokens[-1]
        if is_inline:
            token.children = state.env["footnotes"]["list"][token.meta["id"]]["tokens"]
        else:
            token.content = token.meta["label"]
        token.meta = {"line": line}
    return True
