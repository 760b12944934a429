"""Counts what a page's pins guard, and how long it takes to read."""

from collections import Counter

from standarderror.generator.model import nodes
from standarderror.generator.model.lecture import Claim, Value
from standarderror.generator.model.nodes import Document, PythonBlock
from standarderror.generator.model.rendering import Guard
from standarderror.generator.model.results import BlockResult
from standarderror.generator.model.solutions import without_solutions
from standarderror.generator.model.tree import walk
from standarderror.generator.resolve.context import Context

_WORDS_A_MINUTE = 200


def tally(document: Document, context: Context) -> Document:
    page: tuple[object, ...]
    page = (document.title or context.lecture.title, document.summary, document.body)
    course = context.course
    if course.edition.state(document.front.due(course.settings).solutions) == "withheld":
        page = without_solutions(page)
    context.guard = _guard(page, context)
    context.minutes = max(1, round(_word_count(page) / _WORDS_A_MINUTE))
    return document


def _guard(page: tuple[object, ...], context: Context) -> Guard:
    on_page = {node.step for node in walk(page, nodes.InlineValue)}
    on_page |= {node.step for node in walk(page, nodes.Claimed) if node.verdict == "held"}
    steps = Counter(type(context.lecture.steps[step]) for step in on_page & {*context.run.results})
    outputs = Counter(
        ("figures" if isinstance(output, nodes.Picture | nodes.Interactive) else "outputs")
        if node.block.options.pin and result.is_guarded
        else "unpinned"
        for node in walk(page, PythonBlock)
        if isinstance(shown := context.run.results.get(node.step), BlockResult)
        for output, result in zip(node.outputs, shown.outputs, strict=False)
    )
    literals = len(list(walk(page, nodes.TypedNumber)))
    return Guard(values=steps[Value], claims=steps[Claim], literals=literals, **outputs)


def _word_count(page: tuple[object, ...]) -> int:
    """Prose, maths and the code that is shown. Nobody reads a computed table word by word."""
    blocks = list(walk(page, PythonBlock))
    tables = tuple(each for node in blocks for each in node.outputs if isinstance(each, nodes.Grid))
    texts = [node.block.code for node in blocks if node.block.options.echo]
    for formula in walk(page, nodes.Formula):
        texts += [part.text for part in formula.parts if isinstance(part, nodes.Code)]
    return sum(len(text.split()) for text in texts) + _prose(page) - _prose(tables)


def _prose(tree: tuple[object, ...]) -> int:
    return sum(len(node.text.split()) for node in walk(tree, nodes.Words))
