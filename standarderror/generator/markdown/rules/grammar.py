"""The markdown-it parser for lectures."""

from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

from standarderror.generator.markdown.limits import (
    MAX_NESTING,
    MAX_TABLE_CELLS,
    LimitError,
    check_nesting,
)
from standarderror.generator.markdown.rules.adapter import LineParser, footnote, footnote_definition
from standarderror.generator.markdown.rules.attributes import image_with_attributes
from standarderror.generator.markdown.rules.containers import colons, html_up_to_colons
from standarderror.generator.markdown.rules.grid_tables import grid_table
from standarderror.generator.markdown.rules.harmless_tags import harmless_tag
from standarderror.generator.markdown.rules.links import link_with_attributes
from standarderror.generator.markdown.rules.maths.bars import HIDDEN_BAR, hide_bars
from standarderror.generator.markdown.rules.maths.block import block_maths
from standarderror.generator.markdown.rules.maths.inline import inline_maths
from standarderror.generator.markdown.rules.pandoc import script
from standarderror.generator.markdown.rules.references import citation, citation_in_text, reference
from standarderror.generator.markdown.rules.shortcodes import shortcode
from standarderror.generator.markdown.rules.spans import skip_condition, span
from standarderror.generator.markdown.rules.terms import terms
from standarderror.generator.markdown.rules.unread import stray
from standarderror.generator.markdown.rules.values import code_span


@cache
def grammar(*, fragment: bool) -> MarkdownIt:
    # Our own limit is met first: past its own, markdown-it drops content in silence.
    options = {"html": not fragment, "alerts": True, "maxNesting": 2 * MAX_NESTING}
    md = MarkdownIt("commonmark", options).enable("table")
    md.inline = LineParser()
    md.inline.ruler.disable("linkify")

    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    md.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    md.block.ruler.before("table", "maths", block_maths, interrupts)
    md.block.ruler.before("table", "colons", colons, interrupts)
    md.block.ruler.at("html_block", html_up_to_colons, {"alt": interrupts["alt"][:3]})
    md.block.ruler.before("table", "grid_table", grid_table)
    md.block.ruler.before("paragraph", "terms", terms, {"alt": ["paragraph"]})
    md.block.ruler.before("maths", "nesting", _nesting)

    inline: Any = md.inline.ruler  # our rules take the `LineState` that `LineParser` gives them
    inline.before("escape", "maths", inline_maths)
    inline.at("backticks", code_span)
    inline.at("image", image_with_attributes)
    inline.at("link", link_with_attributes)
    inline.before("link", "span", span)
    for rule in (skip_condition, reference, citation, citation_in_text, script, stray):
        inline.push(rule.__name__, rule)
    if fragment:
        inline.before("html_inline", "harmless_tag", harmless_tag)
    else:
        md.block.ruler.before("reference", "footnote", footnote_definition, interrupts)
        inline.before("reference", "footnote", footnote)
        inline.before("stray", "shortcode", shortcode)
    return md


def _nesting(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    check_nesting(state.level, start + 1)
    return False


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it's rule, reading a copy of the text in which formulas have no bars."""
    if "barless" not in state.env:
        state.env["barless"] = hide_bars(state.src)
    before, typed, state.src = len(state.tokens), state.src, state.env["barless"]
    is_table = _bounded_table(state, start, end, silent)
    state.src = typed
    for token in state.tokens[before:]:
        token.content = token.content.replace(HIDDEN_BAR, "|")
    return is_table


def _bounded_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Short rows are filled with empty cells, so a small file could ask for millions."""
    before = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    state.env["cells"] = state.env.get("cells", 0) + (len(state.tokens) - before) // 3
    if state.env["cells"] > MAX_TABLE_CELLS:
        message = f"the tables have more than the limit of {MAX_TABLE_CELLS:,} cells"
        raise LimitError(start + 1, message, "Offer the data as a download.")
    return True
