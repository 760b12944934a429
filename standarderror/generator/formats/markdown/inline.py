"""Inline nodes as Markdown, with the results in place of what computed them."""

import re
import unicodedata
from dataclasses import replace
from html import escape
from typing import assert_never

from standarderror.generator.formats.markdown import escaping
from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Address, InlineNode, Inlines

# A bar in an array's columns or in text is no symbol, so those are matched and left alone.
_BAR = re.compile(r"\\(?:begin\{array\}|text[a-z]*)\{[^{}]*\}|\\.|\|")


class InlineMarkdown:
    """A writer of inline nodes. `notes` are the footnotes whose text has yet to be written."""

    def __init__(self) -> None:
        self.notes: list[nodes.Note] = []

    def inline(self, content: Inlines) -> str:
        pieces = [""]
        for piece in filter(None, map(self._inline, content)):
            # Neighbours must not add up to an image, a link or a footnote's definition.
            if pieces[-1].endswith("!") and piece.startswith("["):
                pieces[-1] = pieces[-1][:-1] + "\\!"
            elif pieces[-1].startswith("[^") and piece.startswith(("(", ":")):
                piece = "\\" + piece
            pieces.append(piece)
        return "".join(pieces)

    def line(self, content: Inlines) -> str:
        return self.inline(content).replace("\\\n", " ").replace("\n", " ")

    def url(self, address: Address) -> str:
        return address.elsewhere

    def note_mark(self, number: int) -> str:
        return f"[^{number}]"

    def image(self, alt: str, address: Address, title: str = "") -> str:
        return f"![{escaping.text(alt)}]{escaping.destination(self.url(address), title)}"

    def raw_html(self, node: nodes.RawHtml) -> str:
        return "".join(
            part if isinstance(part, str) else escape(self.url(part.address)) for part in node.parts
        )

    def _styled(self, node: nodes.Styled) -> str:
        markdown = self.inline(node.content)
        if node.style == "span":
            return f" ({markdown})" if node.css_class == "margin" else markdown
        # Most readers of Markdown miss a marker between Chinese or Japanese punctuation and a word.
        is_missed = any(
            unicodedata.east_asian_width(each) in "WF" and not each.isalnum()
            for each in markdown[:1] + markdown[-1:]
        )
        if node.marker and not is_missed:
            return node.marker + markdown + node.marker
        return f"<{node.style}>{markdown}</{node.style}>"

    def _inline(self, node: InlineNode) -> str:
        match node:
            case nodes.Words():
                return escaping.text(node.text)
            case nodes.Break():
                return "\\\n" if node.hard else "\n"
            case nodes.Code():
                return escaping.code(node.text)
            case nodes.Styled():
                return self._styled(node)
            case nodes.InlineValue():
                return escaping.text(" ".join(node.text.split()))
            case nodes.Claimed() | nodes.TypedNumber():
                return self.inline(node.content)
            case nodes.Formula() if node.url:
                return escaping.text(node.text)
            case nodes.Formula():
                signs = "$$" if node.display else "$"
                return signs + tex(node).replace("\n", " ") + signs
            case nodes.Reference() | nodes.Citation():
                return escaping.text(plain_text((node,)))
            case nodes.Note():
                if node.body is not None:
                    self.notes.append(node)
                return self.note_mark(node.number)
            case nodes.Link():
                where = escaping.destination(self.url(node.target.address), node.title)
                return f"[{self.inline(node.content)}]{where}"
            case nodes.Image():
                return self.image(plain_text(node.alt), node.target.address, node.title)
            case nodes.RawHtml():
                return self.raw_html(node).replace("\n", " ")
            case _:
                assert_never(node)


def tex(formula: nodes.Formula) -> str:
    """With its values filled in."""
    return "".join(
        piece if isinstance(piece, str) else escaping.tex(formula.parts[piece].text)
        for piece in formula.tex
    )


def without_bars(formula: nodes.Formula) -> nodes.Formula:
    """For a table, where renderers disagree on what `\\|` means in a formula."""

    def spelt(bar: re.Match[str]) -> str:
        command = {"|": "\\vert", "\\|": "\\Vert"}.get(bar[0])
        gap = " " * bar.string[bar.end() : bar.end() + 1].isalpha()
        return command + gap if command else bar[0]

    pieces = (_BAR.sub(spelt, each) if isinstance(each, str) else each for each in formula.tex)
    return replace(formula, tex=tuple(pieces))
