"""Puts the results in the tree: each value's text, and each block's outputs as ordinary nodes."""

from collections.abc import Callable
from dataclasses import replace

from standarderror.generator.markdown.reader import read_fragment
from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import Blocks, Document, InlineValue, PythonBlock
from standarderror.generator.model.output import Output
from standarderror.generator.model.results import BlockResult, ValueResult
from standarderror.generator.model.tree import rewrite
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.resolve.context import Context


def fill_in_results(document: Document, context: Context) -> Document:
    def filled(node: InlineValue | PythonBlock) -> InlineValue | PythonBlock:
        result = context.run.results.get(node.step)
        if isinstance(node, InlineValue):
            return replace(node, text=result.text) if isinstance(result, ValueResult) else node
        outputs = result.outputs if isinstance(result, BlockResult) else ()
        as_markdown = node.block.options.output == "asis"

        def read(markdown: str) -> Blocks:
            return read_fragment(markdown, node.line, document.source.folder)

        shown = (as_node(output, node.line, as_markdown, read) for output in outputs)
        return replace(node, outputs=tuple(shown))

    return rewrite(document, filled, InlineValue, PythonBlock)


def as_node(
    output: Output, line: int, as_markdown: bool, read: Callable[[str], Blocks]
) -> nodes.OutputNode:
    """The one place where a kind of output decides what a reader is shown."""
    match output:
        case Text(kind="stdout") if as_markdown:
            return nodes.Group(line, read(output.text))
        case Text():
            return nodes.Printed(line, output.kind, output.text)
        case Table():
            head, body = (
                tuple(tuple(nodes.Cell(line, (nodes.Words(line, x),)) for x in row) for row in rows)
                for rows in (output.header, output.rows)
            )
            return nodes.Grid(line, head, body, output.index_columns, output.note)
        case Figure():
            return nodes.Picture(line, output.svg, output.dark_svg, output.width, output.height)
    raise TypeError(f"no node shows an output of the kind {type(output).__name__}")
