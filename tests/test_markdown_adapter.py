"""What markdown/rules/adapter.py assumes about the inside of markdown-it and its plugins."""

import inspect
import re

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock

from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules import adapter
from standarderror.generator.markdown.rules.grammar import grammar


def inline(text):
    md = grammar(fragment=False)
    return md.inline.parse(text, md, {"reading": Reading("a.md"), "line": 1}, [])


def test_the_parse_that_we_replace_still_does_only_what_ours_repeats():
    calls = re.findall(r"([\w.]+)\(", inspect.getsource(ParserInline.parse))
    assert calls == ["parse", "StateInline", "self.tokenize", "self.ruler2.getRules", "rule"]


def test_every_token_is_made_by_a_method_that_we_override():
    tokens = inline("a *b*\n`c` &amp; \\* <i>\n[d](e) <https://f.org> ~~g~~ ![h](i)")
    assert all("line" in token.meta for token in tokens)
    assert [token.meta["line"] for token in tokens if token.type == "softbreak"] == [1, 2]
    assert " & * " in [token.content for token in tokens]


def test_the_footnote_plugin_gives_a_name_or_the_tokens_of_a_note():
    named, _, written = inline("[^a]\n^[b]")
    assert (named.content, named.children, named.meta) == ("a", None, {"line": 1})
    assert ([token.content for token in written.children], written.meta) == (["b"], {"line": 2})


def test_cells_and_rows_are_split_as_we_expect():
    assert adapter.split_cells(r"a|b\|c|") == ["a", "b|c", ""]
    state = StateBlock("a\n   b c\n", MarkdownIt(), {}, [])
    assert [adapter.row(state, line) for line in (0, 1)] == ["a", "b c"]


def test_the_patterns_for_html_match_whole_tags_and_capture_nothing():
    for pattern, text in (
        (adapter.OPEN_TAG, "<a\nhref='b' c>"),
        (adapter.CLOSE_TAG, "</a >"),
        (adapter.ATTRIBUTE_NAME, "data-a"),
        (adapter.ATTRIBUTE_VALUE, '"a b"'),
    ):
        assert re.fullmatch(pattern, text).groups() == ()
