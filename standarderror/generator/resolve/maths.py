"""Typesets each formula, numbers equations, and fills values and `\\eqref` into the result."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING

from standarderror.generator.course.settings import FILE
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.model import nodes, words
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Code, Document, Formula, Inlines, InlineValue
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.tree import Node, rewrite, walk
from standarderror.generator.model.urls import fragment_url
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.destinations import holder_of
from standarderror.generator.resolve.references import BRACKETS
from standarderror.generator.resolve.tex.errors import TexError
from standarderror.generator.resolve.tex.result import Gap, TexReference, Typeset, symbols
from standarderror.generator.resolve.titles import in_lecture

if TYPE_CHECKING:
    from standarderror.generator.resolve.tex.typesetter import Typesetter


def typeset_formulas(document: Document, context: Context) -> Document:
    """Twice through the formulas, as an `\\eqref` may come before the equation that it names."""
    formulas = list(walk(document, Formula))
    if not formulas:
        return document
    typesetter = _with_course_macros(context)
    equations: dict[str, str] = {}
    results = [_typeset(formula, typesetter, equations, context) for formula in formulas]
    in_turn = iter(results)

    def filled(node: Formula) -> Formula | Inlines:
        return _filled(node, next(in_turn), equations, context)

    document = rewrite(document, filled, Formula)
    if any(result and not result.mathml for result in results):
        return rewrite(document, _unless_blank, nodes.Paragraph, nodes.Equation, Formula)
    return document


def _with_course_macros(context: Context) -> Typesetter[InlineValue]:
    # Imported here, so that a lecture with no formula does not wait for it.
    from standarderror.generator.resolve.tex.typesetter import Typesetter

    typesetter = Typesetter[InlineValue]()
    for line, definition in context.course.settings.macros:
        try:
            typesetter.define(definition)
        except TexError as error:
            _report_macro(line, error.fault, "Correct the definition.", context)
    return typesetter


def _report_macro(line: int, fault: str, advice: str, context: Context) -> None:
    context.log.problems.append(Problem(FILE, line, f"a macro cannot be used: {fault}", advice))


def _typeset(
    formula: Formula,
    typesetter: Typesetter[InlineValue],
    equations: dict[str, str],
    context: Context,
) -> Typeset[InlineValue] | None:
    parts = [part.text if isinstance(part, Code) else part for part in formula.parts]
    try:
        result = typesetter.typeset(parts, display=formula.display, label=formula.label)
    except TexError as error:
        _report(formula, error, context)
        for label in filter(None, (formula.label, *re.findall(r"\\label\{(.*?)\}", formula.typed))):
            equations[label], context.numbers[label] = "(?)", (words.EQUATION, "?")
        return None
    for label, number in result.equations:
        if label in equations or (label in context.anchors and label != formula.label):
            context.log.error(formula.line, f"the label {label} is used twice", "Rename one.")
        equations[label] = number
        context.anchors.add(label)
        context.numbers[label] = words.EQUATION, number.strip("()")
    return result


def _report(formula: Formula, error: TexError, context: Context) -> None:
    """An unknown command that came from one of the course's macros is reported there."""
    command = re.compile(re.escape(error.unknown) + "(?![A-Za-z])")
    if error.unknown and not command.search(formula.typed):
        for line, definition in context.course.settings.macros:
            if command.search(definition):
                return _report_macro(line, error.fault, error.advice, context)
    message = f"a formula cannot be typeset: {error.fault}"
    return context.log.error(formula.line, message, error.advice)


def _filled(
    formula: Formula,
    result: Typeset[InlineValue] | None,
    equations: Mapping[str, str],
    context: Context,
) -> Formula | Inlines:
    if result is None:
        return replace(formula, text=formula.typed, tex=(formula.typed,))
    lone = None if formula.display else result.lone_reference
    if lone and lone.label not in equations:
        return _to_anything_else(lone, formula)
    # A macro may bring a value from the formula that defined it.
    parts = list(formula.parts)

    def index(value: InlineValue) -> int:
        if value not in parts:
            parts.append(value)
        return parts.index(value)

    def fill(pieces: Iterable[str | Gap[InlineValue]], is_tex: bool) -> tuple[str | int, ...]:
        filled: list[str | int] = []
        for piece in pieces:
            if isinstance(piece, str):
                filled.append(piece)
            elif isinstance(piece.content, TexReference):
                number = _number(piece.content, formula.line, equations, context)
                markup = "<mtext>{}</mtext>" if piece.is_element else "{}"
                if not is_tex:
                    filled.append(markup.format(escape(number, quote=False)))
                else:
                    filled.append(number if " " not in number else escaping.tex(number))
            else:
                is_whole = is_tex or piece.is_element
                filled.append(index(piece.content) if is_whole else escape(piece.content.text))
        return tuple(filled)

    mathml, tex = fill(result.mathml, is_tex=False), fill(result.tex, is_tex=True)
    text = "".join(symbols(each) if isinstance(each, str) else parts[each].text for each in mathml)
    url = fragment_url(lone.label) if lone else ""
    return replace(formula, parts=tuple(parts), mathml=mathml, tex=tex, text=text, url=url)


def _to_anything_else(reference: TexReference, formula: Formula) -> Inlines:
    """A later pass resolves `\\ref{fig-a}` as `[-@fig-a]`, and finds other lectures' labels."""
    noun = BRACKETS if reference.has_brackets else ""
    return (nodes.Reference(formula.line, formula.typed, reference.label, noun),)


def _number(
    reference: TexReference, line: int, equations: Mapping[str, str], context: Context
) -> str:
    label, brackets = reference.label, "({})" if reference.has_brackets else "{}"
    if label in context.numbers:
        as_tagged = reference.has_brackets and equations.get(label)
        return as_tagged or brackets.format(context.numbers[label][1])
    slug = holder_of(label, f"\\eqref{{{label}}}", line, context)
    _, number, _ = (slug and context.others.name(slug, label)) or ("", "", "")
    if number:
        return plain_text(in_lecture(brackets.format(number), slug, line, context))
    if slug:
        advice = "Refer to it in the text, outside the formula."
        context.log.error(line, f"{label}, in {slug}, has no number", advice)
    return brackets.format("?")


def _unless_blank(node: nodes.Paragraph | nodes.Equation | Formula) -> Node | tuple[()]:
    """A formula that only defines macros leaves nothing behind, not even an empty paragraph."""

    def is_blank(each: Node) -> bool:
        if isinstance(each, Formula):
            return not each.tex
        if isinstance(each, nodes.Equation):
            return is_blank(each.formula)
        if isinstance(each, nodes.Paragraph):
            return all(map(is_blank, each.content))
        return isinstance(each, nodes.Break) or (
            isinstance(each, nodes.Words) and each.text.isspace()
        )

    return () if is_blank(node) else node
