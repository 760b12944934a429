"""Lists what a lecture evaluates, in order, and tells each such node its place in that list."""

from dataclasses import replace

from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import unstyled
from standarderror.generator.model.lecture import Claim, Step
from standarderror.generator.model.nodes import Claimed, InlineValue, PythonBlock
from standarderror.generator.model.tree import Tree, rewrite

RUNNING = (PythonBlock, InlineValue, Claimed)


def number_steps(tree: Tree) -> tuple[Tree, tuple[Step, ...]]:
    steps: list[Step] = []

    def numbered(node: PythonBlock | InlineValue | Claimed) -> PythonBlock | InlineValue | Claimed:
        if isinstance(node, Claimed):
            steps.append(Claim(node.line, node.expression, _words(node.content)))
        else:
            steps.append(node.block if isinstance(node, PythonBlock) else node.value)
        return replace(node, step=len(steps) - 1)

    return rewrite(tree, numbered, *RUNNING), tuple(steps)


def _words(content: nodes.Inlines) -> str:
    """A claim's words as a report quotes them."""
    words = []
    for node in unstyled(content):
        match node:
            case nodes.Words() | nodes.Code():
                words.append(node.text)
            case nodes.Formula() | nodes.Reference() | nodes.Citation():
                words.append(node.typed)
            case nodes.InlineValue():
                words.append(f"{{{node.value.source}}}")
            case nodes.Image():
                words.append(_words(node.alt))
            case nodes.Break():
                words.append(" ")
    return "".join(words)
