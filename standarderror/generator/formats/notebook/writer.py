"""A lecture as a Jupyter notebook that runs from the lecture's folder in a checkout.

The JSON is nbformat 4.5, written directly: importing nbformat would slow every build.
"""

import json
import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from markdown_it.token import Token

from standarderror.generator.formats.html.markup import fragment_url
from standarderror.generator.formats.html.writer import Node, Writer, nest
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.formats.markdown.writer import Markdown, joined
from standarderror.generator.markdown.tokens import Target, part, walk
from standarderror.generator.model.output import Output
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.text.kind import Text

Json = dict[str, Any]

_SET_UP = """\
# Run this notebook from {folder}/ in a copy of the course.
import os
import sys

sys.path.insert(0, os.path.abspath("{to_root}"))"""


def to_notebook(writer: Writer) -> bytes | None:
    """None for a lecture that declines one, or that hides code and does not ask for one."""
    wanted = writer.lecture.front.notebook
    blocks = [block for _, block in writer.blocks()]
    if not (all(block.options.echo for block in blocks) if wanted is None else wanted):
        return None
    notebook = _Notebook(writer)
    notebook.add_prose(notebook.opening())
    if blocks:
        folder = writer.lecture.source.folder
        set_up = _SET_UP.format(folder=folder, to_root=posixpath.relpath("/", f"/{folder}"))
        notebook.add_code(set_up, [], {})
    notebook.add(nest(writer.lecture.tokens))
    for number, cell in enumerate(notebook.cells, 1):
        cell |= {"id": f"cell-{number}", "source": joined(cell["source"]).splitlines(keepends=True)}
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    document = {"cells": notebook.cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return (json.dumps(document, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()


@dataclass
class _Notebook(Markdown):
    cells: list[Json] = field(default_factory=list)

    def add(self, nodes: Iterable[Node]) -> None:
        """A cell cannot lie in a list, a quote or a footnote, so code from there follows it."""
        for node in nodes:
            if node.token.type == "container_open":
                self.add_prose([self.container_title(node.token)])
                self.add(node.children)
                continue
            self.add_prose(self.with_notes([node]))
            for token in walk(_flattened(node)):
                if token.type == "python" and self.writer.block(token.meta["step"]).options.eval:
                    self._add_block(token)

    def add_prose(self, blocks: Iterable[str]) -> None:
        for markdown in filter(None, blocks):
            if not self.cells or self.cells[-1]["cell_type"] == "code" or markdown.startswith("#"):
                self.cells.append({"cell_type": "markdown", "metadata": {}, "source": []})
            self.cells[-1]["source"].append(markdown)

    def add_code(self, code: str, outputs: list[Json], metadata: Json) -> None:
        cell = {"cell_type": "code", "execution_count": None, "metadata": metadata}
        self.cells.append(cell | {"outputs": outputs, "source": [code]})

    def python(self, token: Token) -> str:
        return "" if self.writer.block(token.meta["step"]).options.eval else super().python(token)

    def url(self, target: Target) -> str:
        """Files, and lectures of a course with no address, are found in the checkout."""
        course, path = self.writer.course, target.path
        if target.kind == "lecture" and not course.settings.base_url:
            path = next((source.path for source in course.sources if source.slug == path), "")
        elif target.kind != "file":
            return super().url(target)
        relative = posixpath.relpath(f"/{path}", f"/{self.writer.lecture.source.folder}")
        return quote(relative) + fragment_url(target.fragment)

    # Jupyter has no footnotes.
    def note_mark(self, number: int) -> str:
        return f"<sup>{number}</sup>"

    def note(self, number: int, markdown: str) -> str:
        gap = " " if markdown[:1].isalnum() else "\n\n"
        return escaping.indented(self.note_mark(number) + gap + markdown, "> ", "> ")

    def _add_block(self, token: Token) -> None:
        step = token.meta["step"]
        block = self.writer.block(step)
        outputs = [self._output(token, *item) for item in enumerate(self.writer.outputs(step))]
        metadata: Json = {"tags": ["raises-exception"]} if block.options.error else {}
        if block.options.code_fold or not block.options.echo:
            metadata["jupyter"] = {"source_hidden": True}
        self.add_code(block.code, outputs, metadata)
        self.add_prose([self.caption(token, "tbl"), self.caption(token, "fig")])
        self.add_prose(self.with_notes([]))

    def _output(self, token: Token, index: int, output: Output) -> Json:
        if isinstance(output, Figure):
            alt = self.writer.text(part(token, "fig-alt")) or "Figure"
            data = {"image/svg+xml": output.svg.decode(), "text/plain": alt}
        elif isinstance(output, Text) and index not in self.writer.fragments.get(
            token.meta["step"], {}
        ):
            if output.kind == "error":
                name, _, message = output.text.partition(": ")
                details = {"ename": name, "evalue": message, "traceback": [output.text]}
                return {"output_type": "error", **details}
            if output.kind != "repr":
                return {"output_type": "stream", "name": output.kind, "text": output.text + "\n"}
            data = {"text/plain": output.text}
        else:
            data = {"text/markdown": self.output(token, index, output)}
        return {"output_type": "display_data", "data": data, "metadata": {}}


def _flattened(node: Node) -> Iterable[Token]:
    yield node.token
    for child in node.children:
        yield from _flattened(child)
