"""Shows `[@key]` as author and year, linked to a list of references at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from standarderror.generator.course.spelling import suggestion
from standarderror.generator.model import words
from standarderror.generator.model.nodes import Citation, Cited, Document, ReferenceList
from standarderror.generator.model.rendering import RenderError, Work
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.model.urls import fragment_url
from standarderror.generator.resolve.closing import end_section
from standarderror.generator.resolve.context import Context

_DEFAULT = "lectures/references.bib"


def cite(document: Document, context: Context) -> Document:
    cited = [(node.line, item) for node in walk(document, Citation) for item in node.items]
    works = _look_up(cited, context) if cited else {}
    document = rewrite(document, lambda node: _shown(node, works), Citation)
    # Two spellings of a key may name one work.
    listed = tuple({work.anchor: work for work in works.values()}.values())
    if listed:
        return end_section(document, words.REFERENCES, ReferenceList(0, listed), context)
    return document


def _look_up(cited: Sequence[tuple[int, Cited]], context: Context) -> dict[str, Work]:
    """A bare `@word` need not be a key, and then needs no bibliography either."""
    from standarderror.generator.resolve.bibliography import Bibliography

    front, log = context.lecture.front, context.log
    path = front.bibliography or context.course.settings.bibliography or _DEFAULT
    context.reads.add(path)
    required = [(line, item.key) for line, item in cited if item.form != "in text"]
    if not required and not (context.course.root / path).is_file():
        return {}
    try:
        bibliography = Bibliography(path, (context.course.root / path).read_bytes())
        mentioned = {item.key for _, item in cited}.intersection(bibliography.keys)
        wanted = mentioned.union(key for _, key in required)
        works = bibliography.works(wanted) if wanted else {}
        log.problems.extend(bibliography.log.problems)
    except OSError as error:
        log.error(
            front.lines.get("bibliography", cited[0][0]),
            f"the bibliography {path} cannot be read: {error.strerror}",
            "Put a BibTeX file there, or name yours with the setting `bibliography`.",
        )
        return {}
    except RenderError as error:
        log.problems.append(error.problem)
        return {}
    for line, key in required:
        if key not in works:
            keys = bibliography.keys
            advice = suggestion(key, keys) if keys else "Add an entry for it."
            log.error(line, f"@{key} is not in {path}", advice)
    return works


def _shown(citation: Citation, works: Mapping[str, Work]) -> Citation:
    if citation.items[0].form == "in text":
        return replace(citation, shown=(_name(citation.items[0], works),))
    shown: list[tuple[str, str]] = []
    for item in citation.items:
        before = ("; " if shown else "(") + f"{item.prefix} ".lstrip()
        shown += [(before, ""), _name(item, works), (item.locator and f", {item.locator}", "")]
    return replace(citation, shown=(*shown, (")", "")))


def _name(item: Cited, works: Mapping[str, Work]) -> tuple[str, str]:
    if not (work := works.get(item.key)):
        return f"@{item.key}", ""
    names = {
        "whole": f"{work.authors} {work.year}",
        "year": work.year,
        "in text": f"{work.authors} ({work.year})",
    }
    return names[item.form], fragment_url(work.anchor)
