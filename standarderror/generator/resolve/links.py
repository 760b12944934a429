"""The one link resolver: gives each target and picture its address, for every format."""

import posixpath
from dataclasses import replace
from urllib.parse import quote

from standarderror.generator.files import hashed_name
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.nodes import Address, Document, Embedded, Image, Picture, Target
from standarderror.generator.model.rendering import LectureLink
from standarderror.generator.model.tree import rewrite
from standarderror.generator.model.urls import absolute_url, fragment_url, page_url
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.files import media_name, pixels_of, publish

_NOWHERE = "#"


def resolve_links(document: Document, context: Context) -> Document:
    def target(node: Target) -> Target:
        return replace(node, address=_address(node, context))

    def image(node: Image) -> Image:
        kind, path = node.target.kind, node.target.path
        if kind == "lecture" or not path:
            context.log.error(node.line, "this image names no image file", "Give the path of one.")
        is_published = kind == "file" and node.target.address.on_page.partition("#")[0]
        return replace(node, pixels=pixels_of(context.course.root, path)) if is_published else node

    def picture(node: Picture) -> Picture:
        ending = node.mime.removeprefix("image/").removesuffix("+xml")
        light = _drawing(f"figure.{ending}", node.svg, context)
        if node.dark_svg is None:
            return replace(node, address=light)
        dark = _drawing("figure-dark.svg", node.dark_svg, context)
        return replace(node, address=light, dark_address=dark)

    def embedded(node: Embedded) -> Embedded:
        if node.source:
            return node
        return replace(node, address=_drawing("output.html", node.page.encode(), context))

    document = rewrite(document, embedded, Embedded)
    document = rewrite(rewrite(document, target, Target), image, Image)
    return replace(rewrite(document, picture, Picture), url=_beside_page("", context).elsewhere)


def _address(target: Target, context: Context) -> Address:
    source, fragment = context.lecture.source, fragment_url(target.fragment)
    match target.kind:
        case "external":
            return Address(target.path, target.path, target.path)
        case "outside":  # The parser has reported it.
            return Address(_NOWHERE, _NOWHERE, _NOWHERE)
        case "anchor":
            context.links.append(LectureLink(target.line, source.slug, target.fragment))
            elsewhere = _beside_page("", context).elsewhere + fragment or _NOWHERE
            return Address(fragment or _NOWHERE, elsewhere, elsewhere)
        case "lecture":
            context.links.append(LectureLink(target.line, target.path, target.fragment))
            url, course = page_url(target.path) + fragment, context.course
            if course.settings.base_url:
                return Address(context.to_root + url, *[absolute_url(course.settings, url)] * 2)
            url, path = context.to_root + url, context.others.path(target.path)
            return Address(url, url, _in_checkout(path, context) + fragment)
        case "file":
            beside = _beside_page(quote(media_name(target.path, context)), context)
            on_page = beside.on_page if publish(target, context) else _NOWHERE
            urls = on_page, beside.elsewhere, _in_checkout(target.path, context)
            return Address(*(url + fragment for url in urls))


def _drawing(name: str, content: bytes, context: Context) -> Address:
    name = hashed_name(name, content)
    context.media[name] = content
    return _beside_page(name, context)


def _beside_page(url: str, context: Context) -> Address:
    """A file in the lecture's folder of the site. A download there needs no `base-url` for it."""
    slug, settings = context.lecture.source.slug, context.course.settings
    # The introduction is on the syllabus's page, one folder above its files.
    on_page = f"{INTRODUCTION}/{url}" if slug == INTRODUCTION else url
    elsewhere = absolute_url(settings, page_url(slug) + url) if settings.base_url else url
    return Address(on_page, elsewhere, elsewhere)


def _in_checkout(path: str, context: Context) -> str:
    return quote(posixpath.relpath(f"/{path}", f"/{context.lecture.source.folder}"))
