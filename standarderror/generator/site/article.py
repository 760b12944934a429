"""One lecture and its approved results to an `Article`."""

import math
from collections.abc import Sequence
from dataclasses import replace

from standarderror.generator.files import Digests, digest_of
from standarderror.generator.formats.html import (
    blocks,
    citations,
    closing,
    code,
    labels,
    links,
    maths,
    prose,
    provenance,
    tables,
)
from standarderror.generator.formats.html.markup import page_folder
from standarderror.generator.formats.html.notices import notice, notices_before
from standarderror.generator.formats.html.writer import Writer, nest
from standarderror.generator.model.course import INTRODUCTION, Course
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.model.results import Run
from standarderror.generator.site.crosslinks import broken_anchor
from standarderror.generator.site.model import Article, Outline

_MODULES = (blocks, citations, closing, code, labels, links, maths, prose, provenance, tables)
_RULES = {name: rule for module in _MODULES for name, rule in module.RULES.items()}
_PREPARATIONS = (
    blocks.prepare,
    provenance.prepare,
    citations.prepare,
    closing.prepare,
    labels.prepare,
    maths.prepare,
    labels.prepare_headings,
)
_WORDS_A_MINUTE = 200


def prepared_writer(course: Course, lecture: Lecture, run: Run, to_root: str) -> Writer:
    writer = Writer(course, lecture, run, _RULES, to_root)
    for prepare in _PREPARATIONS:
        prepare(writer)
    return writer


def render_article(
    course: Course, lecture: Lecture, run: Run, notices: Sequence[Problem] = ()
) -> Article:
    """Works on any lecture and run, however broken. `notices` are shown where they occur."""
    source = lecture.source
    writer = prepared_writer(course, lecture, run, "../" * page_folder(source.slug).count("/"))
    if source.slug == INTRODUCTION:
        writer.to_media = f"{INTRODUCTION}/"
    own = [problem for problem in notices if problem.path == source.path]
    writer.notices = sorted(own, key=lambda problem: problem.line)[::-1]

    has_title = "title" in lecture.front.lines or any(t.meta.get("title") for t in lecture.tokens)
    title = writer.html(lecture.title) if has_title else ""
    summary = writer.html(lecture.summary)
    body = "".join(notice(problem) for problem in notices if problem.path != source.path)
    body += prose.with_notes(writer, "")
    body += prose.flow(writer, nest(writer.lecture.tokens)) + notices_before(writer, math.inf)

    anchors = frozenset(writer.anchors) if labels.are_anchors_known(writer) else None
    for link in writer.links:
        if link.slug == source.slug:
            writer.problems += broken_anchor(source.path, link, anchors)
    outline = Outline(
        source,
        lecture.front,
        digest="",
        media_digest=_media_digest(writer),
        title=writer.quiet(lecture.title),
        summary=writer.quiet(lecture.summary),
        minutes=_minutes(writer),
        anchors=anchors,
        links=tuple(link for link in dict.fromkeys(writer.links) if link.slug != source.slug),
    )
    contents, guard = tuple(writer.headings.values()), closing.guard(writer)
    exports = _exports(writer, lecture)
    shown = digest_of(
        source, replace(lecture.front, lines={}), title, summary, body, guard, exports
    )
    return Article(
        replace(outline, digest=digest_of(shown, contents, outline.title, outline.minutes)),
        reads=tuple(sorted(writer.reads)),
        problems=tuple(dict.fromkeys(writer.problems)),
        title=title,
        summary=summary,
        body=body,
        contents=contents,
        guard=guard,
        exports=exports,
        media=writer.media,
    )


def _minutes(writer: Writer) -> int:
    texts = [token.content for token in writer.all_tokens() if token.type == "text"]
    texts += [block.code for _, block in writer.blocks() if block.options.echo]
    return max(1, round(sum(len(text.split()) for text in texts) / _WORDS_A_MINUTE))


def _media_digest(writer: Writer) -> str:
    def content_hash(path: str) -> str | None:
        return writer.run.files.get(path) or Digests().of(str(writer.course.root / path))

    # A figure's name holds its hash already.
    hashes = {
        name: content_hash(item) if isinstance(item, str) else ""
        for name, item in writer.media.items()
    }
    return digest_of(sorted(hashes.items())) if hashes else ""


def _exports(writer: Writer, lecture: Lecture) -> dict[str, bytes]:
    slug = lecture.source.slug
    if slug == INTRODUCTION or not writer.run.complete or has_errors(lecture.problems):
        return {}
    from standarderror.generator.formats.markdown.writer import to_markdown
    from standarderror.generator.formats.notebook.writer import to_notebook

    files = {
        f"{slug}.ipynb": to_notebook(writer),
        f"{slug}.md": to_markdown(writer),
    }
    return {name: content for name, content in files.items() if content is not None}
