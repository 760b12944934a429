"""A lecture as a Jupyter notebook that runs from the lecture's folder in a checkout.

The JSON is nbformat 4.5, written directly: importing nbformat would slow every build.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, assert_never

from standarderror.generator.formats.html.inline import inert_html
from standarderror.generator.formats.html.tables import table
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.formats.markdown.writer import Markdown, joined
from standarderror.generator.formats.notebook.links import with_working_links
from standarderror.generator.formats.notebook.pictures import interactive_data, picture_data
from standarderror.generator.formats.notebook.seeding import seeding_code
from standarderror.generator.formats.notebook.set_up import set_up_code
from standarderror.generator.model import nodes, words
from standarderror.generator.model.containers import CONTAINERS
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Blocks, Document, PythonBlock
from standarderror.generator.model.tree import walk

Json = dict[str, Any]


def to_notebook(document: Document, *, is_bundled: bool = False) -> bytes:
    """A document with no solutions in it gets an empty cell for each answer."""
    notebook = _Notebook(document)
    document = with_working_links(document)
    notebook.add_prose(notebook.opening(document))
    if any(walk(document, PythonBlock)) or is_bundled:
        notebook.add_code(set_up_code(document.source, is_bundled=is_bundled), [], {})
        if seeding := seeding_code(document):
            notebook.add_code(seeding, [], {})
    notebook.add(document.body)
    for number, cell in enumerate(notebook.cells, 1):
        cell |= {"id": f"cell-{number}", "source": joined(cell["source"]).splitlines(keepends=True)}
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    whole = {"cells": notebook.cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return (json.dumps(whole, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()


def _one_by_one(body: Blocks) -> Iterator[nodes.OutputNode]:
    """A cell has no layouts or subfigures: it shows each figure, and then that one's caption."""
    for node in body:
        has_parts = any(walk(node, nodes.Picture, nodes.Printed, nodes.Embedded))
        if has_parts and isinstance(node, nodes.Group | nodes.Container | nodes.Captioned):
            yield from _one_by_one(node.body)
            if isinstance(node, nodes.Captioned):
                yield nodes.Group(node.line, (replace(node, body=()),))
        else:
            yield node if isinstance(node, nodes.OutputNode) else nodes.Group(node.line, (node,))


class _Notebook(Markdown):
    """A notebook being written.

    Its prose is that of the Markdown download, except for links and footnotes.
    """

    def __init__(self, document: Document) -> None:
        super().__init__()
        kinds = {node.kind for node in walk(document, nodes.Container)}
        self._is_for_students = "solution" not in kinds
        # Where there are exercises, a solution that stands apart from them needs no cell.
        self._wants_answers = "exercise" not in kinds
        self.cells: list[Json] = []

    def add(self, body: Blocks) -> None:
        """A cell cannot lie in a list, a quote or a footnote, so code from there follows it."""
        for node in body:
            if isinstance(node, nodes.Container) and CONTAINERS[node.kind].shape != "alert":
                self._add_container(node)
                continue
            self.add_prose(self.with_notes((node,)))
            for block in walk(node, PythonBlock):
                if block.block.options.eval:
                    self._add_block(block)
            if any(self._asks(each) for each in walk(node, nodes.Container)):
                self._add_empty_cell()

    def block(self, node: nodes.BlockNode) -> str:
        is_withheld = isinstance(node, nodes.Container) and node.kind == "withheld"
        return "" if is_withheld else super().block(node)

    def _add_container(self, node: nodes.Container) -> None:
        if node.kind != "withheld":
            outer = self._wants_answers
            self._wants_answers |= node.kind == "exercise"
            self.add_prose([self.container_title(node)])
            self.add(node.body)
            self._wants_answers = outer
        if self._asks(node):
            self._add_empty_cell()

    def _asks(self, node: nodes.Container) -> bool:
        return node.kind == "exercise" or (node.kind == "withheld" and self._wants_answers)

    def _add_empty_cell(self) -> None:
        if self._is_for_students and self.cells[-1]["source"] != [""]:
            self.add_code("", [], {})

    def add_prose(self, blocks: Iterable[str]) -> None:
        for markdown in filter(None, blocks):
            if not self.cells or self.cells[-1]["cell_type"] == "code" or markdown.startswith("#"):
                self.cells.append({"cell_type": "markdown", "metadata": {}, "source": []})
            self.cells[-1]["source"].append(markdown)

    def add_code(self, code: str, outputs: list[Json], metadata: Json) -> None:
        cell = {"cell_type": "code", "execution_count": None, "metadata": metadata}
        self.cells.append(cell | {"outputs": outputs, "source": [code]})

    def python(self, node: PythonBlock) -> str:
        return "" if node.block.options.eval else super().python(node)

    def url(self, address: nodes.Address) -> str:
        return address.in_checkout

    # Jupyter has no footnotes.
    def note_mark(self, number: int) -> str:
        return f"<sup>{number}</sup>"

    def note(self, number: int, markdown: str) -> str:
        gap = " " if markdown[:1].isalnum() else "\n\n"
        return escaping.indented(self.note_mark(number) + gap + markdown, "> ", "> ")

    def _add_block(self, node: PythonBlock) -> None:
        options, alt = node.block.options, plain_text(node.caption("fig-alt").content)
        metadata: Json = {"tags": ["raises-exception"]} if options.error else {}
        if options.code_fold or not options.echo:
            metadata["jupyter"] = {"source_hidden": True}
        outputs = [self._output(each, alt) for each in _one_by_one(node.outputs)]
        self.add_code(node.block.code, outputs, metadata)
        self.add_prose(self.captions(node))
        self.add_prose(self.with_notes(()))

    def _output(self, node: nodes.OutputNode, alt: str) -> Json:
        match node:
            case nodes.Printed(stream="error"):
                name, _, message = node.text.partition(": ")
                details = {"ename": name, "evalue": message, "traceback": [node.text]}
                return {"output_type": "error", **details}
            case nodes.Printed(stream="stdout" | "stderr"):
                return {"output_type": "stream", "name": node.stream, "text": node.text + "\n"}
            case nodes.Printed():
                data = {"text/plain": node.text}
            case nodes.Picture():
                data = picture_data(node) | {"text/plain": alt or words.FIGURE}
            case nodes.Interactive():
                data = interactive_data(node, self.block(node))
                data["text/plain"] = alt or words.FIGURE
            case nodes.Embedded():
                data = {"text/html": node.html, "text/plain": node.text or alt or words.OUTPUT}
            case nodes.Group(body=(nodes.Embedded() as frame, nodes.Remark())):
                return self._output(frame, alt)
            case nodes.Grid() if any(cell.look for cell in walk(node, nodes.Cell)):
                data = {"text/markdown": self.block(node)}
                data["text/html"] = table(replace(node, first_rows=0), inert_html, self.blocks)
            case nodes.Grid() | nodes.Remark() | nodes.Group():
                data = {"text/markdown": self.block(node)}
            case _:
                assert_never(node)
        return {"output_type": "display_data", "data": data, "metadata": {}}
