"""Typesets each formula, numbers equations, and fills values and `\\eqref` into the result."""

from dataclasses import replace
from html import escape

from standarderror.generator.course.spelling import suggestion
from standarderror.generator.model import words
from standarderror.generator.model.nodes import Code, Document, Formula
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.model.urls import fragment_url
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.mathml import (
    EqRef,
    Markup,
    Slot,
    TexError,
    Typeset,
    typesetter,
)


def typeset_formulas(document: Document, context: Context) -> Document:
    """Twice through the formulas, as an `\\eqref` may come before the equation that it names."""
    formulas = list(walk(document, Formula))
    if not formulas:
        return document
    typeset = typesetter()
    equations: dict[str, str] = {}
    results: list[Typeset | None] = []
    for formula in formulas:
        parts = [part.text if isinstance(part, Code) else None for part in formula.parts]
        try:
            results.append(result := typeset(parts, formula.display, formula.label))
        except TexError as error:
            message = f"a formula cannot be typeset: {error.fault}"
            context.log.error(formula.line, message, error.advice)
            results.append(None)
            if formula.label:
                context.numbers[formula.label] = words.EQUATION, "?"
            continue
        for label, tag in result.tags:
            if label in equations or (label in context.anchors and label != formula.label):
                context.log.error(formula.line, f"the label {label} is used twice", "Rename one.")
            equations[label] = tag
            context.anchors.add(label)
            context.numbers[label] = words.EQUATION, tag.strip("()")
    in_turn = iter(results)
    return rewrite(document, lambda node: _filled(node, next(in_turn), equations, context), Formula)


def _filled(
    formula: Formula, result: Typeset | None, equations: dict[str, str], context: Context
) -> Formula:
    if result is None:
        return replace(formula, text=formula.typed)
    mathml: list[str | int] = []
    text = ""
    for piece in result.pieces:
        match piece:
            case Markup():
                mathml.append(piece.mathml)
                text += piece.text
            case Slot():
                value = formula.parts[piece.part].text
                mathml.append(piece.part if piece.is_element else escape(value))
                text += value
            case EqRef():
                if piece.label not in equations:
                    advice = "Give an equation that label."
                    advice = suggestion(piece.label, equations) if equations else advice
                    message = f"\\eqref{{{piece.label}}} refers to nothing"
                    context.log.error(formula.line, message, advice)
                mathml.append(escape(tag := equations.get(piece.label, "(?)"), quote=False))
                text += tag
    number = equations.get(formula.label, "").strip("()")
    url = fragment_url(result.lone_reference)
    return replace(formula, mathml=tuple(mathml), text=text, number=number, url=url)
