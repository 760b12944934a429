"""Inline tokens back to Markdown, with the results in place of what computed them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from urllib.parse import quote

from markdown_it.token import Token

from standarderror.generator.formats.html.links import media_name
from standarderror.generator.formats.html.markup import (
    absolute_url,
    fragment_url,
    page_url,
    text_of,
)
from standarderror.generator.formats.html.writer import Node, Writer, nest
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.markdown.tokens import Target


@dataclass
class InlineMarkdown:
    """`notes` holds the first references to footnotes whose text has yet to be written."""

    writer: Writer
    notes: list[Token] = field(default_factory=list)

    def inline(self, tokens: Iterable[Token] | None) -> str:
        return self._join(nest(tokens or ()))

    def line(self, tokens: Iterable[Token] | None) -> str:
        return self.inline(tokens).replace("\\\n", " ").replace("\n", " ")

    def url(self, target: Target) -> str:
        source, fragment = self.writer.lecture.source, fragment_url(target.fragment)
        match target.kind:
            case "external":
                return target.path
            case "file":
                name = media_name(source.folder, source.slug, target.path)
                return self.beside_page(quote(name)) + fragment
            case "lecture":
                return self.on_site(page_url(target.path)) + fragment
            case "anchor":
                return self.beside_page("") + fragment or "#"

    def on_site(self, url: str) -> str:
        """Absolute where the course has an address, so that it works from another site."""
        settings = self.writer.course.settings
        return absolute_url(settings, url) if settings.base_url else self.writer.to_root + url

    def beside_page(self, url: str) -> str:
        if not self.writer.course.settings.base_url:
            return url
        return self.on_site(page_url(self.writer.lecture.source.slug) + url)

    def note_mark(self, number: int) -> str:
        return f"[^{number}]"

    def image(self, token: Token, alt: Iterable[Token] | None) -> str:
        where = escaping.destination(self.url(token.meta["target"]), token.attrs.get("title"))
        return f"![{escaping.text(self.writer.text(alt))}]{where}"

    def tex(self, token: Token) -> str:
        parts = (
            part if isinstance(part, str) else escaping.tex(self.writer.value(part))
            for part in token.meta["parts"]
        )
        tex = "\n".join(filter(None, "".join(parts).strip().split("\n")))
        number = self.writer.equations.get(token.meta["label"], "").strip("()")
        is_numbered = "\\tag" in tex or "\\begin{align" in tex or "\\begin{equation" in tex
        return f"{tex} \\tag{{{number}}}" if number and not is_numbered else tex

    def raw_html(self, token: Token) -> str:
        parts = token.meta["parts"]
        return "".join(part if isinstance(part, str) else escape(self.url(part)) for part in parts)

    def _join(self, nodes: Iterable[Node]) -> str:
        pieces = [""]
        for piece in filter(None, map(self._inline, nodes)):
            # Neighbours must not add up to an image, a link or a footnote's definition.
            if pieces[-1].endswith("!") and piece.startswith("["):
                pieces[-1] = pieces[-1][:-1] + "\\!"
            elif pieces[-1].startswith("[^") and piece.startswith(("(", ":")):
                piece = "\\" + piece
            pieces.append(piece)
        return "".join(pieces)

    def _inline(self, node: Node) -> str:
        token = node.token
        match token.type:
            case "value":
                return escaping.text(" ".join(self.writer.value(token.meta["step"]).split()))
            case "code_inline":
                return escaping.code(token.content)
            case "softbreak":
                return "\n"
            case "hardbreak":
                return "\\\n"
            case "em_open" | "strong_open" | "s_open":
                return token.markup + self._join(node.children) + token.markup
            case "claim_open" | "literal_open":
                return self._join(node.children)
            case "link_open":
                url, title = self.url(token.meta["target"]), token.attrs.get("title")
                return f"[{self._join(node.children)}]{escaping.destination(url, title)}"
            case "image":
                return self.image(token, token.children)
            case "math_inline":
                signs = "$$" if token.meta["display"] else "$"
                return signs + self.tex(token).replace("\n", " ") + signs
            case "html_inline":
                return self.raw_html(token).replace("\n", " ")
            case "reference" | "citation":
                return escaping.text(text_of(self.writer.quiet([token])))
            case "footnote_ref":
                if token.children is not None:
                    self.notes.append(token)
                return self.note_mark(token.meta["number"])
            case _:
                return escaping.text(token.content)
