"""What search counts as a word. The browser is sent `RULES`, and reads a query by them."""

import re
import unicodedata
from operator import add

# Accents, Hebrew and Arabic vowel signs, soft hyphens and joiners.
_IGNORED = "[\xad\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\u200c\u200d]"
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = dict(zip("øłđðħıς", "olddhi\u03c3", strict=True))
_PLAIN |= {"æ": "ae", "œ": "oe", "ß": "ss", "þ": "th"}
_LETTER = (
    "[0-9a-z\xe0-\xf6\xf8-\u02af\u0370-\u0588\u05d0-\u05f2\u0620-\u0669\u066e-\u06d3"
    "\u06d5-\u0963\u0966-\u0dff\u10a0-\u10ff\u1200-\u135f\u1e00-\u1fff]"
)
# Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean: no space shows where a word ends.
_UNSPACED = (
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17d3\u3005\u3041-\u30fa\u30fc-\u30ff"
    "\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af]+"
)
_WORD = rf"[0-9]+(?:\.[0-9]+)+|{_LETTER}+"

RULES = {
    "ignored": _IGNORED,
    "plain": _PLAIN,
    "letter": _LETTER,
    "word": _WORD,
    "unspaced": _UNSPACED,
}


def words_in(text: str) -> list[str]:
    """Without case or accents. Unspaced text gives each pair of neighbouring characters."""
    text = _plain(text)
    found = re.findall(_WORD, text)
    for run in _unspaced_runs(text):
        found += list(map(add, run, run[1:])) or [run]
    return found


def parts_of_words_in(text: str) -> list[str]:
    """What else finds the text: "regression" for `LinearRegression`, and a single character."""
    humps = re.findall("[A-Z](?<=[a-z].)[a-z]+", text)
    return [*map(str.lower, humps), *"".join(_unspaced_runs(_plain(text)))]


def _unspaced_runs(text: str) -> list[str]:
    return [] if text.isascii() else re.findall(_UNSPACED, text)


def _plain(text: str) -> str:
    text = re.sub(_IGNORED, "", unicodedata.normalize("NFKD", text).lower())
    for letter, plain in _PLAIN.items():
        text = text.replace(letter, plain)
    return unicodedata.normalize("NFC", text)
