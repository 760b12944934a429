"""What the author keeps off the site: `.hidden`, and content for another format or profile."""

from dataclasses import replace

from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.attributes import Attributes
from standarderror.generator.markdown.rules.maths.definitions import DEFINITION
from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import BlockNode, Container, PythonBlock
from standarderror.generator.model.solutions import solutions_in
from standarderror.generator.model.tree import walk

_TESTS = [f"{word}-{what}" for word in ("when", "unless") for what in ("format", "meta", "profile")]
CONDITIONS = ("hidden", "content-visible", "content-hidden", *_TESTS)
_OUR_FORMATS = ("html", "html4", "html5", "html:js")


def is_hidden(attributes: Attributes, reading: Reading) -> bool:
    """The format is HTML, and no profile is active."""

    def holds(test: str) -> bool:
        word, _, what = test.partition("-")
        value = attributes.get(test)
        if what == "meta":
            is_met = reading.meta.get(value, "false").lower() != "false"
        else:
            is_met = what == "format" and value in _OUR_FORMATS
        return is_met == (word == "when")

    all_hold = all(holds(test) for test in _TESTS if test in attributes.pairs)
    classes = attributes.classes
    return "hidden" in classes or ("content-hidden" if all_hold else "content-visible") in classes


def hide(line: int, tree: tuple[object, ...]) -> Container:
    """Keep only what acts on the rest of the lecture, so that no format can show anything else."""
    kept: list[BlockNode] = []
    answers = set(map(id, walk(tuple(solutions_in(tree)), PythonBlock)))
    for node in walk(tree, PythonBlock, nodes.Claimed, nodes.Formula):
        if isinstance(node, PythonBlock) and node.block.options.eval:
            options = replace(node.block.options, echo=False, output=False, label="")
            block = PythonBlock(node.line, replace(node.block, options=options))
            # A notebook may show hidden code, so it must still be known as a solution's.
            in_solution = Container(node.line, "solution", (), (block,))
            kept.append(in_solution if id(node) in answers else block)
        elif isinstance(node, nodes.Claimed):
            kept.append(nodes.Paragraph(node.line, (node,)))
        elif isinstance(node, nodes.Formula) and DEFINITION.search(node.typed):
            kept.append(nodes.Equation(node.line, replace(node, label="")))
    return Container(line, "hidden", (), tuple(kept))
