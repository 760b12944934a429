"""The Atom feed and the sitemap."""

import datetime
from collections.abc import Sequence
from html import escape

from feedgenerator import Atom1Feed

from standarderror.generator.formats.html.markup import element
from standarderror.generator.model.course import INTRODUCTION, Settings
from standarderror.generator.model.inlines import one_line
from standarderror.generator.model.urls import absolute_url, page_url
from standarderror.generator.site.model import Outline

# Atom demands a date, and the time of the build would change the bytes.
_UNDATED = datetime.date(1970, 1, 1)


def _midnight(date: datetime.date | None) -> datetime.datetime:
    return datetime.datetime.combine(date or _UNDATED, datetime.time(), datetime.UTC)


def atom_feed(settings: Settings, newest: Sequence[Outline]) -> bytes:
    title = one_line(settings.title)
    feed = Atom1Feed(
        title=title,
        link=absolute_url(settings, ""),
        description=None,
        language=settings.language,
        author_name=one_line(settings.author) or title,
        feed_url=absolute_url(settings, "feed.xml"),
    )
    feed.latest_post_date = lambda: _midnight(newest[0].front.date if newest else None)
    for outline in newest:
        url = absolute_url(settings, page_url(outline.source.slug))
        feed.add_item(
            title=outline.title_text,
            link=url,
            unique_id=url,
            description=escape(outline.summary_text) or None,  # Readers take it for HTML.
            pubdate=outline.front.date and _midnight(outline.front.date),
            updateddate=_midnight(outline.front.date),
        )
    return str(feed.writeString("utf-8")).encode()


def sitemap(settings: Settings, lectures: Sequence[Outline]) -> bytes:
    urls = ["", page_url(INTRODUCTION), *(page_url(outline.source.slug) for outline in lectures)]
    entries = "".join(
        element("url", element("loc", escape(absolute_url(settings, url)))) + "\n" for url in urls
    )
    urlset = element("urlset", f"\n{entries}", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{urlset}\n'.encode()
