"""The site as parts that can be made one by one. Light to import: a warm build only plans."""

from __future__ import annotations

import datetime
import math
import re
import zlib
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import TYPE_CHECKING

from standarderror.generator.files import digest_of
from standarderror.generator.model.course import INTRODUCTION, Course
from standarderror.generator.model.problems import Problem
from standarderror.generator.site.addresses import address_clashes
from standarderror.generator.site.crosslinks import broken_links
from standarderror.generator.site.model import (
    Article,
    Errata,
    Files,
    Outline,
    Part,
    Press,
    newest_errata,
)
from standarderror.generator.site.syllabus import arrange, series_of
from standarderror.generator.site.theme import Theme, read_theme

if TYPE_CHECKING:
    from standarderror.generator.site.pages import Pages

_ON_THE_HOME_PAGE = 6
_IN_THE_FEED = 50
_IN_ONE_SEARCH_BUCKET = 15


def check_site(
    course: Course, outlines: Sequence[Outline], hidden: Collection[str]
) -> tuple[Problem, ...]:
    """`hidden` holds the paths of the drafts that this build leaves out."""
    slugs = {source.slug for source in course.sources}
    drafts = {source.slug for source in course.sources if source.path in hidden}
    by_slug = {outline.source.slug: outline for outline in outlines}
    problems: list[Problem] = []
    episodes: dict[tuple[str, int], str] = {}
    for outline in outlines:
        path, front = outline.source.path, outline.front
        problems += broken_links(path, outline.links, slugs, drafts, by_slug)
        if front.episode is not None:
            first = episodes.setdefault((series_of(outline, course), front.episode), path)
            if first != path:
                message = f"episode {front.episode} is also the number of {first}"
                advice = "Renumber one of them, or put it in another series."
                problems.append(Problem(path, front.lines.get("episode", 1), message, advice))
    return (*problems, *address_clashes(course, by_slug))


def plan_site(
    course: Course,
    outlines: Sequence[Outline],
    load: Callable[[Outline], Article],
    press: Press | None = None,
) -> list[Part]:
    """With a `press`, the site has PDFs and links to them."""
    by_slug = {outline.source.slug: outline for outline in outlines}
    outlines = [outline for outline in outlines if outline.state != "withheld"]
    introduction = next((each for each in outlines if each.source.slug == INTRODUCTION), None)
    others = (outline for outline in outlines if outline is not introduction)
    syllabus = arrange(others, course)
    lectures = [outline for series in syllabus for arc in series for outline in arc]
    places = {slug: place.part for slug, place in course.places.items()}
    cards = [(outline.card_digest, places.get(outline.source.slug)) for outline in lectures]
    buckets = _search_buckets(outlines)
    theme = read_theme(course.root)
    errata = newest_errata(filter(None, (introduction, *lectures)))
    common = digest_of(course.settings, theme.digest, bool(press), bool(errata))

    @cache
    def pages() -> Pages:
        from standarderror.generator.site.pages import Pages

        return Pages(course, theme, load, has_pdfs=bool(press), has_errata=bool(errata))

    def lecture_part(index: int, outline: Outline) -> Part:
        before = lectures[index - 1] if index else None
        after = lectures[index + 1] if index + 1 < len(lectures) else None
        neighbours = [other and (other.source.slug, other.title) for other in (before, after)]
        key = digest_of(
            "lecture", common, outline.digest, neighbours, places.get(outline.source.slug)
        )
        return Part(key, lambda: pages().lecture(outline, before, after))

    def media_part(outline: Outline) -> Part:
        key = digest_of("media", outline.source.slug, outline.media_digest)
        return Part(key, lambda: load(outline).media_files(course.root))

    def bundle_part(outline: Outline) -> Part:
        def make() -> Files:
            from standarderror.generator.site.downloads.zipping import zipped

            source, bundle = outline.source, load(outline).bundle
            path = f"lectures/{source.slug}/{source.name}.zip"
            return {path: zipped(bundle, source.name, course.root)} if bundle else {}

        return Part(digest_of("bundle", outline.source.slug, outline.bundle), make, late=True)

    def search_part(number: int, bucket: list[Outline]) -> Part:
        def make() -> Files:
            from standarderror.generator.site.search import index_bucket

            return index_bucket(number, map(load, bucket))

        members = [outline.digest for outline in bucket]
        return Part(digest_of("search", number, course.settings.language, members), make, late=True)

    first = lectures[:_ON_THE_HOME_PAGE]
    # The description may link to any lecture, and a link that breaks must be noticed.
    may_refer = re.search(r"\]|@\w+-|\\(eq)?ref", course.settings.description)
    targets = [
        (slug, sorted(outline.anchors or ()), outline.names, outline.states)
        for slug, outline in by_slug.items()
        if may_refer
    ]
    parts = [
        Part(digest_of("assets", theme.digest), lambda: pages().assets()),
        _search_engine_part(theme, len(buckets)),
        Part(digest_of("404", common), lambda: pages().not_found()),
        Part(
            digest_of("home", common, cards[:_ON_THE_HOME_PAGE], len(lectures), targets),
            lambda: pages().home(first, by_slug),
        ),
        Part(
            digest_of("syllabus", common, cards, introduction and introduction.digest),
            lambda: pages().syllabus(syllabus, introduction),
        ),
        *(lecture_part(index, outline) for index, outline in enumerate(lectures)),
        *(media_part(outline) for outline in outlines if outline.media_digest),
        *map(_script_part, sorted({name for outline in outlines for name in outline.scripts})),
        *(bundle_part(outline) for outline in outlines if outline.bundle),
        *(search_part(number, bucket) for number, bucket in enumerate(buckets)),
    ]
    if errata:
        corrected = [(outline.source.slug, outline.title, each) for outline, each in errata]
        parts.append(Part(digest_of("errata", common, corrected), lambda: pages().errata(errata)))
    if course.settings.base_url:
        parts.append(_feeds_part(course, lectures, errata))
    if press:
        from standarderror.generator.site.pdf_plan import pdf_parts

        parts += pdf_parts(course, by_slug, introduction, lectures, load, pages, press, common)
    return parts


def _search_buckets(outlines: Sequence[Outline]) -> list[list[Outline]]:
    """An edit indexes one bucket again and a search asks them all, so there are about √n.

    A lecture keeps its bucket until the course has grown fourfold.
    """
    is_small = len(outlines) <= _IN_ONE_SEARCH_BUCKET
    count = 1 if is_small else 1 << (math.isqrt(len(outlines)).bit_length() - 1)
    buckets: list[list[Outline]] = [[] for _ in range(count)]
    for outline in outlines:
        buckets[zlib.crc32(outline.source.slug.encode()) % count].append(outline)
    return buckets


def _search_engine_part(theme: Theme, buckets: int) -> Part:
    def make() -> Files:
        from standarderror.generator.site.search import search_engine

        return search_engine(theme, buckets)

    return Part(digest_of("search engine", theme.digest, buckets), make)


def _script_part(name: str) -> Part:
    """A chart library, which all the pages that need it share."""

    def make() -> Files:
        from standarderror.generator.outputs.chart.scripts import read_script, script_path

        return {script_path(name): read_script(name)}

    return Part(digest_of("script", name), make)


def _feeds_part(course: Course, lectures: list[Outline], errata: Errata) -> Part:
    public = [outline for outline in lectures if not outline.front.draft]
    newest = sorted(public, key=lambda outline: outline.date or datetime.date.min)[::-1]
    newest = newest[:_IN_THE_FEED]
    errata = [each for each in errata if not each[0].front.draft][:_IN_THE_FEED]

    def make() -> Files:
        from standarderror.generator.site.feeds import atom_feed, sitemap

        return {
            "feed.xml": atom_feed(course.settings, newest, errata),
            "sitemap.xml": sitemap(course.settings, public),
        }

    listed = [(outline.source.slug, outline.date) for outline in public]
    entries = [(outline.title_text, outline.summary_text) for outline in newest]
    corrected = [(outline.source.slug, outline.title_text, each) for outline, each in errata]
    return Part(digest_of("feeds", course.settings, listed, entries, corrected), make, late=True)
