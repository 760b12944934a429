"""Recognises the TeX that defines macros."""

import re

from standarderror.generator.model import nodes

DEFINITION = re.compile(
    r"\s*\\(?:(?:re)?new(?:command|environment)\*?\s*[{\\]|providecommand|Declare[A-Z]"
    r"|(?:def|let)\s*\\)"
)


def holds_only_definitions(node: nodes.BlockNode | nodes.InlineNode) -> bool:
    match node:
        case nodes.Paragraph():
            return all(map(holds_only_definitions, node.content))
        case nodes.Equation():
            return holds_only_definitions(node.formula)
        case nodes.Formula():
            return bool(DEFINITION.match(re.sub(r"(?m)^\s*%.*", "", node.typed)))
        case nodes.Words():
            return node.text.isspace()
    return isinstance(node, nodes.Break)
