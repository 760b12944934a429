"""A document's blocks as Markdown."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from typing import assert_never

from standarderror.generator.formats.markdown import escaping
from standarderror.generator.formats.markdown.inline import InlineMarkdown, tex, without_bars
from standarderror.generator.model import nodes, words
from standarderror.generator.model.containers import CONTAINERS
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import BlockNode, Blocks, Document
from standarderror.generator.model.tree import rewrite


def to_markdown(document: Document) -> bytes:
    markdown = Markdown()
    blocks = [*markdown.opening(document), *markdown.with_notes(document.body)]
    return (joined(blocks) + "\n").encode()


def joined(blocks: Iterable[str], gap: str = "\n\n") -> str:
    return gap.join(filter(None, blocks))


class Markdown(InlineMarkdown):
    """A writer of block nodes, in the Markdown that GitHub reads."""

    def opening(self, document: Document) -> Iterator[str]:
        yield "# " + self.line(document.title)
        yield escaping.paragraph(self.inline(document.summary))
        yield escaping.paragraph(escaping.text(document.disclosure))
        if document.url:
            yield words.ORIGINAL_IS_AT.format(url=f"<{document.url}>")
        yield from self.with_notes(())

    def with_notes(self, body: Blocks) -> Iterator[str]:
        """Each block, and after it the footnotes that it brought up."""
        for node in (None, *body):
            yield self.block(node) if node else ""
            while self.notes:
                note = self.notes.pop(0)
                yield self.note(note.number, self.blocks(note.body or ()))

    def note(self, number: int, markdown: str) -> str:
        return escaping.indented(markdown, f"[^{number}]: ", "    ")

    def blocks(self, body: Blocks, gap: str = "\n\n") -> str:
        return joined(map(self.block, body), gap)

    def block(self, node: BlockNode) -> str:
        match node:
            case nodes.Paragraph():
                return escaping.paragraph(self.inline(node.content))
            case nodes.Heading():
                if node.is_title:
                    return ""
                line = self.line(node.content)
                return f"{'#' * node.level} " + (f"{line} #" if line.endswith("#") else line)
            case nodes.ItemList():
                return self._list(node)
            case nodes.Quotation():
                return escaping.indented(self.blocks(node.body), "> ", "> ")
            case nodes.Container():
                return self._container(node)
            case nodes.Listing():
                return escaping.fence(node.code.removesuffix("\n"), node.info)
            case nodes.Rule():
                return "___"
            case nodes.Equation():
                return f"$$\n{tex(node.formula)}\n$$"
            case nodes.RawBlock():
                return self.raw_html(node.html).strip("\n")
            case nodes.Grid():
                return self._table(node)
            case nodes.Captioned():
                parts = [self.caption(node.number, node.caption), self.blocks(node.body)]
                return joined(parts if node.kind == "tbl" else parts[::-1])
            case nodes.PythonBlock():
                return self.python(node)
            case nodes.Printed():
                return escaping.fence(node.text, "text")
            case nodes.Picture():
                return self.image(node.alt, node.address)
            case nodes.Embedded():
                url = escaping.destination(node.source or self.url(node.address))
                link = f"[{escaping.text(node.alt or words.OPEN_OUTPUT)}]{url}"
                return joined([node.text and escaping.fence(node.text, "text"), link])
            case nodes.Interactive():
                # The link takes the alt text, unless a still has it.
                frame = replace(node.frame, alt="") if node.still else node.frame
                return self.blocks((*filter(None, [node.still]), frame, *node.remarks))
            case nodes.Remark():
                return f"*{escaping.text(node.text)}*"
            case nodes.Group():
                return self.blocks(node.body)
            case nodes.ReferenceList():
                works = dict.fromkeys(work.text for work in node.works)
                return joined((f"- {escaping.text(work)}" for work in works), "\n")
            case nodes.Versions():
                versions = ", ".join(map(" ".join, node.versions))
                return versions and escaping.text(words.COMPUTED_WITH.format(versions=versions))
            case _:
                assert_never(node)

    def container_title(self, node: nodes.Container) -> str:
        title = joined([node.name, self.line(node.title)], ". ")
        return title and f"**{title}**"

    def caption(self, number: str, content: nodes.Inlines) -> str:
        name = number and f"**{number}{'' if number.endswith(')') else '.'}**"
        return escaping.paragraph(f"{name} {self.line(content)}")

    def captions(self, node: nodes.PythonBlock) -> list[str]:
        """A block's caption for tables, and the one for figures."""
        captions = map(node.caption, ("tbl-cap", "fig-cap"))
        return [self.caption(each.number, each.content) for each in captions]

    def python(self, node: nodes.PythonBlock) -> str:
        options, remark = node.block.options, ""
        code = escaping.fence(node.block.code, "python") if options.echo else ""
        if code and not options.eval:
            remark = f"*{words.NOT_RUN_BRIEFLY}*"
        elif node.outputs and not options.pin:
            remark = f"*{words.NOT_PINNED_BRIEFLY}*"
        above, below = self.captions(node)
        return joined([code, above, self.blocks(node.outputs), below, remark])

    def _container(self, node: nodes.Container) -> str:
        kind = CONTAINERS[node.kind]
        match kind.shape:
            case "alert":
                named = replace(node, name="") if node.name == kind.noun else node
                body = joined([self.container_title(named), self.blocks(node.body)])
                return escaping.indented(f"[!{kind.style.upper()}]\n{body}", "> ", "> ")
            case "fold":
                summary = escape(plain_text(node.title) or node.name)
                opening = f"<details>\n<summary>{summary}</summary>"
                return joined([opening, self.blocks(node.body), "</details>"])
            case "box" | "plain" | "tabs" | "terms" | "part":
                return joined([self.container_title(node), self.blocks(node.body)])
            case "hidden":
                return ""

    def _list(self, node: nodes.ItemList) -> str:
        is_tight = all(
            each.tight if isinstance(each, nodes.Paragraph) else isinstance(each, nodes.ItemList)
            for item in node.items
            for each in item
        )
        gap = "\n" if is_tight else "\n\n"
        items = []
        for index, item in enumerate(node.items):
            marker = f"{'' if node.start is None else node.start + index}{node.marker} "
            items.append(escaping.indented(self.blocks(item, gap), marker, " " * len(marker)))
        return gap.join(items)

    def _cell(self, cell: nodes.Cell) -> str:
        """On one line, which is all that a row of a pipe table has."""
        return self.line(cell.content) + self.blocks(cell.body, "\n").replace("\n", "<br>")

    def _table(self, node: nodes.Grid) -> str:
        node = rewrite(node, without_bars, nodes.Formula)
        # Markdown has room for one row of headings.
        blank = [nodes.Cell(node.line, ()) for row in node.body[:1] for _ in row]
        columns = list(zip(*node.head or [blank], strict=True))
        head = [joined((self._cell(cell) for cell in column), " ") for column in columns]
        body = [[self._cell(cell) for cell in row] for row in node.body]
        table = escaping.table([head, *body], [column[0].align for column in columns])
        title = node.title and f"**{escaping.text(node.title)}**"
        return joined([title, table, escaping.paragraph(escaping.text(node.note))])
