"""A lecture as plain Markdown with its results filled in, for posting elsewhere."""

from collections.abc import Iterable, Iterator
from html import escape

from markdown_it.token import Token

from standarderror.generator.formats.html.markup import text_of
from standarderror.generator.formats.html.writer import Node, Writer, nest
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.formats.markdown.inline import InlineMarkdown
from standarderror.generator.markdown.tokens import part
from standarderror.generator.model.output import Output
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text


def to_markdown(writer: Writer) -> bytes:
    markdown = Markdown(writer)
    blocks = [*markdown.opening(), *markdown.with_notes(nest(writer.lecture.tokens))]
    return (joined(blocks) + "\n").encode()


def joined(blocks: Iterable[str], gap: str = "\n\n") -> str:
    return gap.join(filter(None, blocks))


class Markdown(InlineMarkdown):
    def opening(self) -> Iterator[str]:
        lecture = self.writer.lecture
        yield "# " + self.line(lecture.title)
        yield escaping.paragraph(self.inline(lecture.summary))
        yield escaping.paragraph(escaping.text(self.writer.course.settings.disclosure))
        if url := self.beside_page(""):
            yield f"The original, with its results checked, is at <{url}>."
        yield from self.with_notes([])

    def with_notes(self, nodes: Iterable[Node]) -> Iterator[str]:
        """Each block, and after it the footnotes that it brought up."""
        for node in (None, *nodes):
            yield self.block(node) if node else ""
            while self.notes:
                note = self.notes.pop(0)
                yield self.note(note.meta["number"], self.blocks(nest(note.children or ())))

    def note(self, number: int, markdown: str) -> str:
        return escaping.indented(markdown, f"[^{number}]: ", "    ")

    def blocks(self, nodes: Iterable[Node], gap: str = "\n\n") -> str:
        return joined(map(self.block, nodes), gap)

    def block(self, node: Node) -> str:
        token, writer = node.token, self.writer
        match token.type:
            case "paragraph_open":
                return escaping.paragraph(self.inline(node.children[0].token.children))
            case "heading_open" if not token.meta.get("title"):
                heading = writer.headings.get(id(token))
                words = self.line(node.children[0].token.children)
                level = heading.level if heading else int(token.tag[1])
                return f"{'#' * level} " + (f"{words} #" if words.endswith("#") else words)
            case "bullet_list_open" | "ordered_list_open":
                return self._list(node)
            case "blockquote_open":
                return escaping.indented(self.blocks(node.children), "> ", "> ")
            case "alert_open":
                title = self.line(part(token, "title"))
                body = joined([title and f"**{title}**", self.blocks(node.children)])
                return escaping.indented(f"[!{token.meta['kind'].upper()}]\n{body}", "> ", "> ")
            case "container_open" if token.meta["kind"] == "solution":
                summary = escape(writer.text(part(token, "title")) or "Solution")
                opening = f"<details>\n<summary>{summary}</summary>"
                return joined([opening, self.blocks(node.children), "</details>"])
            case "container_open":
                return joined([self.container_title(token), self.blocks(node.children)])
            case "fence" | "code_block":
                return escaping.fence(token.content.removesuffix("\n"), token.info)
            case "python":
                return self.python(token)
            case "table_open":
                return joined([self.caption(token, "tbl"), self._table(node)])
            case "figure":
                image = self.image(token, part(token, "fig-alt") or part(token, "fig-cap"))
                return joined([image, self.caption(token, "fig")])
            case "math_block":
                return f"$$\n{self.tex(token)}\n$$"
            case "html_block":
                return self.raw_html(token).strip("\n")
            case "hr":
                return "___"
            case "references":
                works = dict.fromkeys(text_of(work.html) for work in writer.works.values())
                return joined((f"- {escaping.text(work)}" for work in works), "\n")
            case "reproducibility" if versions := sorted(writer.run.versions.items()):
                return escaping.text(f"Computed with {', '.join(map(' '.join, versions))}.")
            case _:
                return ""

    def container_title(self, token: Token) -> str:
        kind = token.meta["kind"]
        name = self.writer.numbers.get((id(token), kind), kind.capitalize())
        return f"**{joined([name, self.line(part(token, 'title'))], '. ')}**"

    def caption(self, token: Token, kind: str) -> str:
        number = self.writer.numbers.get((id(token), kind))
        return f"**{number}.** {self.line(part(token, f'{kind}-cap'))}".strip() if number else ""

    def python(self, token: Token) -> str:
        step = token.meta["step"]
        block = self.writer.block(step)
        code = escaping.fence(block.code, "python") if block.options.echo else ""
        outputs = [self.output(token, *item) for item in enumerate(self.writer.outputs(step))]
        remark = ""
        if code and not block.options.eval:
            remark = "*Not run.*"
        elif outputs and not block.options.pin:
            remark = "*Not pinned.*"
        return joined(
            [code, self.caption(token, "tbl"), *outputs, self.caption(token, "fig"), remark]
        )

    def output(self, token: Token, index: int, output: Output) -> str:
        step = token.meta["step"]
        if isinstance(output, Figure):
            alt = self.writer.text(part(token, "fig-alt") or part(token, "fig-cap"))
            url = self.beside_page(self.writer.figures[step, index])
            return f"![{escaping.text(alt)}]{escaping.destination(url)}"
        if isinstance(output, Table):
            # Markdown has room for one row of headings.
            header = [joined(column, " ") for column in zip(*output.header, strict=True)]
            rows = [list(map(escaping.text, row)) for row in (header, *output.rows)]
            return joined([escaping.table(rows, [""] * len(header)), escaping.text(output.note)])
        if (fragment := self.writer.fragments.get(step, {}).get(index)) is not None:
            return self.blocks(nest(fragment))
        assert isinstance(output, Text)
        return escaping.fence(output.text, "text")

    def _list(self, node: Node) -> str:
        children = (child.token for item in node.children for child in item.children)
        gap = "\n" if all(child.hidden or "list" in child.type for child in children) else "\n\n"
        items = []
        for number, item in enumerate(node.children, int(node.token.attrs.get("start", 1))):
            marker = f"{number if node.token.tag == 'ol' else ''}{node.token.markup} "
            body = self.blocks(item.children, gap)
            items.append(escaping.indented(body, marker, " " * len(marker)))
        return gap.join(items)

    def _table(self, node: Node) -> str:
        rows = [row.children for section in node.children for row in section.children]
        sides = [str(cell.token.attrs.get("style")).removeprefix("text-align:") for cell in rows[0]]
        cells = [[self.line(cell.children[0].token.children) for cell in row] for row in rows]
        return escaping.table(cells, sides)
