"""Finds the entries of a file. Only those asked for are read, so the others may have faults."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from contextlib import suppress

from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.exceptions import PybtexError

from standarderror.generator.model.frozen import Frozen

_START = re.compile(r"@\s*(?P<kind>[A-Za-z]+)\s*[{(]\s*(?P<key>[^\s,={}@]*)")
_START_OF_A_LINE = re.compile(r"\n[ \t]*@\s*[A-Za-z]+\s*[{(]")
_JOINED_IF_REPEATED = {"author": " and ", "editor": " and ", "note": ". ", "publisher": ", "}
_NEVER_REPEATED = ("title", "year", "date")


class EntryError(Exception):
    """A fault at a line of the bibliography."""

    def __init__(self, line: int, message: str, advice: str = "Correct the entry.") -> None:
        super().__init__(message)
        self.line, self.message, self.advice = line, message, advice


class BibEntry(Frozen):
    """One entry. `undefined` gives, by field, an abbreviation in it that no @string defines."""

    key: str
    line: int
    fields: dict[str, str]
    undefined: dict[str, str]


class _Parser(LowLevelParser):  # type: ignore[misc]
    """A BibTeX parser that allows comments between fields, and unknown abbreviations."""

    WHITESPACE = re.compile(r"(?:\s|%.*)+")

    def __init__(self, text: str, strings: dict[str, str]) -> None:
        super().__init__(text, macros={})
        self._strings = strings
        self.undefined: dict[str, str] = {}

    def substitute_macro(self, name: str) -> str:
        if name.lower() not in self._strings:
            self.undefined[(self.current_field_name or "").lower()] = name
        return self._strings.get(name.lower(), "")


class Entries:
    """The entries of one file. `preamble` is the TeX that the file defines for them."""

    def __init__(self, text: str) -> None:
        self._text = re.sub(r"(?m)^[ \t]*%.*", "", text)
        self._breaks = [found.start() for found in re.finditer("\n", self._text)]
        self._strings = dict(month_names)
        self._starts: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self.keys: list[str] = []
        self.preamble: list[str] = []
        for start in _START.finditer(self._text):
            kind, key = start["kind"].lower(), start["key"]
            if kind in ("string", "preamble"):
                with suppress(PybtexError):
                    self._define(start.start())
            elif kind != "comment" and key:
                self._starts[key.lower()].append((key, start.start()))
                self.keys.append(key)

    def get(self, key: str) -> BibEntry | None:
        """Capitals count only where two keys differ in nothing else. Raises `EntryError`."""
        starts = self._starts.get(key.lower(), [])
        entries = [self._read(*start) for start in [s for s in starts if s[0] == key] or starts]
        for entry in entries[1:]:
            if entry.fields != entries[0].fields:
                message = f"a different entry, at line {entries[0].line}, also has the key {key}"
                raise EntryError(entry.line, message, "Remove or rename one.")
        return entries[0] if entries else None

    def _parser(self, position: int) -> _Parser:
        """For one entry, so that a brace left open cannot take in the next."""
        end = _START_OF_A_LINE.search(self._text, position)
        return _Parser(self._text[position : end.start() if end else None], self._strings)

    def _define(self, position: int) -> None:
        kind, content = next(iter(self._parser(position)))
        if kind.lower() == "string":
            self._strings[content[0].lower()] = "".join(content[1])
        else:
            self.preamble.append("".join(content[0]))

    def _read(self, key: str, position: int) -> BibEntry:
        parser, line = self._parser(position), bisect_right(self._breaks, position) + 1
        try:
            _, (_, typed) = next(iter(parser))
        except PybtexError as error:
            if "premature end" in error.args[0]:
                raise EntryError(line, f"a brace or quotation in {key} is never closed") from None
            line += parser.text.count("\n", 0, parser.pos)
            raise EntryError(line, f"this is not valid BibTeX: {error.args[0]}") from None
        fields: dict[str, str] = {}
        for typed_name, parts in typed:
            name, value = typed_name.lower(), " ".join("".join(parts).split())
            first = fields[name] = fields.get(name) or value
            if value in ("", first):
                continue
            if name in _NEVER_REPEATED:
                raise EntryError(line, f"{key} has two different {name} fields", "Keep one.")
            if name in _JOINED_IF_REPEATED:
                fields[name] += _JOINED_IF_REPEATED[name] + value
        return BibEntry(key, line, fields, parser.undefined)
