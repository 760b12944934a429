"""What goes in a lecture's zip: the notebook, and the course's files that its code reads."""

import posixpath
from dataclasses import replace
from urllib.parse import quote

from standarderror.generator.files import digest_of, signature
from standarderror.generator.model.nodes import Document, Link, Target
from standarderror.generator.model.solutions import steps_in_solutions
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.files import refusal_of
from standarderror.generator.resolve.slides import steps_on_slides
from standarderror.generator.resolve.withholding.links import unlinked
from standarderror.generator.site.imports import modules_imported
from standarderror.generator.site.model import Bundle

_MOST_BYTES = 500_000_000


def plan_bundle(context: Context) -> Bundle:
    """All but the notebook. Files that only solutions read are added once those are published."""
    course, lecture, run = context.course, context.lecture, context.run
    withheld = frozenset() if context.withheld is None else steps_in_solutions(lecture)
    left_out = withheld | steps_on_slides(lecture)
    lines: dict[str, int] = {}
    for step in sorted(run.used.keys() - left_out, reverse=True):
        lines |= dict.fromkeys(run.used[step], lecture.steps[step].line)
    if left_out:  # Python reads a module only once, and a solution or a slide may have come first.
        lines = dict.fromkeys(modules_imported(course, lecture, left_out), 1) | lines
    files = []
    for path in sorted(lines.keys() & run.read):
        if not (course.root / path).is_file():
            continue
        if refusal := refusal_of(path, context):
            message = f"the code reads {path}, which is left out of the bundle: {refusal}"
            context.log.warn(lines[path], message, "Students will need a copy of their own.")
        else:
            files.append(path)
    if (size := sum((course.root / path).stat().st_size for path in files)) > _MOST_BYTES:
        message = f"the bundle would hold {size // 10**6} MB, over the limit of 500 MB"
        advice = "Put `bundle: false` in the front matter, and link to the data where it is kept."
        context.log.error(lecture.front.lines.get("bundle", 1), message, advice)
    # Code that writes a file counts on its folder being there.
    written = lines.keys() & run.written.keys()
    folders = {lecture.source.folder, *map(posixpath.dirname, written)} - {""}
    version = digest_of([signature(str(course.root / path)) for path in files])
    return Bundle(b"", tuple(files), tuple(sorted(folders)), version)


def with_links_in_bundle(document: Document, bundle: Bundle, context: Context) -> Document:
    """For a site with no address. A link can then lead only to another file of the zip."""

    def leads_nowhere(target: Target) -> bool:
        is_local = target.kind in ("file", "lecture")
        is_inside = target.path in bundle.files or target.address.in_checkout.startswith("data:")
        return is_local and not is_inside

    def from_the_top(node: Target) -> Target:
        if node.kind != "file" or node.path not in bundle.files:
            return node
        is_embedded = node.address.in_checkout.startswith("data:")
        address = node.address._replace(in_checkout=quote(node.path))
        return node if is_embedded else replace(node, address=address)

    if lost := next((link for link in walk(document, Link) if leads_nowhere(link.target)), None):
        message = "in the bundle's notebook, this link and others to the site are plain text"
        context.log.warn(lost.line, message, "Give the site's address in the setting `base-url`.")
    document = unlinked(document, lambda target: target.path if leads_nowhere(target) else "")
    return rewrite(document, from_the_top, Target)
