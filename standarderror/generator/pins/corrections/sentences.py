"""The whole sentence around each value, as readers see it: with no TeX, labels or keys in it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from standarderror.generator.model import nodes
from standarderror.generator.model.course import Course
from standarderror.generator.model.edition import ALWAYS, NEVER, Edition
from standarderror.generator.model.inlines import one_line, plain_text
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.results import Run
from standarderror.generator.model.tree import Node, rewrite, walk
from standarderror.generator.pins.sentences import SENTENCE_END

# Stands before a value's text, with its step. These characters are for private use.
_MARK = re.compile("\ue000([0-9]+)\ue001(.*?)\ue002")


def sentences_around(
    course: Course, lecture: Lecture, run: Run
) -> dict[int | None, tuple[str, str]]:
    """By step, the words before and after. Outside the solutions, they quote nothing in those."""
    from standarderror.generator.resolve.passes import resolve

    found: dict[int | None, tuple[str, str]] = {}
    for due in (NEVER, ALWAYS):
        edition = replace(lecture, front=replace(lecture.front, solutions=due))
        document, _ = resolve(replace(course, edition=Edition()), edition, run, "")
        for text in _passages(rewrite(document, _marked, nodes.InlineValue, nodes.Formula)):
            for mark in _MARK.finditer(text):
                sides = text[: mark.start()], text[mark.end() :]
                before, after = (_MARK.sub(r"\2", side) for side in sides)
                end = SENTENCE_END.search(after)
                sentence = SENTENCE_END.split(before)[-1], after[: end and end.end()].rstrip()
                found.setdefault(int(mark[1]), sentence)
    return found


def _marked(node: nodes.InlineValue | nodes.Formula) -> nodes.InlineValue | nodes.Formula:
    if isinstance(node, nodes.InlineValue):
        return replace(node, text=_mark(node))
    from standarderror.generator.resolve.tex.result import symbols

    pieces = (each if isinstance(each, str) else node.parts[each] for each in node.mathml)
    texts = (symbols(each) if isinstance(each, str) else _mark(each) for each in pieces)
    return replace(node, text="".join(texts))


def _mark(node: nodes.InlineValue | nodes.Code) -> str:
    if isinstance(node, nodes.Code):
        return node.text
    return f"\ue000{node.step}\ue001{node.text}\ue002"


def _passages(document: nodes.Document) -> Iterator[str]:
    """A table's row counts as a sentence."""
    yield from map(plain_text, (document.title, document.summary))
    for node in walk(document, Node):
        match node:
            case nodes.Paragraph() | nodes.Heading() | nodes.Caption():
                yield plain_text(node.content)
            case nodes.Captioned():
                yield plain_text(node.caption)
            case nodes.Container():
                yield plain_text(node.title)
            case nodes.Equation():
                yield plain_text((node.formula,))
            case nodes.Grid():
                for row in (*node.head, *node.body):
                    yield one_line(" | ".join(plain_text(cell.content) for cell in row))
