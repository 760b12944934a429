"""Links, images and raw HTML, and the files of the course that they publish."""

import os
import re
from html import escape
from pathlib import Path
from urllib.parse import quote

from markdown_it.token import Token

from standarderror.generator.formats.html.labels import captioned
from standarderror.generator.formats.html.markup import attributes, element, fragment_url, page_url
from standarderror.generator.formats.html.writer import Node, Rule, Writer
from standarderror.generator.markdown.tokens import Target, part
from standarderror.generator.site.model import Link

_ELSEWHERE = "course-files/"
_IMAGE_WITHOUT_ALT = re.compile(r"<img\b(?![^<>]*\salt\b)", re.IGNORECASE)
_RASTER = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".webp")


def _url(writer: Writer, target: Target) -> str:
    fragment = fragment_url(target.fragment)
    if target.kind == "external":
        return target.path
    if target.kind == "file":
        return _publish(writer, target) + fragment
    slug = target.path or writer.lecture.source.slug
    writer.links.append(Link(target.line, slug, target.fragment))
    return (
        (fragment or "#") if target.kind == "anchor" else writer.to_root + page_url(slug) + fragment
    )


def _publish(writer: Writer, target: Target) -> str:
    path = target.path
    if refusal := _refusal(writer, path):
        advice = "Link to a copy in the lecture's folder, or remove the link."
        writer.report(target.line, f"{path} cannot be published: {refusal}", advice)
        return "#"
    writer.reads.add(path)
    if not os.access(writer.course.root / path, os.R_OK):
        if writer.run.complete:
            advice = "Correct the path, which starts from the lecture's folder, or add the file."
            writer.report(target.line, f"{path} does not exist or cannot be read", advice)
        return "#"
    name = media_name(writer.lecture.source.folder, writer.lecture.source.slug, path)
    writer.media[name] = path
    return writer.to_media + quote(name)


def media_name(folder: str, slug: str, path: str) -> str:
    """A file keeps its place beside the lecture, unless the generator has a use for that name."""
    name = path.removeprefix(f"{folder}/")
    taken = {"index.html", f"{slug}.ipynb".casefold(), f"{slug}.md".casefold()}
    if name == path or name.casefold() in taken or name.startswith(_ELSEWHERE):
        return _ELSEWHERE + path
    return name


def _refusal(writer: Writer, path: str) -> str:
    root = Path(os.path.realpath(writer.course.root))
    if "\0" in path or not (real := Path(os.path.realpath(root / path))).is_relative_to(root):
        return "it lies outside the course"
    if os.path.exists(real) and not os.path.isfile(real):
        return "it is not a file"
    inside = real.relative_to(root)
    if any(name.startswith(".") for name in (*path.split("/"), *inside.parts)):
        return "its name or its folder's starts with a dot"
    if real.name.lower().endswith(".pins.toml") or _is_a_source(writer, real):
        return "it is a lecture's source or its pins"
    if path in writer.run.written and path not in writer.lecture.links:
        return "the code wrote it, and only a link typed in the lecture can pin it"
    return ""


def _is_a_source(writer: Writer, file: Path) -> bool:
    """By identity, since a link or another letter case can give a file a second name."""
    if not file.name.lower().endswith("md") or not os.path.isfile(file):
        return False
    sources = (writer.course.root / source.path for source in writer.course.sources)
    return any(os.path.exists(source) and source.samefile(file) for source in sources)


def _link(writer: Writer, node: Node) -> str:
    values = node.token.attrs | {"href": _url(writer, node.token.meta["target"])}
    return element("a", writer.write(node.children), **values)


def _image(writer: Writer, token: Token, alt: str, advice: str) -> str:
    target = token.meta["target"]
    if target.kind == "lecture" or (target.kind == "anchor" and not token.attrs["src"]):
        writer.report(target.line, "this image names no image file", "Give the path of one.")
    if not alt:
        writer.report(target.line, "an image has no alt text", advice, warning=True)
    values = token.attrs | {"src": _url(writer, target), "alt": alt}
    if values["src"] != "#" and target.kind == "file" and target.path.lower().endswith(_RASTER):
        values = _sized(writer, target, values)
    return f"<img{attributes(**values, loading='lazy')}>"


def _sized(
    writer: Writer, target: Target, values: dict[str, str | int | float]
) -> dict[str, str | int | float]:
    """Add the image's shape, so that the text below it stays still while it loads."""
    from PIL import ExifTags, Image

    try:
        with Image.open(writer.course.root / target.path) as image:
            is_turned = image.getexif().get(ExifTags.Base.Orientation, 1) > 4
            width, height = image.size[::-1] if is_turned else image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        return values  # The browser may still know the format.
    if "width" in values or "height" in values:
        return values | {"style": f"aspect-ratio:{width}/{height}"}
    return values | {"width": width, "height": height}


def _inline_image(writer: Writer, node: Node) -> str:
    if writer.is_quiet:
        return writer.html(node.token.children)
    advice = "Describe it between the brackets: ![what it shows](...)."
    return _image(writer, node.token, writer.text(node.token.children), advice)


def _figure(writer: Writer, node: Node) -> str:
    token = node.token
    alt = writer.text(part(token, "fig-alt") or part(token, "fig-cap"))
    image = _image(writer, token, alt, 'Describe it with {fig-alt="what it shows"}.')
    return captioned(writer, token, "fig", image, token.meta["label"])


def _raw_html(writer: Writer, node: Node) -> str:
    if _IMAGE_WITHOUT_ALT.search(node.token.content):
        advice = 'Describe it with alt="what it shows".'
        writer.report(node.token.meta["line"], "an image has no alt text", advice, warning=True)
    return "".join(
        piece if isinstance(piece, str) else escape(_url(writer, piece))
        for piece in node.token.meta["parts"]
    )


RULES: dict[str, Rule] = {
    "link_open": _link,
    "image": _inline_image,
    "figure": _figure,
    "html_block": _raw_html,
    "html_inline": _raw_html,
}
