"""The addresses of the site's pages."""

from urllib.parse import quote

from standarderror.generator.model.course import INTRODUCTION, Settings

DECK = "slides.html"
CORRECTIONS_URL = "corrections/"


def page_folder(slug: str) -> str:
    return "lectures/" if slug == INTRODUCTION else f"lectures/{slug}/"


def page_url(slug: str) -> str:
    return quote(page_folder(slug))


def fragment_url(anchor: str) -> str:
    return "#" + quote(anchor, safe=":") if anchor else ""


def absolute_url(settings: Settings, url: str) -> str:
    return f"{quote(settings.base_url.rstrip('/'), safe=':/%[]@~')}/{url}"
