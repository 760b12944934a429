"""The cited works of one bibliography, in the order of the reference list."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from standarderror.generator.course.log import Log
from standarderror.generator.course.text import decoded
from standarderror.generator.model.inlines import one_line
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.rendering import RenderError, Work
from standarderror.generator.resolve.bibliography.entries import BibEntry, Entries, EntryError
from standarderror.generator.resolve.bibliography.markup import Markup
from standarderror.generator.resolve.bibliography.style import StyledEntry

# These say which work it is, so a chapter does not take them from its book.
_NOT_INHERITED = ("title", "subtitle", "doi", "eprint", "crossref")


class Bibliography:
    """One file. `log` holds warnings about the entries that `works` has read."""

    def __init__(self, path: str, content: bytes) -> None:
        self._path = path
        self._entries = Entries(decoded(path, content))
        self.keys = self._entries.keys
        self.log = Log(path)

    def works(self, cited: Collection[str]) -> dict[str, Work]:
        """By the key as it was cited. Raises `RenderError` for a fault in a cited entry."""
        try:
            return self._works(cited)
        except EntryError as error:
            problem = Problem(self._path, error.line, error.message, error.advice)
            raise RenderError(problem) from None

    def _works(self, cited: Collection[str]) -> dict[str, Work]:
        markup = Markup(self._entries.preamble)
        found = {
            key: StyledEntry(self._with_parents(entry), markup, partial(self._warn_of_tex, entry))
            for key in sorted(cited)
            if (entry := self._entries.get(key))
        }
        namesakes = defaultdict(set)
        for work in found.values():
            namesakes[work.authors, work.year].add(work.key)
        works = {}
        for key, work in sorted(found.items(), key=lambda pair: pair[1].rank):
            others = sorted(namesakes[work.authors, work.year])
            year = work.year + (chr(ord("a") + others.index(work.key)) if others[1:] else "")
            html, text = work.reference(year)
            works[key] = Work(f"ref:{work.key}", work.authors, year, html, one_line(text))
        return works

    def _with_parents(self, entry: BibEntry, seen: tuple[str, ...] = ()) -> BibEntry:
        """Adds the fields that it lacks from the entries that `crossref` and `xdata` name."""
        fields, undefined = dict(entry.fields), dict(entry.undefined)
        named = f"{fields.get('crossref', '')},{fields.get('xdata', '')}".replace(",", " ").split()
        for key in (key for key in named if key not in seen):
            if not (parent := self._entries.get(key)):
                message = f"{entry.key} takes fields from {key}, which is not in this file"
                self.log.warn(entry.line, message, "Add that entry.")
                continue
            parent = self._with_parents(parent, (*seen, key))
            inherited = {"booktitle": parent.fields.get("title", "")} if "title" in fields else {}
            for name, value in (inherited | parent.fields).items():
                is_own = name in _NOT_INHERITED and "title" in entry.fields
                if not is_own and name not in fields:
                    fields[name] = value
                    if name in parent.undefined:
                        undefined[name] = parent.undefined[name]
        return replace(entry, fields=fields, undefined=undefined)

    def _warn_of_tex(self, entry: BibEntry, fault: str) -> None:
        advice = "Write it another way, or define it in a @preamble."
        self.log.warn(entry.line, f"part of {entry.key} is shown as plain text: {fault}", advice)
