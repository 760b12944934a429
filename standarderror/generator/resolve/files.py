"""Which files of the course a page may publish, and under what name."""

import os
import re
from pathlib import Path

from standarderror.generator.model.nodes import PythonBlock, Target
from standarderror.generator.model.tree import walk
from standarderror.generator.model.urls import DECK
from standarderror.generator.resolve.context import Context

_ELSEWHERE = "course-files/"
_RASTER = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".webp")


def publish(target: Target, context: Context) -> bool:
    """Add the file to the page's media, or report why it cannot be there."""
    path = target.path
    refusal = refusal_of(path, context)
    if not refusal and path in context.run.written and path not in context.lecture.links:
        refusal = "the code wrote it, and only a link typed in the lecture can pin it"
    if refusal:
        advice = "Link to a copy in the lecture's folder, or remove the link."
        context.log.error(target.line, f"{path} cannot be published: {refusal}", advice)
        return False
    context.reads.add(path)
    if not os.access(context.course.root / path, os.R_OK):
        if context.run.complete:
            advice = "Correct the path, which starts from the lecture's folder, or add the file."
            report = context.log.warn if _awaits_code(path, context) else context.log.error
            report(target.line, f"{path} does not exist or cannot be read", advice)
        return False
    context.media[media_name(path, context)] = path
    return True


def _awaits_code(path: str, context: Context) -> bool:
    """Whether a block that is switched off names the file, and so might have written it."""
    named = re.compile(rf"""["'/]{re.escape(os.path.basename(path))}["']""")
    blocks = (node.block for node in walk(context.lecture.body, PythonBlock))
    return any(not block.options.eval and named.search(block.code) for block in blocks)


def media_name(path: str, context: Context) -> str:
    """A file keeps its place beside the lecture, unless the generator has a use for that name."""
    source = context.lecture.source
    name = path.removeprefix(f"{source.folder}/")
    downloads = (source.name + end for end in (".ipynb", "-solutions.ipynb", ".md", ".zip"))
    taken = {"index.html", *map(str.casefold, downloads)}
    if context.lecture.has_slides(context.course.settings):
        taken.add(DECK)
    if name == path or name.casefold() in taken or name.startswith(_ELSEWHERE):
        return _ELSEWHERE + path
    return name


def pixels_of(root: Path, path: str) -> tuple[int, int] | None:
    """A raster image's width and height, as a browser will turn it."""
    if not path.lower().endswith(_RASTER):
        return None
    from PIL import ExifTags, Image

    try:
        with Image.open(root / path) as image:
            is_turned = image.getexif().get(ExifTags.Base.Orientation, 1) > 4
            return (image.height, image.width) if is_turned else image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        return None  # The browser may still know the format.


def refusal_of(path: str, context: Context) -> str:
    """Why no page or download may hold this file, or ""."""
    root = Path(os.path.realpath(context.course.root))
    if "\0" in path or not (real := Path(os.path.realpath(root / path))).is_relative_to(root):
        return "it lies outside the course"
    if os.path.exists(real) and not os.path.isfile(real):
        return "it is not a file"
    inside = real.relative_to(root)
    if any(name.startswith(".") for name in (*path.split("/"), *inside.parts)):
        return "its name or its folder's starts with a dot"
    if real.name.lower().endswith((".pins.toml", ".seeds.toml")) or _is_a_source(real, context):
        return "it is a lecture's source or its pins"
    return ""


def _is_a_source(file: Path, context: Context) -> bool:
    """By identity, since a link or another letter case can give a file a second name."""
    if not file.name.lower().endswith("md") or not os.path.isfile(file):
        return False
    sources = (context.course.root / source.path for source in context.course.sources)
    return any(os.path.exists(source) and source.samefile(file) for source in sources)
