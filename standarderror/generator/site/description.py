"""The course's description, which is Markdown inside `pyproject.toml`."""

from collections.abc import Mapping

from standarderror.generator.course.settings import FILE, line_of
from standarderror.generator.formats.html.blocks import at_line
from standarderror.generator.markdown.reader import read_fragment
from standarderror.generator.model.course import INTRODUCTION, Course, Source
from standarderror.generator.model.lecture import FrontMatter, Lecture
from standarderror.generator.model.results import Run
from standarderror.generator.site.article import prepared_writer
from standarderror.generator.site.crosslinks import broken_links
from standarderror.generator.site.model import Outline, RenderError, decoded

_SOURCE = Source(FILE, INTRODUCTION)


def render_description(course: Course, outlines: Mapping[str, Outline]) -> str:
    text = course.settings.description
    if not text:
        return ""
    line = line_of("description", decoded(FILE, (course.root / FILE).read_bytes()))
    tokens = at_line(read_fragment(text), line)
    lecture = Lecture(_SOURCE, text, FrontMatter(), (), (), tokens, (), (), {}, ())
    writer = prepared_writer(course, lecture, Run(complete=True), "./")
    html = writer.html(writer.lecture.tokens)
    if writer.reads:
        advice = f"Move that to lectures/{INTRODUCTION}.md, the syllabus's introduction."
        writer.report(line, "the description cannot use a file of the course", advice)
    writer.problems += broken_links(FILE, writer.links, outlines, (), outlines)
    for problem in writer.problems:
        if not problem.warning:
            raise RenderError(problem)
    return html
