"""One lecture and its approved results to an `Article`."""

import pickle
from collections.abc import Sequence
from dataclasses import replace

from standarderror.generator.files import Digests, digest_of
from standarderror.generator.formats.html.inline import inert_html
from standarderror.generator.formats.html.writer import to_html
from standarderror.generator.model.course import INTRODUCTION, Course
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.nodes import Heading, Interactive
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.model.results import Run
from standarderror.generator.model.tree import walk
from standarderror.generator.model.urls import page_folder
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.directory import Directory
from standarderror.generator.resolve.passes import resolve
from standarderror.generator.site.crosslinks import broken_anchor
from standarderror.generator.site.downloads.files import Downloads, make_downloads
from standarderror.generator.site.errata import with_html
from standarderror.generator.site.imports import packages_outside_solutions
from standarderror.generator.site.model import Article, Outline, Section


def render_article(
    course: Course,
    lecture: Lecture,
    run: Run,
    notices: Sequence[Problem] = (),
    directory: Directory | None = None,
) -> Article:
    """Works on any lecture and run, however broken. `notices` are shown where they occur."""
    source, due = lecture.source, lecture.front.due(course.settings)
    if course.edition.state(due.solutions) == "withheld":
        run = replace(run, outside_solutions=packages_outside_solutions(course, lecture))
    to_root = "../" * page_folder(source.slug).count("/")
    document, found = resolve(course, lecture, run, to_root, directory)
    html = to_html(document, notices, lecture.origins)
    contents = tuple(
        Section(heading.level, heading.anchor, inert_html(heading.content))
        for heading in walk(document, Heading)
    )
    is_whole = run.complete and not has_errors(lecture.problems)
    deck = None
    if lecture.has_slides(course.settings) and source.slug != INTRODUCTION:
        from standarderror.generator.site.deck import render_deck

        deck = render_deck(document, found)
    has_downloads = is_whole and source.slug != INTRODUCTION
    exports, bundle = make_downloads(document, found) if has_downloads else Downloads()

    anchors = frozenset(found.anchors) if found.are_anchors_known else None
    problems = list(found.log.problems)
    for link in found.links:
        if link.slug == source.slug:
            problems += broken_anchor(source.path, link, anchors)
    title = inert_html(document.title)
    front = replace(lecture.front, lines={})
    states = {date: course.edition.state(date) for date in due}
    page = html, found.guard, exports, contents, title, found.minutes, states[due.release]
    outline = Outline(
        source,
        lecture.front,
        digest=digest_of(source, front, page, deck),
        media_digest=_media_digest(found),
        title=title,
        summary=inert_html(document.summary),
        title_text=plain_text(document.title),
        summary_text=plain_text(document.summary),
        minutes=found.minutes,
        anchors=anchors,
        files={name: item for name, item in found.media.items() if isinstance(item, str)},
        links=tuple(link for link in dict.fromkeys(found.links) if link.slug != source.slug),
        names=found.names,
        answers=found.others.answers,
        scripts=frozenset(each.script for each in walk(document, Interactive) if each.script),
        has_slides=deck is not None,
        state=states[due.release],
        states=states,
        errata=with_html(found.errata, document),
        bundle=bundle and bundle._replace(notebook=digest_of(bundle.notebook).encode()),
    )
    return Article(
        outline,
        reads=tuple(sorted(found.reads)),
        problems=tuple(dict.fromkeys(problems)),
        title=html.title,
        summary=html.summary,
        body=html.body,
        contents=contents,
        guard=found.guard,
        exports=exports,
        media=found.media,
        bundle=bundle,
        ingredients=pickle.dumps((lecture, run)) if outline.answers else b"",
        deck=deck,
    )


def ingredients_of(article: Article) -> tuple[Lecture, Run]:
    lecture, run = pickle.loads(article.ingredients)
    return lecture, run


def _media_digest(found: Context) -> str:
    def content_hash(path: str) -> str | None:
        return found.run.files.get(path) or Digests().of(str(found.course.root / path))

    # A figure's name holds its hash already.
    hashes = {
        name: content_hash(item) if isinstance(item, str) else ""
        for name, item in found.media.items()
    }
    return digest_of(sorted(hashes.items())) if hashes else ""
