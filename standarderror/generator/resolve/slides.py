"""Keeps each `::: slide` off the page, and out of the way of the page's numbers in the deck."""

from collections.abc import Iterator
from dataclasses import replace

from standarderror.generator.model.containers import NO_SLIDE, ON_SLIDE, SLIDE
from standarderror.generator.model.excision import excise
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.nodes import (
    Blocks,
    Claimed,
    Container,
    Document,
    InlineValue,
    PythonBlock,
)
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.python_names import names_read, names_set


def set_slides_apart(document: Document, context: Context) -> Document:
    """The page loses them. For the deck they wait at the end, and so are numbered last."""
    if not any(node.kind in (SLIDE, ON_SLIDE, NO_SLIDE) for node in walk(document, Container)):
        return document
    context.directs_slides = True
    if context.for_slides:
        waiting: list[Container] = []

        def vacated(node: Container) -> Container:
            if node.kind != SLIDE:
                return node
            waiting.append(node)
            return Container(node.line, SLIDE, (), ())

        body = rewrite(document.body, vacated, Container)
        return replace(document, body=(*body, Container(0, "div", (), tuple(waiting))))
    page = excise(document, SLIDE, lambda _: ())
    _report_unseen(document, context)
    _report_missing_names(document, page, context)
    return rewrite(page, _unmarked, Container)


def put_slides_back(document: Document, context: Context) -> Document:
    containers = (each for each in document.body if isinstance(each, Container))
    ends = (each for each in containers if (each.line, each.kind) == (0, "div"))
    if not context.for_slides or not (end := next(ends, None)):
        return document
    waiting = list(end.body)[::-1]
    body = tuple(each for each in document.body if each is not end)

    def filled(node: Container) -> Container:
        if node.kind == SLIDE and waiting and waiting[-1].line == node.line:
            slide = waiting.pop()
            assert isinstance(slide, Container)
            return slide
        return node

    return replace(document, body=rewrite(body, filled, Container))


def steps_on_slides(lecture: Lecture) -> frozenset[int]:
    """Those of `lecture.steps` whose results only the deck shows."""
    page = excise(lecture.body, SLIDE, lambda _: ())
    return _steps(lecture.body) - _steps(page)


def _steps(body: Blocks) -> frozenset[int]:
    running: Iterator[PythonBlock | InlineValue | Claimed]
    running = walk(body, PythonBlock, InlineValue, Claimed)
    return frozenset(node.step for node in running)


def _unmarked(node: Container) -> Container | Blocks:
    """What only directs the slides leaves no trace on the page."""
    if node.kind in (ON_SLIDE, NO_SLIDE) and not node.label:
        return rewrite(node.body, _unmarked, Container)
    return node


def _report_unseen(document: Document, context: Context) -> None:
    slide = next((node for node in walk(document, Container) if node.kind == SLIDE), None)
    if slide and document.front.slides is None and not context.course.settings.slides:
        advice = "Put `slides: true` in the front matter, or `slides: false` if you want none."
        context.log.warn(slide.line, "this slide is shown nowhere: the lecture has no deck", advice)


def _report_missing_names(whole: Document, page: Document, context: Context) -> None:
    """The notebook has only the page's code, so that code must not lean on a slide's."""
    if page.front.notebook is False:
        return
    kept = {node.step for node in walk(page, PythonBlock)}
    on_page: set[str] = set()
    on_slides: set[str] = set()
    for node in walk(whole, PythonBlock):
        if not node.block.options.eval:
            continue
        (on_page if node.step in kept else on_slides).update(names_set(node.block.code))
        if node.step in kept and (missing := names_read(node.block.code) & on_slides - on_page):
            message = f"only a slide sets `{min(missing)}`, so this code will fail in the notebook"
            context.log.warn(node.line, message, "Move the code that sets it out of the slide.")
