"""`import FILE`: one notebook to one lecture."""

from pathlib import Path

from standarderror.generator.cli.authoring.creating import free_slug
from standarderror.generator.cli.importers.books.book import Book, is_page
from standarderror.generator.cli.importers.books.quarto import enclosing_options
from standarderror.generator.cli.importers.convert.page import Survey
from standarderror.generator.cli.importers.documents import ENDINGS, read_document
from standarderror.generator.cli.importers.finishing import add_lecture, left_to_do
from standarderror.generator.cli.importers.layout import Layout
from standarderror.generator.cli.importers.origin import Origin, folder_of, stem_of
from standarderror.generator.cli.importers.plan import Plan, first_pass
from standarderror.generator.cli.verbs.summary import Summary, count
from standarderror.generator.course.names import FOLDER
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.problems import Failure, UsageError


def import_notebook(course: Course, file: Path, name: str | None) -> Summary:
    if not file.name.lower().endswith(ENDINGS) or file.suffix == ".rst":
        raise UsageError(f"{file.name} is not a Jupyter, MyST, Quarto or jupytext notebook.")
    slug = free_slug(course, name or file.stem)
    origin = Origin(file.parent)
    document = read_document(origin, file.name, None)
    if document.language != "python":
        raise Failure(
            f"{file.name} is a notebook in {document.language}, and lectures run only Python."
        )

    has_images = any(cell.attachments or "data:image/" in cell.source for cell in document.cells)
    source = Source(f"{FOLDER}/{slug}/index.md" if has_images else f"{FOLDER}/{slug}.md", slug)
    # A link to a notebook beside this one leads to the lecture that it is, or will become.
    lectures = {each.slug: each.path for each in course.sources}
    neighbours = [
        path for path in origin.entries(".") if origin.has(path) and is_page(origin, path)
    ]
    pages = {f"{slug}.md": path for slug, path in lectures.items()}
    pages |= {
        path: lectures.get(stem_of(path), f"{FOLDER}/{stem_of(path)}.md") for path in neighbours
    }
    layout = Layout(".", pages | {file.name: source.path}, folder_of(source.path))

    book = Book("notebook", execute=enclosing_options(origin.root))
    findings = first_pass([document], Survey(origin, book, layout, alone=True))
    plan = Plan(course.root)
    add_lecture(
        plan,
        document,
        findings.survey,
        findings.named[file.name],
        {"execute": book.execute} if book.execute else {},
    )
    plan.write()
    others = (
        f" and {count(len(plan.files) - 1, 'file')} that it needs" if len(plan.files) > 1 else ""
    )
    return Summary(
        f"Wrote {source.path}{others}. Stored outputs are not copied: run `pin` to compute them.",
        tuple(left_to_do(plan, [source])),
    )
