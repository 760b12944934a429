"""The one place where solutions are withheld. No format ever sees them.

It comes after the numbering, so that "Figure 3" is the same figure in every copy of the site.
The passes after it see only what is left. What earlier passes took from a solution is taken back.
"""

from dataclasses import replace

from standarderror.generator.model import nodes, words
from standarderror.generator.model.edition import NEVER, spelt_out
from standarderror.generator.model.lecture import Block
from standarderror.generator.model.names import Name, Names
from standarderror.generator.model.nodes import Container, Document, InlineValue, PythonBlock
from standarderror.generator.model.solutions import (
    solutions_in,
    steps_in_solutions,
    without_solutions,
)
from standarderror.generator.model.tree import Node, rewrite, walk
from standarderror.generator.model.urls import fragment_url
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.provenance import trace_values
from standarderror.generator.resolve.withholding.links import anchors_in, without_links_to
from standarderror.generator.resolve.withholding.slides import with_stand_ins_on_slides


def withhold_solutions(document: Document, context: Context) -> Document:
    settings = context.course.settings
    due = context.lecture.front.due(settings).solutions
    state = context.course.edition.state(due)
    if state == "published" or not (solutions_in(document) or solutions_in(context.lecture.body)):
        return document
    date = "" if due == NEVER else spelt_out(due, settings.language)
    if state == "marked":
        return _marked(document, words.WITHHELD_UNTIL.format(date=date) if date else words.WITHHELD)

    def says_when(node: Container) -> Container:
        text = words.SOLUTION_COMES_ON.format(date=date) if date else words.SOLUTION_IS_WITHHELD
        return replace(node, body=(nodes.Paragraph(node.line, (nodes.Words(node.line, text),)),))

    public = _without_steps(without_solutions(document, says_when), context)
    public = _without_uncited_works(public, context)
    context.withheld = _names_of(anchors_in(document) - anchors_in(public), document, context)
    if context.for_slides:
        public = with_stand_ins_on_slides(public, context.withheld.withheld, says_when)
    public = without_links_to(context.withheld.withheld, public, context)
    return trace_values(public, context)


def _marked(document: Document, mark: str) -> Document:
    def marked(node: Container) -> Container:
        return replace(node, name=f"{node.name} ({mark})") if node.kind == "solution" else node

    return rewrite(document, marked, Container)


def _names_of(anchors: frozenset[str], document: Document, context: Context) -> Names:
    given = {*context.numbers, *(label for label, _ in nodes.labels(document))}
    by_anchor: dict[str, Name] = {}
    for anchor in sorted(anchors):
        context.sections.pop(anchor, None)
        noun, number = context.numbers.get(anchor, ("", ""))
        by_anchor[anchor] = (noun, number, "") if number else ("", "", noun or words.SOLUTION)
    return Names(by_anchor=by_anchor, labels=tuple(sorted(anchors & given)), withheld=anchors)


def _without_steps(document: Document, context: Context) -> Document:
    """From here on, the solutions' code counts as hidden, and has no results."""
    lecture, run = context.lecture, context.run
    withheld = steps_in_solutions(lecture)
    steps = tuple(
        replace(step, options=replace(step.options, echo=False, label=""))
        if index in withheld and isinstance(step, Block)
        else step
        for index, step in enumerate(lecture.steps)
    )
    results = {step: result for step, result in run.results.items() if step not in withheld}
    versions = {name: each for name, each in run.versions.items() if name in run.outside_solutions}
    context.lecture = replace(lecture, steps=steps)
    context.run = replace(run, results=results, versions=versions)

    # Hidden code, or a value that a macro carries, may stand outside its solution by now.
    def changed(node: PythonBlock | InlineValue | nodes.Versions) -> Node | tuple[()]:
        if isinstance(node, nodes.Versions):
            return replace(node, versions=tuple(sorted(versions.items())))
        if node.step not in withheld:
            return node
        return replace(node, traced=False) if isinstance(node, InlineValue) else ()

    return rewrite(document, changed, PythonBlock, InlineValue, nodes.Versions)


def _without_uncited_works(document: Document, context: Context) -> Document:
    cited = {url for node in walk(document, nodes.Citation) for _, url in node.shown}
    body: list[nodes.BlockNode] = []
    for node in document.body:
        if not isinstance(node, nodes.ReferenceList):
            body.append(node)
        elif works := tuple(work for work in node.works if fragment_url(work.anchor) in cited):
            body.append(replace(node, works=works))
        elif isinstance(body[-1], nodes.Heading):
            body.pop()
    return replace(document, body=tuple(body))
