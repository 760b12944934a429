"""The Atom feed and the sitemap."""

import datetime
from collections.abc import Sequence
from html import escape

from feedgenerator import Atom1Feed

from standarderror.generator.formats.html.markup import element
from standarderror.generator.model import words
from standarderror.generator.model.course import INTRODUCTION, Settings
from standarderror.generator.model.inlines import one_line
from standarderror.generator.model.urls import absolute_url, fragment_url, page_url
from standarderror.generator.site.model import Errata, Outline

# Atom demands a date, and the time of the build would change the bytes.
_UNDATED = datetime.date(1970, 1, 1)


def _midnight(date: datetime.date | None) -> datetime.datetime:
    return datetime.datetime.combine(date or _UNDATED, datetime.time(), datetime.UTC)


def atom_feed(settings: Settings, newest: Sequence[Outline], errata: Errata = ()) -> bytes:
    title = one_line(settings.title)
    feed = Atom1Feed(
        title=title,
        link=absolute_url(settings, ""),
        description=None,
        language=settings.language,
        author_name=one_line(settings.author) or title,
        feed_url=absolute_url(settings, "feed.xml"),
    )
    for outline in newest:
        url = absolute_url(settings, page_url(outline.source.slug))
        feed.add_item(
            title=outline.title_text,
            link=url,
            unique_id=url,
            description=escape(outline.summary_text) or None,  # Readers take it for HTML.
            pubdate=outline.date and _midnight(outline.date),
            updateddate=_midnight(outline.date),
        )
    for outline, erratum in errata:
        url = absolute_url(settings, page_url(outline.source.slug)) + fragment_url(erratum.anchor)
        feed.add_item(
            title=words.CORRECTION_TO.format(title=outline.title_text),
            link=url,
            unique_id=url,
            description=element("p", escape(erratum.note)) + erratum.html,
            pubdate=_midnight(erratum.date),
            updateddate=_midnight(erratum.date),
        )
    feed.items.sort(key=lambda item: item["updateddate"], reverse=True)
    feed.latest_post_date = lambda: feed.items[0]["updateddate"] if feed.items else _midnight(None)
    return str(feed.writeString("utf-8")).encode()


def sitemap(settings: Settings, lectures: Sequence[Outline]) -> bytes:
    urls = ["", page_url(INTRODUCTION), *(page_url(outline.source.slug) for outline in lectures)]
    entries = "".join(
        element("url", element("loc", escape(absolute_url(settings, url)))) + "\n" for url in urls
    )
    urlset = element("urlset", f"\n{entries}", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{urlset}\n'.encode()
