"""One entry in author-year style."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from urllib.parse import quote, unquote

from pybtex.exceptions import PybtexError

from standarderror.generator.resolve.bibliography.entries import BibEntry, EntryError
from standarderror.generator.resolve.bibliography.markup import (
    Markup,
    Wording,
    address,
    is_web_address,
    link,
    plain,
)
from standarderror.generator.resolve.bibliography.names import joined, read_names

_VENUES = ("journal", "journaltitle", "booktitle")
_PUBLISHERS = ("publisher", "school", "institution", "organization", "howpublished", "note")
_ARXIV_NUMBER = re.compile(r"(?:\d{4}\.\d{4,5}|[a-z.-]+/\d{7})(?:v\d+)?", re.IGNORECASE)


class StyledEntry:
    """An entry as a citation names it (`authors` and `year`), and as the reference list has it."""

    def __init__(self, entry: BibEntry, markup: Markup, warn: Callable[[str], None]) -> None:
        self._entry, self._markup, self._warn = entry, markup, warn
        self.key = entry.key
        self.year = self._first("year").text or self._first("date").text[:4] or "n.d."
        try:
            people = read_names(self._typed("author") or self._typed("editor"))
        except PybtexError as error:
            advice = "Put `and` between names, and braces around an organisation."
            raise EntryError(entry.line, f"in {entry.key}: {error.args[0]}", advice) from None
        names = [[markup.read(part, warn).text for part in person] for person in people]
        surnames = [family for _, family, _ in names] or [self._first("title").text or entry.key]
        self.authors = joined(surnames if len(surnames) < 3 else [surnames[0], "others"])
        self.rank = unicodedata.normalize("NFKD", self.authors.casefold()), self.year, self.key
        self._names = joined([" ".join(filter(None, name)) for name in names] or [""])

    def reference(self, year: str) -> Wording:
        venue = self._first(*_VENUES)
        title = _join(": ", (self._first("title"), self._first("subtitle")))
        number = self._first("number", "issue")
        volume = _join("", (self._first("volume"), _between("(", number, ")")))
        sentences = [
            plain(f"{self._names} ({year})"),
            title if venue.text else _italic(title),
            _join(", ", (_italic(venue), volume, self._first("pages"))),
            *map(self._first, _PUBLISHERS),
        ]
        archive, eprint = self._eprint()
        if archive and eprint not in _join(" ", sentences).text:
            sentences.append(plain(f"{archive}:{eprint}"))
        whole = _join(" ", map(_with_full_stop, sentences))
        url = self._url()
        is_new = is_web_address(url) and link(url).html not in whole.html
        return _join(" ", (whole, link(url))) if is_new else whole

    def _typed(self, name: str) -> str:
        if abbreviation := self._entry.undefined.get(name):
            message = f"the {name} of {self.key} is `{abbreviation}`, which no @string defines"
            raise EntryError(self._entry.line, message, "Put it in braces, or define it.")
        return self._entry.fields.get(name, "")

    def _first(self, *names: str) -> Wording:
        return self._markup.read(next(filter(None, map(self._typed, names)), ""), self._warn)

    def _eprint(self) -> tuple[str, str]:
        """The archive, if it is known, and the work's number there."""
        eprint = re.sub("(?i)^arxiv:", "", address(self._typed("eprint")))
        archive = self._first("archiveprefix", "eprinttype").text
        if not eprint or is_web_address(eprint):
            return "", eprint
        is_arxiv = archive.lower() == "arxiv" or (not archive and _ARXIV_NUMBER.fullmatch(eprint))
        return "arXiv" if is_arxiv else archive, eprint

    def _url(self) -> str:
        if doi := re.sub(r"(?i)^(.*doi\.org/|doi:\s*)", "", address(self._typed("doi"))):
            return f"https://doi.org/{quote(unquote(doi))}"
        archive, eprint = self._eprint()
        eprint = f"https://arxiv.org/abs/{eprint}" if archive == "arXiv" else eprint
        url = address(self._typed("url")).partition(" http")[0]
        return (f"https://{url}" if url.startswith("www.") else url) or eprint


def _join(separator: str, parts: Iterable[Wording]) -> Wording:
    kept = [part for part in parts if part.text]
    return Wording(separator.join(p.html for p in kept), separator.join(p.text for p in kept))


def _between(before: str, part: Wording, after: str) -> Wording:
    return _join("", (plain(before), part, plain(after))) if part.text else part


def _italic(part: Wording) -> Wording:
    return Wording(f"<i>{part.html}</i>", part.text)


def _with_full_stop(part: Wording) -> Wording:
    return part if part.text.endswith((".", "?", "!")) else _between("", part, ".")
