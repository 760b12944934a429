"""A document as HTML: its blocks, each followed by its footnotes and by notices about it.

Every id that the generator invents holds a colon, which the anchor of a heading cannot.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, assert_never

from standarderror.generator.formats.html import blocks
from standarderror.generator.formats.html.code import listing
from standarderror.generator.formats.html.containers import ContainerHtml
from standarderror.generator.formats.html.embedded import embedded, remark
from standarderror.generator.formats.html.inline import formula_html, inline_html
from standarderror.generator.formats.html.interactive import interactive
from standarderror.generator.formats.html.markup import element
from standarderror.generator.formats.html.notices import notice
from standarderror.generator.formats.html.tables import table
from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import BlockNode, Blocks, Document, Inlines
from standarderror.generator.model.origins import Origin, at_its_origin
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.tree import walk


class PageHtml(NamedTuple):
    """The parts of a page. `title` is "" if the author gave none, and something stands in."""

    title: str
    summary: str
    body: str


def to_html(
    document: Document, notices: Sequence[Problem] = (), origins: tuple[Origin, ...] = ()
) -> PageHtml:
    """A preview's `notices` stand after the block at their line, or else at the top."""
    path = document.source.path
    writer = Writer([problem for problem in notices if problem.path == path], origins)
    headings = walk(document, nodes.Heading)
    has_title = "title" in document.front.lines or any(each.is_title for each in headings)
    title = writer.inline(document.title) if has_title else ""
    summary = writer.inline(document.summary)
    body = "".join(notice(problem) for problem in notices if problem.path != path)
    body += writer.with_notes("") + writer.flow(document.body) + writer.notices_before(math.inf)
    return PageHtml(title, summary, body)


class Writer:
    """The writer of one page. Footnotes and notices wait in it for the end of their block."""

    def __init__(self, notices: Sequence[Problem], origins: tuple[Origin, ...] = ()) -> None:
        self._origins = origins
        self._notices = sorted(notices, key=lambda problem: problem.line)[::-1]
        self._notes: list[str] = []
        self._containers = ContainerHtml(self.inline, self.flow, lambda: len(self._notices))

    def flow(self, body: Blocks) -> str:
        return "".join(
            self.notices_before(node.line) + self.with_notes(self.block(node)) for node in body
        )

    def notices_before(self, line: float) -> str:
        html = []
        while self._notices and self._notices[-1].line < line:
            html.append(notice(at_its_origin(self._notices.pop(), self._origins)))
        return "".join(html)

    def with_notes(self, html: str) -> str:
        if not self._notes:
            return html
        notes = element("div", "".join(self._notes), class_="notes")
        self._notes.clear()
        return element("div", element("div", html) + notes, class_="noted")

    def inline(self, content: Inlines) -> str:
        return inline_html(content, self._note)

    def blocks(self, body: Blocks) -> str:
        return "".join(map(self.block, body))

    def block(self, node: BlockNode) -> str:
        match node:
            case nodes.Paragraph():
                html = self.inline(node.content)
                return html if node.tight else element("p", html) + "\n"
            case nodes.Heading():
                if node.is_title:
                    return ""
                return element(f"h{node.level}", self.inline(node.content), id=node.anchor) + "\n"
            case nodes.ItemList():
                html = "".join(element("li", self.blocks(item)) + "\n" for item in node.items)
                start = None if node.start == 1 else node.start
                return element("ul" if node.start is None else "ol", html, start=start) + "\n"
            case nodes.Quotation():
                return element("blockquote", self.blocks(node.body)) + "\n"
            case nodes.Container():
                return self._containers.write(node)
            case nodes.Listing():
                return listing(node.code, "".join(node.info.split()[:1]).strip("{.},"))
            case nodes.Rule():
                return "<hr>\n"
            case nodes.Equation():
                return formula_html(node.formula, "div")
            case nodes.RawBlock():
                return self.inline((node.html,))
            case nodes.Grid():
                return table(node, self.inline, self.blocks)
            case nodes.Captioned():
                html, caption = self.blocks(node.body), self.inline(node.caption)
                return blocks.captioned(node.kind, node.number, html, caption, node.label)
            case nodes.PythonBlock():
                return blocks.python(node, list(map(self.block, node.outputs)), self.inline)
            case nodes.Printed():
                return blocks.printed(node)
            case nodes.Picture():
                return blocks.picture(node)
            case nodes.Embedded():
                return embedded(node)
            case nodes.Interactive():
                return interactive(node)
            case nodes.Remark():
                return remark(node)
            case nodes.Group():
                return self.blocks(node.body)
            case nodes.ReferenceList():
                return blocks.references(node)
            case nodes.Versions():
                return blocks.versions(node)
            case _:
                assert_never(node)

    def _note(self, node: nodes.Note) -> str:
        number, anchor = node.number, None
        if node.body is not None:
            # A note may hold the first reference to another, which must come after it.
            position, anchor = len(self._notes), f"mark:{number}"
            back = element("a", str(number), class_="note-number", href=f"#{anchor}")
            html = back + self.blocks(node.body)
            self._notes.insert(position, element("div", html, role="note", id=f"note:{number}"))
        link = element("a", str(number), href=f"#note:{number}", role="doc-noteref")
        return element("sup", link, class_="note-mark", id=anchor)
