"""The PDFs as parts of the site. Light to import: with nothing changed, nothing is printed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from standarderror.generator.files import digest_of
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.urls import page_folder
from standarderror.generator.site.model import Article, Outline, Part, Press
from standarderror.generator.site.syllabus import series_of

if TYPE_CHECKING:
    from standarderror.generator.site.book import Book
    from standarderror.generator.site.pages import Pages

BOOK = "course.pdf"


def pdf_name(source: Source) -> str:
    return f"{source.name}.pdf"


def pdf_path(source: Source) -> str:
    return page_folder(source.slug) + pdf_name(source)


def pdf_parts(
    course: Course,
    everything: Mapping[str, Outline],
    introduction: Outline | None,
    lectures: Sequence[Outline],
    load: Callable[[Outline], Article],
    pages: Callable[[], Pages],
    press: Press,
    common: str,
) -> list[Part]:
    """`everything` has the withheld lectures too. `common` covers the settings and the theme."""
    chapters = [introduction, *lectures] if introduction else lectures

    @cache
    def book() -> Book:
        from standarderror.generator.site.book import Book

        return Book(course, pages(), load, press)

    def key(outline: Outline) -> str:
        part = series_of(outline, course)
        return digest_of("pdf", common, outline.digest, outline.media_digest, outline.card, part)

    def lecture_part(outline: Outline) -> Part:
        path = pdf_path(outline.source)
        return Part(key(outline), lambda: {path: book().lecture(outline)}, late=True)

    whole = digest_of(BOOK, common, list(map(key, chapters)))
    return [
        *map(lecture_part, lectures),
        Part(whole, lambda: {BOOK: book().whole(chapters, everything)}, late=True),
    ]
