"""The second pass, which adds each lecture to the plan, and the list of what is left to do."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from standarderror.generator.cli.importers.convert.lecture import convert_document, lecture_text
from standarderror.generator.cli.importers.convert.page import Page, Survey, paragraphs, unconverted
from standarderror.generator.cli.importers.documents import Document
from standarderror.generator.cli.importers.origin import folder_of, joined, relative, stem_of
from standarderror.generator.cli.importers.plan import Plan, bibliography_of
from standarderror.generator.course.discover import load_course
from standarderror.generator.formats.markdown.escaping import fence
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.course import Source
from standarderror.generator.model.problems import Problem


def add_lecture(
    plan: Plan,
    document: Document,
    survey: Survey,
    named: Sequence[str],
    shared: Mapping[str, Any],
    top: str = "",
    end: str = "",
) -> None:
    """`shared` is front matter that the page's own overrides. `top` and `end` go round its body."""
    page, keys, body = convert_document(document, survey)
    origin, layout = survey.origin, survey.layout
    path = layout.pages[document.path]
    if execute := {**shared.get("execute", {}), **keys.get("execute", {})}:
        keys["execute"] = execute
    if "title" in keys or page.counts.get("heading"):
        shared = {key: value for key, value in shared.items() if key != "title"}
    if bibliography := bibliography_of(page.bibliographies, origin):
        keys["bibliography"] = f"{stem_of(path)}.bib"
        plan.add(
            joined(folder_of(path), keys["bibliography"]),
            paragraphs(bibliography, bibliography_of(survey.book.bibliographies, origin)) + "\n",
        )
    body = paragraphs(
        top, _change_of_folder(page) if named else "", body, *_left_behind(page, named), end
    )
    plan.add(path, lecture_text({**shared, **keys}, body))
    for name, content in page.pasted.items():
        plan.add(joined(folder_of(path), name), content)
    for file in sorted({*page.files, *filter(origin.has, named)}):
        plan.add(layout.place_of_file(file), origin.root / file)


def _change_of_folder(page: Page) -> str:
    """Blocks run in their lecture's folder, which is not always where this code ran before."""
    layout = page.survey.layout
    folder = layout.place_of_file(page.survey.book.code_folder or folder_of(page.path))
    path = relative(folder, folder_of(layout.pages[page.path]))
    if path == ".":
        return ""
    return fence(f"#| include: false\nimport os\n\nos.chdir({path!r})", "python")


def _left_behind(page: Page, named: Sequence[str]) -> Iterator[str]:
    origin = page.survey.origin
    for path in named:
        if refusal := origin.refusal(path):
            yield unconverted(f"the code names `{path}`, which {refusal} and was not copied")
    for path in page.bibliographies:
        if not bibliography_of([path], origin):
            yield unconverted(
                f"the bibliography `{path}` {origin.refusal(path) or 'is not BibTeX'}"
            )


def left_to_do(plan: Plan, sources: Sequence[Source]) -> Iterator[Problem]:
    """What reading the new lectures finds, so each line is the true one."""
    settings = load_course(plan.root).settings
    for source in sources:
        lecture = read_lecture(source, (plan.root / source.path).read_bytes(), settings)
        for problem in lecture.problems:
            yield Problem(source.path, problem.line, problem.message, warning=True)
