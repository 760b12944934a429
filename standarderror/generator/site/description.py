"""The course's description, which is Markdown inside `pyproject.toml`."""

from collections.abc import Mapping

from standarderror.generator.course.text import decoded
from standarderror.generator.course.toml_lines import FILE, line_of
from standarderror.generator.formats.html.writer import to_html
from standarderror.generator.markdown.reader import read_fragment
from standarderror.generator.model.course import INTRODUCTION, Course, Source
from standarderror.generator.model.lecture import FrontMatter, Lecture
from standarderror.generator.model.rendering import RenderError
from standarderror.generator.model.results import Run
from standarderror.generator.resolve.directory import Directory
from standarderror.generator.resolve.passes import resolve
from standarderror.generator.site.crosslinks import broken_links
from standarderror.generator.site.model import Outline

_SOURCE = Source(FILE, INTRODUCTION)


def render_description(course: Course, outlines: Mapping[str, Outline]) -> str:
    """It is rendered as a lecture with no code would be."""
    text = course.settings.description
    if not text:
        return ""
    line = line_of("description", decoded(FILE, (course.root / FILE).read_bytes()))
    lecture = Lecture(
        _SOURCE, text, FrontMatter(), (), (), read_fragment(text, line), (), (), {}, ()
    )
    directory = Directory(course, {slug: outline.names for slug, outline in outlines.items()})
    document, found = resolve(course, lecture, Run(complete=True), "./", directory)
    if found.reads:
        advice = f"Move that to lectures/{INTRODUCTION}.md, the syllabus's introduction."
        found.log.error(line, "the description cannot use a file of the course", advice)
    for problem in (*found.log.problems, *broken_links(FILE, found.links, outlines, (), outlines)):
        if not problem.warning:
            raise RenderError(problem)
    return to_html(document).body
