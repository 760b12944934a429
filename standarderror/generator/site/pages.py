"""The site's pages: what each template is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote

from markupsafe import Markup

from standarderror.generator.model.course import INTRODUCTION, Course
from standarderror.generator.model.edition import spelt_out
from standarderror.generator.model.urls import (
    CORRECTIONS_URL,
    DECK,
    absolute_url,
    fragment_url,
    page_folder,
    page_url,
)
from standarderror.generator.site.assets import Assets
from standarderror.generator.site.html_text import text_of
from standarderror.generator.site.model import Article, Errata, Files, Outline
from standarderror.generator.site.pdf_plan import BOOK, pdf_name
from standarderror.generator.site.syllabus import Syllabus, series_of
from standarderror.generator.site.templating import Templates
from standarderror.generator.site.theme import Theme


class Pages:
    """The maker of one site's pages. `load` fetches the article that an outline stands for."""

    def __init__(
        self,
        course: Course,
        theme: Theme,
        load: Callable[[Outline], Article],
        *,
        has_pdfs: bool,
        has_errata: bool,
    ) -> None:
        self._has_pdfs, self._has_errata = has_pdfs, has_errata
        self._course = course
        self._load = load
        self._theme = theme
        self._assets = Assets(theme)
        self._templates = Templates(theme)

    def assets(self) -> Files:
        return self._assets.files

    def not_found(self) -> Files:
        return {"404.html": self.render("404.html", "")}

    def home(self, first: Sequence[Outline], outlines: Mapping[str, Outline]) -> Files:
        from standarderror.generator.site.description import render_description

        description = render_description(self._course, outlines)
        html = self.render(
            "home.html",
            "",
            introduction=Markup(description),
            description=text_of(description),
            lectures=list(map(self._card, first)),
            count=sum(
                each.state != "withheld" for slug, each in outlines.items() if slug != INTRODUCTION
            ),
        )
        return {"index.html": html}

    def syllabus(self, syllabus: Syllabus, introduction: Outline | None) -> Files:
        folder = page_folder(INTRODUCTION)
        html = self.render(
            "syllabus.html",
            folder,
            lecture=introduction and _whole(self._load(introduction)),
            syllabus=[[list(map(self._card, arc)) for arc in series] for series in syllabus],
        )
        return {f"{folder}index.html": html}

    def errata(self, errata: Errata) -> Files:
        corrections = [
            _link(outline)
            | {"url": page_url(outline.source.slug) + fragment_url(each.anchor)}
            | {"date": each.date, "note": each.note, "changes": Markup(each.html)}
            for outline, each in errata
        ]
        html = self.render("corrections.html", CORRECTIONS_URL, corrections=corrections)
        return {f"{CORRECTIONS_URL}index.html": html}

    def lecture(self, outline: Outline, before: Outline | None, after: Outline | None) -> Files:
        article = self._load(outline)
        folder = page_folder(outline.source.slug)
        pdf = quote(pdf_name(outline.source)) if self._has_pdfs else ""
        html = self.render(
            "lecture.html",
            folder,
            lecture=_whole(article) | self._place(outline) | {"pdf": pdf},
            previous=before and _link(before),
            next=after and _link(after),
        )
        files = {"index.html": html, **article.exports}
        if article.deck:
            from standarderror.generator.site.deck import deck_variables

            variables = deck_variables(article.deck, self._theme, self._assets)
            files[DECK] = self.render("slides.html", folder, lecture=_whole(article), **variables)
        return {folder + name: content for name, content in files.items()}

    def printable(self, outline: Outline) -> bytes:
        """A lecture's page without what other lectures put on it, which would reprint it."""
        article = replace(self._load(outline), outline=outline)  # The book may have named it.
        lecture = _whole(article) | self._place(outline) | {"pdf": ""}
        folder = page_folder(outline.source.slug)
        return self.render(
            "lecture.html", folder, lecture=lecture, previous=None, next=None, corrections_url=""
        )

    def _card(self, outline: Outline) -> dict[str, object]:
        return _listed(outline) | self._place(outline)

    def _place(self, outline: Outline) -> dict[str, object]:
        is_listed = outline.source.slug in self._course.places
        return {"series": series_of(outline, self._course), "listed": is_listed}

    def render(self, template: str, folder: str, **variables: object) -> bytes:
        settings, root = self._course.settings, "../" * folder.count("/") or "./"

        def asset(name: str) -> str:
            if name not in self._assets.urls:
                raise LookupError(f"there is no file templates/assets/{name}")
            return root + self._assets.urls[name]

        common = {
            "site": settings,
            "root": root,
            "asset": asset,
            "book": root + BOOK if self._has_pdfs else "",
            "corrections_url": root + CORRECTIONS_URL if self._has_errata else "",
            "spelt_out": lambda date: spelt_out(date, settings.language),
            "canonical": settings.base_url and absolute_url(settings, quote(folder)),
        }
        return self._templates.render(template, common | variables)


def _link(outline: Outline) -> dict[str, object]:
    slug = outline.source.slug
    return {"slug": slug, "url": page_url(slug), "title": Markup(outline.title)}


def _listed(outline: Outline) -> dict[str, object]:
    return {**outline.card._asdict(), **_link(outline), "summary": Markup(outline.summary)}


def _whole(article: Article) -> dict[str, object]:
    outline = article.outline
    stem = outline.source.name
    downloads = {name.removeprefix(stem): quote(name) for name in article.exports}
    headings = [
        {"level": item.level, "url": fragment_url(item.anchor), "title": Markup(item.html)}
        for item in article.contents
    ]
    return {
        **_listed(outline),
        "title": Markup(article.title or outline.title),
        "has_title": bool(article.title),
        "summary": Markup(article.summary),
        "title_text": outline.title_text,
        "summary_text": outline.summary_text,
        "anchor": next((item.anchor for item in article.contents if item.level == 1), ""),
        "body": Markup(article.body),
        "contents": [heading for heading in headings if heading["level"] != 1],
        "guard": article.guard,
        "slides": DECK if article.deck else "",
        "corrections": [
            {"date": each.date, "url": fragment_url(each.anchor)} for each in outline.errata
        ],
        "notebook": downloads.get(".ipynb", ""),
        "markdown": downloads.get(".md", ""),
        "solutions_notebook": downloads.get("-solutions.ipynb", ""),
        "bundle": quote(f"{stem}.zip") if article.bundle else "",
    }
