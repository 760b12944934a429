"""The PDF of each lecture, and of the whole course: which pages are printed, and in what order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from markupsafe import Markup, escape

from standarderror.generator.files import digest, digest_of
from standarderror.generator.formats.pdf.binding import Binding, Bookmark, Printout
from standarderror.generator.model import words
from standarderror.generator.model.course import INTRODUCTION, Course
from standarderror.generator.model.urls import absolute_url, fragment_url, page_folder, page_url
from standarderror.generator.outputs.chart.scripts import read_script, script_path
from standarderror.generator.site.description import render_description
from standarderror.generator.site.html_text import text_of
from standarderror.generator.site.model import Article, Files, Outline, Press
from standarderror.generator.site.pages import Pages
from standarderror.generator.site.syllabus import series_of

_HOME = "index.html"


class Book:
    """Prints each lecture once, and binds that printout alone or with all the others."""

    def __init__(
        self, course: Course, pages: Pages, load: Callable[[Outline], Article], press: Press
    ) -> None:
        self._course, self._pages, self._load, self._press = course, pages, load, press
        settings = course.settings
        self._root = settings.base_url and absolute_url(settings, "")

    def lecture(self, outline: Outline) -> bytes:
        printout = self._printout(outline)
        footers = [outline.title_text] * len(printout)
        binding = Binding({_path(outline): printout}, self._root)
        binding.add_margins(self._margins(footers))
        binding.add_bookmarks(self._bookmarks(outline))
        return binding.finish(outline.title_text, self._course.settings.author)

    def whole(self, chapters: Sequence[Outline], everything: Mapping[str, Outline]) -> bytes:
        """The course's description, on the title page, may refer to any of `everything`."""
        about = render_description(self._course, everything)
        settings = self._course.settings
        chapters = list(map(self._named, chapters))
        printouts = {_path(outline): self._printout(outline) for outline in chapters}
        # The contents give page numbers, which depend on how long the contents are.
        assumed = 2
        while len(front := self._front(about, chapters, printouts, assumed)) != assumed:
            assumed = len(front)
        footers = [None, *[settings.title] * (len(front) - 1)]
        footers += [
            each.title_text for each in chapters for _ in range(len(printouts[_path(each)]))
        ]

        bookmarks = [Bookmark(0, words.CONTENTS, _HOME, "book:contents")]
        for part, members in self._parts(chapters):
            bookmarks += [Bookmark(0, part, _path(members[0]))] if part else []
            for outline in members:
                bookmarks += self._bookmarks(outline, depth=1 if part else 0)
        binding = Binding({_HOME: front} | printouts, self._root)
        binding.add_margins(self._margins(footers))
        binding.add_bookmarks(bookmarks)
        return binding.finish(settings.title, settings.author)

    def _named(self, outline: Outline) -> Outline:
        """On the site the introduction needs no title, as it stands above the syllabus."""
        if outline.source.slug != INTRODUCTION or self._load(outline).title:
            return outline
        return replace(outline, title=escape(words.INTRODUCTION), title_text=words.INTRODUCTION)

    def _parts(self, chapters: Sequence[Outline]) -> Iterator[tuple[str, list[Outline]]]:
        """A series that is named after the course is no part of it, but the thing itself."""
        for name, members in groupby(chapters, lambda each: series_of(each, self._course)):
            yield "" if name == self._course.settings.title else name, list(members)

    def _bookmarks(self, outline: Outline, depth: int = 0) -> Iterator[Bookmark]:
        yield Bookmark(depth, outline.title_text, _path(outline))
        for level, anchor, html in self._load(outline).contents:
            if level > 1:
                yield Bookmark(depth + level, text_of(html), _path(outline), anchor)

    def _printout(self, outline: Outline) -> Printout:
        page = self._pages.printable(outline)

        def files() -> Files:
            media = self._load(outline).media_files(self._course.root)
            scripts = {script_path(name): read_script(name) for name in outline.scripts}
            return {**self._pages.assets(), **media, **scripts, _path(outline): page}

        # The page names the theme's files by their hashes.
        key = digest_of(digest(page), outline.media_digest)
        return Printout(self._press.print_once(outline.source.path, key, _path(outline), files))

    def _front(
        self, about: str, chapters: Sequence[Outline], printouts: dict[str, Printout], length: int
    ) -> Printout:
        """The title page and the contents, if they take `length` pages."""
        entries, first = {}, length + 1
        for outline in chapters:
            printout, url = printouts[_path(outline)], page_url(outline.source.slug)
            headings = [each for each in self._load(outline).contents if each.level > 1]
            top = min((each.level for each in headings), default=0)
            sections = [
                {
                    "title": Markup(html),
                    "url": url + fragment_url(anchor),
                    "page": first + printout.sheet_of(anchor),
                }
                for level, anchor, html in headings
                if level == top
            ]
            entry = {"title": Markup(outline.title), "url": url, "page": first}
            entries[outline.source.slug] = entry | {"sections": sections}
            first += len(printout)
        parts = [
            {"name": name, "chapters": [entries[each.source.slug] for each in members]}
            for name, members in self._parts(chapters)
        ]
        return self._print("pdf/front.html", parts=parts, introduction=Markup(about))

    def _margins(self, footers: Sequence[str | None]) -> Printout:
        return self._print("pdf/margins.html", footers=footers)

    def _print(self, template: str, **variables: object) -> Printout:
        files = {**self._pages.assets(), _HOME: self._pages.render(template, "", **variables)}
        return Printout(self._press.print(f"templates/{template}", _HOME, files))


def _path(outline: Outline) -> str:
    return page_folder(outline.source.slug) + _HOME
