"""A lecture and its approved results to a finished tree, one pass after another."""

from dataclasses import replace

from standarderror.generator.course.log import Log
from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.nodes import Document, Heading
from standarderror.generator.model.results import Run
from standarderror.generator.model.tree import walk
from standarderror.generator.resolve.alt_text import settle_alt_text
from standarderror.generator.resolve.arrangement import arrange_outputs
from standarderror.generator.resolve.citations import cite
from standarderror.generator.resolve.closing import add_versions
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.corrections import add_corrections
from standarderror.generator.resolve.directory import Directory, Inquiry
from standarderror.generator.resolve.headings import anchor_headings
from standarderror.generator.resolve.leftovers import empty_hidden, report_literal_references
from standarderror.generator.resolve.links import resolve_links
from standarderror.generator.resolve.maths import typeset_formulas
from standarderror.generator.resolve.numbering import number
from standarderror.generator.resolve.provenance import trace_values
from standarderror.generator.resolve.references import resolve_references
from standarderror.generator.resolve.results import fill_in_results
from standarderror.generator.resolve.seeds.attaching import attach_findings
from standarderror.generator.resolve.slides import put_slides_back, set_slides_apart
from standarderror.generator.resolve.tallies import tally
from standarderror.generator.resolve.withholding.elsewhere import (
    unlink_other_lectures,
    withhold_names,
)
from standarderror.generator.resolve.withholding.slides import withhold_slides
from standarderror.generator.resolve.withholding.solutions import withhold_solutions

# Each takes the tree and the context, and returns the tree.
PASSES = (
    fill_in_results,  # first, as printed Markdown may hold anything that the others act on
    withhold_slides,
    set_slides_apart,
    trace_values,
    cite,
    add_versions,
    attach_findings,
    tally,  # before references and alt text copy words from one place to another
    arrange_outputs,
    number,
    typeset_formulas,
    empty_hidden,  # after its macros have been read
    add_corrections,  # after figures have their numbers
    anchor_headings,  # after all labels are known, which a heading's anchor must avoid
    withhold_solutions,  # before anything copies a heading's words or publishes a file
    resolve_references,
    withhold_names,
    unlink_other_lectures,
    report_literal_references,
    settle_alt_text,
    resolve_links,  # last, so that only what is still on the page publishes a file
    put_slides_back,
)


def resolve(
    course: Course,
    lecture: Lecture,
    run: Run,
    to_root: str,
    directory: Directory | None = None,
    *,
    for_slides: bool = False,
) -> tuple[Document, Context]:
    """Works on any lecture and run, however broken. Problems are in the context's log."""
    others = Inquiry(directory or Directory(course))
    document, context = _through_the_passes(course, lecture, run, to_root, others, for_slides)
    if context.withheld is not None:
        # A mistake in a solution must fail the build now, and not on the day that it is due.
        teachers = replace(course, edition=replace(course.edition, is_teachers=True))
        _, whole = _through_the_passes(teachers, lecture, run, to_root, others, for_slides)
        context.log.problems.extend(whole.log.problems)
        context.links += whole.links
        context.anchors |= whole.anchors
        context.reads |= whole.reads
        context.lecture, context.run = lecture, run  # the deck starts from these again
    return document, context


def _through_the_passes(
    course: Course, lecture: Lecture, run: Run, to_root: str, others: Inquiry, for_slides: bool
) -> tuple[Document, Context]:
    context = Context(course, lecture, run, to_root, Log(lecture.source.path), others, for_slides)
    # A title that is the first heading is resolved once, where the heading stands.
    title = () if _naming_heading(lecture.body) else lecture.title
    parts = title, lecture.summary, lecture.body
    document = Document(1, lecture.source, lecture.front, *parts, course.settings.disclosure)
    for each_pass in PASSES:
        document = each_pass(document, context)
    if heading := _naming_heading(document.body):
        document = replace(document, title=heading.content)
    return document, context


def _naming_heading(body: tuple[object, ...]) -> Heading | None:
    return next((heading for heading in walk(body, Heading) if heading.names_lecture), None)
