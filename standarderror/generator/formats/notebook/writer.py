"""A lecture as a Jupyter notebook that runs from the lecture's folder in a checkout.

The JSON is nbformat 4.5, written directly: importing nbformat would slow every build.
"""

import json
import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, assert_never

from standarderror.generator.formats.html.inline import inert_html
from standarderror.generator.formats.html.tables import table
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.formats.markdown.writer import Markdown, joined
from standarderror.generator.formats.notebook.pictures import interactive_data, picture_data
from standarderror.generator.formats.notebook.seeding import seeding_code
from standarderror.generator.model import nodes, words
from standarderror.generator.model.containers import CONTAINERS
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Blocks, Document, PythonBlock
from standarderror.generator.model.tree import walk

Json = dict[str, Any]

_SET_UP = """\
# {advice}
import os
import sys

sys.path.insert(0, os.path.abspath("{to_root}"))"""


def to_notebook(document: Document) -> bytes | None:
    """None for a lecture that declines one, or that hides code and does not ask for one."""
    wanted = document.front.notebook
    blocks = [node.block for node in walk(document, PythonBlock)]
    if not (all(block.options.echo for block in blocks) if wanted is None else wanted):
        return None
    notebook = _Notebook()
    notebook.add_prose(notebook.opening(document))
    if blocks:
        folder = document.source.folder
        advice = words.RUN_THE_NOTEBOOK_FROM.format(folder=folder)
        to_root = posixpath.relpath("/", f"/{folder}")
        notebook.add_code(_SET_UP.format(advice=advice, to_root=to_root), [], {})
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

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Json] = []

    def add(self, body: Blocks) -> None:
        """A cell cannot lie in a list, a quote or a footnote, so code from there follows it."""
        for node in body:
            if isinstance(node, nodes.Container) and CONTAINERS[node.kind].shape != "alert":
                self.add_prose([self.container_title(node)])
                self.add(node.body)
                continue
            self.add_prose(self.with_notes((node,)))
            for block in walk(node, PythonBlock):
                if block.block.options.eval:
                    self._add_block(block)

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
