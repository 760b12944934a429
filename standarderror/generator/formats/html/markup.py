"""Small pieces of HTML and of addresses."""

import re
from html import escape, unescape
from urllib.parse import quote

from standarderror.generator.model.course import INTRODUCTION, Settings

_TAG = re.compile(r"<[^<>]*>")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\u2061-\u2064\ufe00\ufe01\ufffe\uffff]")


def attributes(**values: object) -> str:
    """`data_x=1` gives ` data-x="1"`. True gives a bare name; None and False give nothing."""
    return "".join(
        " "
        + name.strip("_").replace("_", "-")
        + ("" if value is True else f'="{escape(str(value))}"')
        for name, value in values.items()
        if value is not None and value is not False
    )


def element(tag: str, html: str, /, **values: object) -> str:
    return f"<{tag}{attributes(**values)}>{html}</{tag}>"


def text_of(html: str) -> str:
    """The words of HTML that we wrote, on one line and fit for XML."""
    return " ".join(_UNPRINTABLE.sub("", unescape(_TAG.sub("", html))).split())


def page_folder(slug: str) -> str:
    return "lectures/" if slug == INTRODUCTION else f"lectures/{slug}/"


def page_url(slug: str) -> str:
    return quote(page_folder(slug))


def fragment_url(anchor: str) -> str:
    return "#" + quote(anchor, safe=":") if anchor else ""


def absolute_url(settings: Settings, url: str) -> str:
    return f"{quote(settings.base_url.rstrip('/'), safe=':/%[]@~')}/{url}"
