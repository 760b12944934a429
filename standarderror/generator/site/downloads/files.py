"""Which downloads a lecture has, and what is in each."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from standarderror.generator.formats.embedding import ReadImage, with_images_inside
from standarderror.generator.formats.markdown.writer import to_markdown
from standarderror.generator.formats.notebook.writer import to_notebook
from standarderror.generator.model.nodes import Document, PythonBlock
from standarderror.generator.model.solutions import solutions_in
from standarderror.generator.model.tree import walk
from standarderror.generator.resolve.context import Context
from standarderror.generator.site.downloads.bundle import plan_bundle, with_links_in_bundle
from standarderror.generator.site.downloads.students import for_students, note_what_is_needed
from standarderror.generator.site.model import Bundle

_LARGEST_IMAGE = 10_000_000
_HOW_TO_HAVE_ONE = (
    "Put `notebook: true` in the front matter to publish one with the hidden code in it, folded. "
    "With `notebook: false` there is none, and no warning."
)


class Downloads(NamedTuple):
    """`files` are by name. The `bundle` is zipped only when the site is written."""

    files: Mapping[str, bytes] = {}
    bundle: Bundle | None = None


def make_downloads(document: Document, context: Context) -> Downloads:
    """Warns, in the context's log, of what a student would miss."""
    name, front, settings = document.source.name, document.front, context.course.settings
    is_bundled = settings.bundle if front.bundle is None else front.bundle
    whole = with_images_inside(document, _image_reader(context))
    files = {f"{name}.md": to_markdown(document if settings.base_url else whole)}
    students = for_students(whole, context.lecture)
    if not _may_be_a_notebook(students, "notebook", context):
        if front.bundle and front.notebook is False:
            message = "there is no bundle, as `notebook: false` leaves it no notebook"
            context.log.warn(front.lines["bundle"], message, "Remove one of the two.")
        return Downloads(files)
    students = note_what_is_needed(students, context)
    notebook = files[f"{name}.ipynb"] = to_notebook(students, is_bundled=is_bundled)
    if solutions_in(whole) and _may_be_a_notebook(whole, "notebook of solutions", context):
        files[f"{name}-solutions.ipynb"] = to_notebook(whole, is_bundled=is_bundled)
    if not is_bundled:
        return Downloads(files)
    bundle = plan_bundle(context)
    if not settings.base_url:
        notebook = to_notebook(with_links_in_bundle(students, bundle, context), is_bundled=True)
    return Downloads(files, bundle._replace(notebook=notebook))


def _may_be_a_notebook(document: Document, noun: str, context: Context) -> bool:
    """A notebook cannot run without the hidden code, and only the author may publish that."""
    if document.front.notebook is not None:
        return document.front.notebook
    hidden = next((node for node in walk(document, PythonBlock) if _is_hidden(node)), None)
    if hidden:
        message = f"this lecture offers no {noun}, as that would show this block's hidden code"
        context.log.warn(hidden.line, message, _HOW_TO_HAVE_ONE)
    return hidden is None


def _is_hidden(node: PythonBlock) -> bool:
    return node.block.options.eval and not node.block.options.echo


def _image_reader(context: Context) -> ReadImage:
    published = {item for item in context.media.values() if isinstance(item, str)}

    @cache
    def read(path: str) -> bytes | None:
        file = context.course.root / path
        fits = path in published and file.stat().st_size <= _LARGEST_IMAGE
        return file.read_bytes() if fits else None

    return read
