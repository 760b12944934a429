"""Markdown to finished tokens: the passes that a lecture and a fragment share."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from markdown_it.token import Token

from standarderror.generator.markdown.fences import read_fence
from standarderror.generator.markdown.grammar import grammar
from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.links import resolve
from standarderror.generator.markdown.raw_html import read_html
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.containers import pair_containers
from standarderror.generator.markdown.structure import arrange, make_figures, number_lines
from standarderror.generator.markdown.tokens import walk
from standarderror.generator.model.lecture import Options


@dataclass(frozen=True)
class Document:
    """`padded` holds the lines that ended in two spaces before the text was cleaned."""

    reading: Reading
    defaults: Options = field(default_factory=Options)
    padded: Collection[int] = ()
    env: dict[str, Any] = field(default_factory=dict)

    def parse(self, markdown: str) -> list[Token]:
        reading = self.env["reading"] = self.reading
        md = grammar(fragment=reading.fragment)
        tokens = md.block.parse(markdown, md, self.env, []) or []
        number_lines(tokens)
        tokens = arrange(pair_containers(tokens, reading), markdown.split("\n"), reading)
        for token in tokens:
            if token.type == "fence" and not reading.fragment:
                read_fence(token, self.defaults, reading)
            elif token.type == "html_block":
                read_html(token, reading)
            for inline in [token, *(token.children or ())]:
                if inline.type == "inline":
                    self.parse_inline(inline)
        return make_figures(tokens)

    def parse_inline(self, inline: Token) -> None:
        md = grammar(fragment=self.reading.fragment)
        first = self.env["line"] = inline.meta["line"]
        inline.children = md.inline.parse(inline.content, md, self.env, [])
        # Two spaces ask for a line break, unless the last line has them too, where they cannot.
        stray = first + inline.content.count("\n") in self.padded
        for token in inline.children:
            check_nesting(token.level, token.meta["line"])
            if token.type == "softbreak" and token.meta["line"] in self.padded and not stray:
                token.type = "hardbreak"

    def resolve_links(self, tokens: list[Token]) -> None:
        """Once footnotes are in place, so that links in those that are not shown don't count."""
        for token in walk(tokens):
            line = token.meta["line"] if token.nesting >= 0 else 0
            if token.type == "html_inline":
                read_html(token, self.reading)
            elif token.type in ("link_open", "image", "figure"):
                url = token.attrs["href" if token.type == "link_open" else "src"]
                token.meta["target"] = resolve(str(url), line, self.reading)
            if token.type == "image":
                token.children = token.meta.pop("fig-alt", token.children)
                if token.meta.pop("label").startswith("fig-"):
                    message = "a labelled image must be alone in its paragraph"
                    self.reading.error(line, message, "Leave a blank line above and below it.")
