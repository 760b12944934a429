"""Inline nodes as Markdown, with the results in place of what computed them."""

from html import escape
from typing import assert_never

from standarderror.generator.formats.markdown import escaping
from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Address, InlineNode, Inlines


class InlineMarkdown:
    """Writes inline nodes, and keeps in `notes` the footnotes whose text has yet to be written."""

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

    def _inline(self, node: InlineNode) -> str:
        match node:
            case nodes.Words():
                return escaping.text(node.text)
            case nodes.Break():
                return "\\\n" if node.hard else "\n"
            case nodes.Code():
                return escaping.code(node.text)
            case nodes.Styled():
                return node.marker + self.inline(node.content) + node.marker
            case nodes.InlineValue():
                return escaping.text(" ".join(node.text.split()))
            case nodes.Claimed() | nodes.TypedNumber():
                return self.inline(node.content)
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
    """With its values filled in and its number as a tag, unless it numbers itself."""
    parts = (
        part.text if isinstance(part, nodes.Code) else escaping.tex(part.text)
        for part in formula.parts
    )
    text = "\n".join(filter(None, "".join(parts).strip().split("\n")))
    is_numbered = "\\tag" in text or "\\begin{align" in text or "\\begin{equation" in text
    return f"{text} \\tag{{{formula.number}}}" if formula.number and not is_numbered else text
