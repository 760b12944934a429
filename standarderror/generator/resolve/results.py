"""Puts the results in the tree: each value's text, and each block's outputs as ordinary nodes."""

from dataclasses import replace

from standarderror.generator.markdown.reader import read_fragment
from standarderror.generator.model.nodes import (
    Blocks,
    Claimed,
    Code,
    Document,
    Formula,
    InlineValue,
    PythonBlock,
)
from standarderror.generator.model.output import Slot
from standarderror.generator.model.results import BlockResult, ClaimResult, ValueResult
from standarderror.generator.model.tree import rewrite
from standarderror.generator.resolve.context import Context


def fill_in_results(document: Document, context: Context) -> Document:
    to_root = "../" * (document.source.slug.count("/") + 2)

    def filled(node: InlineValue | PythonBlock) -> InlineValue | PythonBlock:
        result = context.run.results.get(node.step)
        if isinstance(node, InlineValue):
            return replace(node, text=result.text) if isinstance(result, ValueResult) else node
        outputs = result.outputs if isinstance(result, BlockResult) else ()

        def read(markdown: str, has_tags: bool) -> Blocks:
            return read_fragment(markdown, node.line, document.source.folder, has_tags)

        for caveat in dict.fromkeys(each for output in outputs for each in output.caveats()):
            context.log.warn(node.line, *caveat)
        slot = Slot(node.line, node.block.options.output == "asis", read, to_root)
        return replace(node, outputs=tuple(output.as_node(slot) for output in outputs))

    def as_tex(node: InlineValue) -> InlineValue | Code:
        result = context.run.results.get(node.step)
        return (
            Code(node.line, f"{{{result.tex}}}")
            if isinstance(result, ValueResult) and result.tex
            else node
        )

    def judged(node: Claimed) -> Claimed:
        result = context.run.results.get(node.step)
        if isinstance(result, ClaimResult):
            return node if result.holds else replace(node, verdict="false")
        return node if context.run.complete else replace(node, verdict="not-run")

    document = rewrite(document, judged, Claimed)
    document = rewrite(document, lambda each: rewrite(each, as_tex, InlineValue), Formula)
    return rewrite(document, filled, InlineValue, PythonBlock)
