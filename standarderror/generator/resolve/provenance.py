"""Leads each value and claim to the last block before it that set one of its names."""

from dataclasses import replace

from standarderror.generator.model.lecture import Block
from standarderror.generator.model.nodes import Claimed, Document, InlineValue, PythonBlock
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.model.urls import fragment_url
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.python_names import names_set, names_used

_Running = PythonBlock | InlineValue | Claimed


def trace_values(document: Document, context: Context) -> Document:
    anchors: dict[int, str] = {}
    origins: dict[int, str] = {}
    setters: dict[str, tuple[int, str]] = {}
    on_page = {node.step for node in walk(document, PythonBlock) if node.block.options.echo}
    for index, step in enumerate(context.lecture.steps):
        if not isinstance(step, Block):
            found = (setters[name] for name in names_used(step.expression) if name in setters)
            _, origins[index] = max(found, default=(0, ""))
            continue
        anchors[index] = step.options.label or f"code:{len(anchors) + 1}"
        origin = fragment_url(anchors[index]) if index in on_page else "hidden"
        if step.options.eval:
            setters.update(dict.fromkeys(names_set(step.code), (index, origin)))

    def traced(node: _Running) -> _Running:
        if isinstance(node, PythonBlock):
            return replace(node, anchor=anchors[node.step])
        return replace(node, origin=origins[node.step])

    return rewrite(document, traced, PythonBlock, InlineValue, Claimed)
