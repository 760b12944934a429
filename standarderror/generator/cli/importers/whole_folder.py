"""`import DIR`: a book or a folder of notebooks to a course."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from standarderror.generator.cli.importers.books.book import Book
from standarderror.generator.cli.importers.books.finding import read_book
from standarderror.generator.cli.importers.contents import contents
from standarderror.generator.cli.importers.convert.lecture import hidden_macros
from standarderror.generator.cli.importers.convert.page import Survey, paragraphs, unconverted
from standarderror.generator.cli.importers.documents import Cell, Document, read_document
from standarderror.generator.cli.importers.finishing import add_lecture, left_to_do
from standarderror.generator.cli.importers.layout import lay_out
from standarderror.generator.cli.importers.merging import Merge, as_toml, merged
from standarderror.generator.cli.importers.origin import Origin, folder_of, relative
from standarderror.generator.cli.importers.plan import (
    Findings,
    Plan,
    bibliography_of,
    first_pass,
    works_in,
)
from standarderror.generator.cli.verbs.summary import Summary, count
from standarderror.generator.course import settings
from standarderror.generator.course.discover import load_course
from standarderror.generator.course.names import FOLDER
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.model.course import Source
from standarderror.generator.model.problems import Failure, Problem, UsageError

SEED = 0
SPARE_SETTINGS = "imported-settings.toml"
_LONGEST_LIST = 20
# A lecture can carry these itself, where the course's settings do not give them.
_CARRIED = ("seed", "solutions", "execute", "bibliography", "macros")


def import_folder(root: Path, folder: Path) -> Summary:
    origin = Origin(folder)
    book = read_book(origin)
    paths = [entry.path for entry in book.listed if origin.has(entry.path)]
    missing = [entry.path for entry in book.listed if entry.path and entry.path not in paths]
    if len(missing) > 2 * len(paths):
        raise UsageError(
            f"this {book.kind} lacks {len(missing)} of the pages that it lists, such as "
            f"{missing[0]}. Add them, or name a folder of notebooks."
        )
    if not paths:
        raise UsageError(f"{folder} holds no book, notebook or Markdown page.")
    documents = [_read(origin, path, book) for path in paths]
    # A course has one introduction, and it is no lecture.
    has_introduction = (root / FOLDER / "index.md").exists()
    home = "" if has_introduction or len(paths) == 1 else book.home
    findings = first_pass(documents, Survey(origin, book, lay_out(paths, home)))
    layout = lay_out(paths, home, [*findings.files, *_code_folders(findings)])
    own = [path for page in findings.pages for path in page.bibliographies]
    works = works_in(bibliography_of([*book.bibliographies, *own], origin))
    survey = replace(findings.survey, layout=layout, works=works)

    plan = Plan(root)
    table = _settings(plan, survey, findings, home)
    merge, left = _add_settings(plan, table)
    needs_merging = SPARE_SETTINGS in plan.files
    titles = {entry.path: entry.title for entry in book.listed}
    notes = paragraphs(*_notes(origin, book, needs_merging))
    for document in documents:
        shared = {"title": titles[document.path]} if titles[document.path] else {}
        shared |= _as_front_matter(left, layout.pages[document.path])
        macros = hidden_macros(book.macros) if "macros" in left else ""
        end = notes if document is documents[0] else ""
        add_lecture(plan, document, survey, findings.named[document.path], shared, macros, end)
    _check_slugs(root, survey)
    plan.write(untouched=origin.root)
    if merge:
        (root / settings.FILE).write_bytes(merge.content)

    sources = [Source(layout.pages[path], layout.slug(path)) for path in paths]
    kept = ", ".join(f"`{key}`" for key in left if key not in (*_CARRIED, "contents"))
    added = f"Added settings to {settings.FILE}" + (f", and kept your {kept}." if kept else ".")
    return _summary(book, plan, sources, list(left_to_do(plan, sources)), added if merge else "")


def _add_settings(plan: Plan, table: dict[str, Any]) -> tuple[Merge | None, dict[str, Any]]:
    """The change to an existing settings file, and the settings that it will not have."""
    file = plan.root / settings.FILE
    if not os.path.lexists(file):
        plan.add(settings.FILE, as_toml(table))
        return None, {}
    # What would change the lectures that are here already goes into each new one instead.
    has_lectures = (plan.root / FOLDER).is_dir() and load_course(plan.root).sources
    withheld = {*_CARRIED} - {"seed"} if has_lectures else set()
    merge = merged(file, {key: value for key, value in table.items() if key not in withheld})
    left = {key: value for key, value in table.items() if not merge or key not in merge.settled}
    if "contents" in left:
        plan.add(SPARE_SETTINGS, as_toml({"contents": table["contents"]} if merge else table))
    return merge, left


def _read(origin: Origin, path: str, book: Book) -> Document:
    """One damaged notebook does not keep the others out."""
    try:
        return read_document(origin, path, book.dialect)
    except Failure as error:
        return Document(path, "jupyter", {}, (Cell("markdown", unconverted(str(error))),))


def _code_folders(findings: Findings) -> Iterator[str]:
    for page in findings.pages:
        yield from [findings.survey.book.code_folder or folder_of(page.path)] * bool(
            findings.named[page.path]
        )


def _settings(plan: Plan, survey: Survey, findings: Findings, home: str) -> dict[str, Any]:
    book = survey.book
    table = {**book.settings, "seed": SEED}
    if bibliography := bibliography_of(book.bibliographies, survey.origin):
        is_free = not os.path.lexists(plan.root / FOLDER / "references.bib")
        table["bibliography"] = f"{FOLDER}/{'references' if is_free else 'imported'}.bib"
        plan.add(table["bibliography"], bibliography)
    titles = {page.path: page.title for page in findings.pages}
    entries = book.entries if home else (replace(book.listed[0], children=()), *book.entries)
    table["contents"] = list(contents(entries, survey.layout, lambda path: titles.get(path, "")))
    optional = {"macros": book.macros and f"{book.macros}\n", "execute": dict(book.execute)}
    return table | {key: value for key, value in optional.items() if value}


def _as_front_matter(table: dict[str, Any], lecture: str) -> dict[str, Any]:
    keys: dict[str, Any] = {
        key: table[key] for key in ("seed", "solutions", "execute") if key in table
    }
    if "bibliography" in table:
        keys["bibliography"] = relative(table["bibliography"], folder_of(lecture))
    return keys


def _notes(origin: Origin, book: Book, needs_merging: bool) -> Iterator[str]:
    """What concerns the whole course, for the end of its first page."""
    addresses = (entry for entry in book.listed if entry.url)
    yield "\n".join(
        f"- [{escaping.text(each.title or each.url)}]{escaping.destination(each.url)}"
        for each in addresses
    )
    for entry in book.listed:
        if entry.path and not origin.has(entry.path):
            refusal = origin.refusal(entry.path) or "is a folder"
            yield unconverted(f"the table of contents lists `{entry.path}`, which {refusal}")
    for path in book.bibliographies:
        if not bibliography_of([path], origin):
            yield unconverted(
                f"the bibliography `{path}` {origin.refusal(path) or 'is not BibTeX'}"
            )
    if needs_merging:
        yield unconverted(f"move the settings in {SPARE_SETTINGS} to {settings.FILE}")


def _check_slugs(root: Path, survey: Survey) -> None:
    """`a.qmd` or `a/index.md` is in the way of `a.md`, though it has another name."""
    new = {survey.layout.slug(page).casefold(): path for page, path in survey.layout.pages.items()}
    for source in load_course(root).sources if (root / FOLDER).is_dir() else ():
        if source.slug.casefold() in new:
            raise UsageError(f"{source.path} exists already, so nothing was written.")


def _summary(
    book: Book, plan: Plan, sources: Sequence[Source], notes: Sequence[Problem], settings_line: str
) -> Summary:
    others = count(len(plan.files) - len(sources), "other file")
    lines = [f"Wrote {count(len(sources), 'page')} and {others} from this {book.kind}."]
    lines += filter(None, [settings_line])
    if load_course(plan.root).settings.strict_numbers:
        lines.append("`strict-numbers` is on, so each decimal typed in the prose needs a source.")
    if notes:
        pages = count(len({note.path for note in notes}), "page")
        more = (
            f" The first {_LONGEST_LIST} are above, and `build` lists all."
            if notes[_LONGEST_LIST:]
            else ""
        )
        lines.append(f"Left to do: {count(len(notes), 'thing')}, in {pages}.{more}")
    if any(b"echo: false" in each for each in plan.files.values() if isinstance(each, bytes)):
        lines.append(
            "A lecture that hides code offers no notebook, unless it has `notebook: true`."
        )
    lines.append("Stored outputs are not copied. Next, run `pin` to compute them, then `build`.")
    return Summary("\n".join(lines), notes[:_LONGEST_LIST])
