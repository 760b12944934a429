"""Numbers figures, tables, theorems and exercises in the order of the page, and notes labels."""

from collections import Counter
from dataclasses import replace
from string import ascii_lowercase

from standarderror.generator.model import nodes, words
from standarderror.generator.model.containers import CONTAINERS
from standarderror.generator.model.nodes import Captioned, Container, Document, PythonBlock
from standarderror.generator.model.tree import Tree, rewrite, walk
from standarderror.generator.resolve.context import Context

_NOUNS = {"fig": words.FIGURE, "tbl": words.TABLE}


def number(document: Document, context: Context) -> Document:
    context.anchors.update(label for label, _ in nodes.labels(document))
    context.anchors.update(each for html in walk(document, nodes.RawHtml) for each in html.ids)
    return rewrite(document, _Numbering(context).numbered, Container, Captioned, PythonBlock)


class _Numbering:
    """The counters of one page. A figure's parts are lettered as the figure gets its number."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._counts: Counter[str] = Counter()

    def numbered(self, node: Container | Captioned | PythonBlock) -> nodes.BlockNode:
        if isinstance(node, PythonBlock):
            return self._block(node)
        if isinstance(node, Container):
            return replace(node, name=self._name(node))
        if node.number or node.unnumbered:
            return node
        numbers = {
            prefix: self._next(prefix, noun, node.label)
            for prefix, noun in _NOUNS.items()
            if node.label.startswith(f"{prefix}-") or (node.caption and node.kind == prefix)
        }
        body = self._lettered(node.body, node.kind) if node.kind in numbers else node.body
        return replace(node, number=numbers.get(node.kind, ""), body=body)

    def _name(self, node: Container) -> str:
        kind, numbers = CONTAINERS[node.kind], self._context.numbers
        has_prefix = bool(kind.prefix) and node.label.startswith(f"{kind.prefix}-")
        if node.unnumbered or not (kind.numbered or has_prefix):
            if node.label and kind.noun:
                numbers[node.label] = kind.noun, ""
            return kind.noun
        exercise = "exr-" + node.label.removeprefix("sol-")
        if node.kind == "solution" and exercise in numbers:
            count = numbers[exercise][1]
        else:
            self._counts[node.kind] += 1
            count = str(self._counts[node.kind])
        if node.label:
            numbers[node.label] = kind.noun, count
        return f"{kind.noun}\xa0{count}".strip()

    def _next(self, prefix: str, noun: str, label: str) -> str:
        self._counts[prefix] += 1
        if label.startswith(prefix):
            self._context.numbers[label] = noun, str(self._counts[prefix])
        return f"{noun}\xa0{self._counts[prefix]}"

    def _lettered(self, tree: Tree, prefix: str) -> Tree:
        """The parts of the figure or table that was numbered last, as (a), (b) and so on."""
        count = 0

        def letter(label: str) -> str:
            nonlocal count
            laps, index = divmod(count, len(ascii_lowercase))
            count, name = count + 1, f"({ascii_lowercase[index] * (laps + 1)})"
            if label:
                self._context.numbers[label] = _NOUNS[prefix], f"{self._counts[prefix]}\xa0{name}"
            return name

        def part(node: Captioned | PythonBlock) -> Captioned | PythonBlock:
            if isinstance(node, Captioned):
                is_part = node.kind == prefix and (node.label or node.caption)
                return replace(node, number=letter(node.label)) if is_part else node
            caption = node.caption(f"{prefix}-cap")
            if not (caption.content or node.label.startswith(f"{prefix}-")):
                return node
            others = (each for each in node.captions if each.role != caption.role)
            return replace(node, captions=(*others, replace(caption, number=letter(node.label))))

        return rewrite(tree, part, Captioned, PythonBlock)

    def _block(self, node: PythonBlock) -> PythonBlock:
        """A caption that has nothing to cover is dropped, with a warning."""
        # Switching a block off must not break the references to its figure.
        did_not_run = node.step not in self._context.run.results
        captions = [node.caption("fig-alt"), node.caption("code-summary")]
        roles = {caption.role for caption in node.captions}
        labels = {label for label, _ in nodes.labels(node.outputs)}
        for prefix, noun in _NOUNS.items():
            caption = node.caption(f"{prefix}-cap")
            has_parts, is_labelled = (
                f"{prefix}-subcap" in roles,
                node.label.startswith(f"{prefix}-"),
            )
            if not (caption.content or is_labelled or has_parts):
                continue
            if is_labelled and not has_parts and f"{node.label}-1" in labels:
                # A list of captions made several figures, and the label leads to the first.
                self._context.numbers[node.label] = noun, str(self._counts[prefix] + 1)
            elif (covers := _covered(node, prefix)) or did_not_run:
                name = caption.number or self._next(prefix, noun, node.label)
                captions.append(replace(caption, number=name, covers=covers))
                if has_parts:
                    node = replace(node, outputs=self._lettered(node.outputs, prefix))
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
        kinds = nodes.Picture, nodes.Interactive
        drawn = (index for index, each in enumerate(node.outputs) if any(walk(each, *kinds)))
        return tuple(drawn) or of(nodes.Embedded, nodes.Group)
    return of(nodes.Grid) or of(nodes.Embedded) or of(nodes.Printed, nodes.Group)
