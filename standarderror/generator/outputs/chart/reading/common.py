"""What charts of both libraries need: a limit on size, and the colours and hosts they use."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from PIL import ImageColor

from standarderror.generator.outputs.figure.reading.dark import is_too_dark
from standarderror.generator.outputs.figure.reading.trees import mapped
from standarderror.generator.outputs.figure.reading.words import path_cleaner
from standarderror.generator.outputs.shown import Unshowable

MOST_MEGABYTES = 20
_ALPHA = re.compile(r"^rgba(\(.*),[^,]*\)$")


def within_limit(spec: str) -> str:
    if len(spec) > MOST_MEGABYTES * 1_000_000:
        raise Unshowable(
            f"this chart's data is over {MOST_MEGABYTES} MB, the limit for one chart",
            "Chart a sample or a summary of it, or draw it with matplotlib.",
        )
    return spec


def without_paths(tree: Any, clean: Callable[[str], str]) -> Any:
    shorten = path_cleaner(clean)
    return mapped(tree, lambda _, text: shorten(text) if "/" in text or "\\" in text else text)


def strings_under(tree: Any, keys: str) -> set[str]:
    """The strings under the keys that match this pattern."""
    found: set[tuple[str, str]] = set()
    mapped(tree, lambda key, text: found.add((key, text)))
    return {text for key, text in found if re.search(keys, key, re.IGNORECASE)}


def hosts_in(addresses: Iterable[str]) -> set[str]:
    found = set()
    for address in addresses:
        with suppress(ValueError):
            found.add(urlsplit(address).hostname or "")
    return found - {""}


def has_dark_colour(colours: Iterable[str]) -> bool:
    """Whether the author chose a colour that would vanish on the dark page."""
    for colour in colours:
        with suppress(ValueError):  # not a colour
            red, green, blue = ImageColor.getrgb(_ALPHA.sub(r"rgb\1)", colour))[:3]
            if is_too_dark((red / 255, green / 255, blue / 255)):
                return True
    return False
