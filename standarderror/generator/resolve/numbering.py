"""Numbers figures, tables and exercises in the order of the page, and notes every label."""

from collections import Counter
from dataclasses import replace

from standarderror.generator.model import nodes, words
from standarderror.generator.model.containers import CONTAINERS
from standarderror.generator.model.nodes import Captioned, Container, Document, PythonBlock
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.resolve.context import Context

_NOUNS = {"fig": words.FIGURE, "tbl": words.TABLE}


def number(document: Document, context: Context) -> Document:
    context.anchors.update(label for label, _ in nodes.labels(document))
    context.anchors.update(each for html in walk(document, nodes.RawHtml) for each in html.ids)
    return rewrite(document, _Numbering(context).numbered, Container, Captioned, PythonBlock)


class _Numbering:
    """The counters of one page."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._counts: Counter[str] = Counter()

    def numbered(self, node: Container | Captioned | PythonBlock) -> nodes.BlockNode:
        if isinstance(node, PythonBlock):
            return self._block(node)
        if isinstance(node, Container):
            kind = CONTAINERS[node.kind]
            name = self._next(node.kind, kind.noun, node.label) if kind.numbered else kind.noun
            return replace(node, name=name)
        numbers = {
            prefix: self._next(prefix, noun, node.label)
            for prefix, noun in _NOUNS.items()
            if node.label.startswith(f"{prefix}-") or (node.caption and node.kind == prefix)
        }
        return replace(node, number=numbers.get(node.kind, ""))

    def _next(self, prefix: str, noun: str, label: str) -> str:
        self._counts[prefix] += 1
        if label.startswith(prefix):
            self._context.numbers[label] = noun, str(self._counts[prefix])
        return f"{noun}\xa0{self._counts[prefix]}"

    def _block(self, node: PythonBlock) -> PythonBlock:
        """A caption that has nothing to cover is dropped, with a warning."""
        was_not_reached = node.block.options.eval and node.step not in self._context.run.results
        captions = [node.caption("fig-alt")]
        for prefix, noun in _NOUNS.items():
            caption = node.caption(f"{prefix}-cap")
            if not (caption.content or node.label.startswith(f"{prefix}-")):
                continue
            if (covers := _covered(node, prefix)) or was_not_reached:
                name = self._next(prefix, noun, node.label)
                captions.append(replace(caption, number=name, covers=covers))
            else:
                thing = "figure" if prefix == "fig" else "table"
                self._context.log.warn(
                    node.line,
                    f"this block is labelled or captioned as a {thing}, but shows none",
                    f"Make it show a {thing}, or remove its {prefix}- label and {prefix}-cap.",
                )
        return replace(node, captions=tuple(sorted(captions, key=lambda caption: caption.line)))


def _covered(node: PythonBlock, prefix: str) -> tuple[int, ...]:
    """Which of a block's outputs its caption is for. A table may be printed text."""

    def of(*wanted: type) -> tuple[int, ...]:
        return tuple(index for index, each in enumerate(node.outputs) if isinstance(each, wanted))

    if prefix == "fig":
        return of(nodes.Picture)
    return of(nodes.Grid) or of(nodes.Printed, nodes.Group)
