"""Finds an installed font for Chinese, Japanese and Korean, which matplotlib's own font lacks."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from matplotlib import font_manager, ft2font
from matplotlib.text import Text

from standarderror.generator.outputs.figure.reading import internals
from standarderror.generator.outputs.shown import Unshowable

# Ideographs, kana, hangul and bopomofo, with their punctuation and the full-width forms.
_EAST_ASIAN = re.compile(
    "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef"
    "\U00020000-\U000323af]"
)
_SANS = re.compile("sans|hei|gothic|pingfang|meiryo|msyh", re.IGNORECASE)
_HEAVY_OR_LIGHT = re.compile("bold|black|light|thin|medium|mono", re.IGNORECASE)
_ADVICE = (
    "Install a font that has it, such as Noto Sans CJK (on Debian or Ubuntu: apt install"
    " fonts-noto-cjk), here and where the site is built."
)

# The font file for each such character in the lecture's figures, and the characters without one.
_spare_fonts: dict[str, str] = {}
_unfound: set[str] = set()


@functools.cache  # only once
def provide_fonts() -> None:
    internals.watch_text(_find_fonts, _spare_fonts)


def refuse_boxes(figure: Any) -> None:
    """For a figure that has been drawn. A text may have a font of its own, given by its file."""
    for text in figure.findobj(Text) if _unfound else ():
        unfound = [each for each in text.get_text() if each in _unfound]
        if unfound and text.get_visible() and not text.get_usetex():
            for font in internals.fonts_of(text):
                unfound = [each for each in unfound if not _has(font, each)]
            if unfound:
                missing = "".join(dict.fromkeys(unfound))[:20]
                message = f'no installed font has "{missing}", so this figure would show boxes'
                raise Unshowable(message, _ADVICE)


def _find_fonts(text: str) -> None:
    """One font for the whole text if there is one, so that its characters match."""
    if text.isascii():
        return
    wanted = set(_EAST_ASIAN.findall(text)) - _spare_fonts.keys() - _unfound
    if not wanted:
        return
    if whole := next((f for f in _fonts() if all(_has(f, each) for each in wanted)), None):
        _spare_fonts.update(dict.fromkeys(wanted, whole))
        return
    for character in sorted(wanted):
        if font := next((font for font in _fonts() if _has(font, character)), None):
            _spare_fonts[character] = font
        else:
            _unfound.add(character)


def _fonts() -> Iterator[str]:
    """Those in use come first. matplotlib's list lacks fonts installed since it first ran."""
    yield from dict.fromkeys(_spare_fonts.values())
    yield from sorted({font.fname for font in font_manager.fontManager.ttflist}, key=_plainest)
    yield from _system_fonts()


@functools.cache
def _system_fonts() -> list[str]:
    return sorted(font_manager.findSystemFonts(), key=_plainest)


def _plainest(path: str) -> tuple[bool, bool, str]:
    name = re.split(r"[/\\]", path)[-1]
    return bool(_HEAVY_OR_LIGHT.search(name)), not _SANS.search(name), path


def _has(path: str, character: str) -> bool:
    font = _opened(path)
    return bool(font and font.get_char_index(ord(character)))


@functools.lru_cache(maxsize=16)  # each holds its file open
def _opened(path: str) -> Any:
    try:
        font = ft2font.FT2Font(path)
    except (OSError, RuntimeError):
        return None
    # A "last resort" font has a box for every character.
    return None if "lastresort" in font.family_name.replace(" ", "").lower() else font
