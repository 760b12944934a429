"""Works from a BibTeX file, in author-year style."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from html import escape
from urllib.parse import quote

from pybtex.database import Entry, Person
from pybtex.database.input.bibtex import Parser
from pybtex.exceptions import PybtexError
from pybtex.richtext import Text

from standarderror.generator.course.text import decoded
from standarderror.generator.model.inlines import one_line
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.rendering import RenderError, Work

_VENUES = ("journal", "journaltitle", "booktitle")
_PUBLISHERS = ("publisher", "school", "institution", "organization", "howpublished", "note")
_KEY = re.compile(r"@\w+\s*[{(]\s*([^\s,={}@]+)\s*,")
_FONT_COMMAND = re.compile(r"\\(?:emph|text(?:it|bf|sc|tt|rm)|url|mbox)(?=\{)")


class Bibliography:
    def __init__(self, path: str, content: bytes) -> None:
        self._path = path
        self._text = re.sub(r"(?m)^[ \t]*%.*", "", decoded(path, content))
        self.keys = _KEY.findall(self._text)

    def works(self, cited: Collection[str]) -> dict[str, Work]:
        """By the key as it was cited, in the order of the reference list."""
        try:
            entries = Parser(wanted_entries=cited).parse_string(self._text).entries
            found = {key: _Fields(entries[key]) for key in cited if key in entries}
        except PybtexError as error:
            raise RenderError(self._problem(error)) from None
        namesakes = defaultdict(set)
        for fields in found.values():
            namesakes[fields.authors, fields.year].add(fields.key)
        works = {}
        for key in sorted(found, key=lambda key: (found[key].rank, key)):
            fields = found[key]
            others = sorted(namesakes[fields.authors, fields.year])
            year = fields.year + (chr(ord("a") + others.index(fields.key)) if others[1:] else "")
            html, text = fields.entry(year, as_html=True), fields.entry(year, as_html=False)
            works[key] = Work(f"ref:{fields.key}", fields.authors, year, html, one_line(text))
        return works

    def _problem(self, error: PybtexError) -> Problem:
        # A fault in an entry as a whole, such as a repeated key, comes with no line.
        words = str(error).replace(":", " ").split()
        named = [match.start() for match in _KEY.finditer(self._text) if match[1] in words]
        line = getattr(error, "lineno", 0) or self._text.count("\n", 0, max(named, default=0)) + 1
        message = f"this is not valid BibTeX: {error.args[0]}"
        return Problem(self._path, line, message, "Correct the entry.")


def _plain(latex: str) -> str:
    # The LaTeX decoder would take a bare % for the start of a comment.
    return str(Text.from_latex(re.sub(r"(?<!\\)%", r"\\%", _FONT_COMMAND.sub("", latex))))


def _surname(person: Person) -> str:
    return _plain(" ".join(person.prelast_names + person.last_names))


def _joined(names: list[str]) -> str:
    if names[-1] == "others":
        return f"{', '.join(names[:-1])} et al."
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


class _Fields:
    def __init__(self, entry: Entry) -> None:
        self.link = entry.fields.get("url", "").replace("\\", "")
        if doi := entry.fields.get("doi", "").replace("\\", "").rpartition("doi.org/")[2]:
            self.link = f"https://doi.org/{quote(doi)}"
        wanted = ("title", "year", "date", "volume", "number", "pages", *_VENUES, *_PUBLISHERS)
        self.text = {name: _plain(entry.fields.get(name, "")) for name in wanted}
        self.year = self.text["year"] or self.text["date"][:4] or "n.d."
        people = entry.persons.get("author") or entry.persons.get("editor") or []
        surnames = list(map(_surname, people)) or [self.text["title"] or entry.key]
        self.authors = _joined(surnames if len(surnames) < 3 else [surnames[0], "others"])
        self.key = entry.key
        self.rank = unicodedata.normalize("NFKD", self.authors.casefold()), self.year, self.key
        self.full_names = [
            f"{_plain(' '.join(person.bibtex_first_names))} {_surname(person)}".strip()
            for person in people
        ]

    def entry(self, year: str, *, as_html: bool) -> str:
        safe, italic = (escape, "<i>{}</i>".format) if as_html else (str, str)
        text = {name: safe(value) for name, value in self.text.items()}
        venue = next(filter(None, map(text.get, _VENUES)), "")
        where = [
            venue and italic(venue),
            text["volume"] + (f"({text['number']})" if text["number"] else ""),
            text["pages"],
        ]
        sentences = [
            f"{safe(_joined(self.full_names or ['']))} ({safe(year)})",
            text["title"] if venue or not text["title"] else italic(text["title"]),
            ", ".join(filter(None, where)),
            *(text[name] for name in _PUBLISHERS),
        ]
        entry = " ".join(s if s.endswith((".", "?", "!")) else f"{s}." for s in sentences if s)
        if self.link.startswith(("https://", "http://")):
            name = safe(self.link.partition("//")[2])
            entry += f' <a href="{escape(self.link)}">{name}</a>' if as_html else f" {name}"
        return entry
