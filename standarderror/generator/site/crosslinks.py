"""Links between lectures."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from standarderror.generator.course.spelling import suggestion
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.rendering import LectureLink
from standarderror.generator.site.model import Outline


def broken_links(
    path: str,
    links: Iterable[LectureLink],
    slugs: Collection[str],
    drafts: Collection[str],
    outlines: Mapping[str, Outline],
) -> Iterator[Problem]:
    """Of the links in the file at `path`. A lecture with no outline keeps its anchors unknown."""
    for link in links:
        if link.slug in drafts and link.slug != INTRODUCTION:
            message = f"this links to {link.slug}, a draft that the site leaves out"
            yield Problem(path, link.line, message, "Publish that lecture, or remove the link.")
        elif link.slug not in slugs and link.slug != INTRODUCTION:
            advice = suggestion(link.slug, slugs)
            yield Problem(path, link.line, f"there is no lecture {link.slug} to link to", advice)
        elif link.slug in outlines:
            yield from broken_anchor(path, link, outlines[link.slug].anchors)
        elif link.slug in drafts or link.slug not in slugs:
            yield from broken_anchor(path, link, frozenset())


def broken_anchor(
    path: str, link: LectureLink, anchors: frozenset[str] | None
) -> Iterator[Problem]:
    if anchors is not None and link.fragment not in anchors and link.fragment not in ("", "top"):
        advice = suggestion(link.fragment, anchors) if anchors else "It has no heading or label."
        yield Problem(path, link.line, f"{link.slug} has no anchor #{link.fragment}", advice)
