"""Finds a course's files. Runs on every build, so it reads no lecture and imports little."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from standarderror.generator.course.contents import key_of, place_lectures
from standarderror.generator.course.listing import list_files
from standarderror.generator.course.log import Log
from standarderror.generator.course.names import ENDINGS, FOLDER, PINS_ENDING, lecture_at, slug_of
from standarderror.generator.course.other_tools import PROJECT_FILE, hidden_by_other_tools
from standarderror.generator.course.parked import (
    find_orphans,
    has_code,
    parked_lectures,
    stray_findings,
)
from standarderror.generator.course.settings import load_settings
from standarderror.generator.course.spelling import suggestion
from standarderror.generator.course.toml_lines import FILE
from standarderror.generator.model.course import INTRODUCTION, Course, Source
from standarderror.generator.model.problems import Problem, UsageError

_UNUSABLE = re.compile(r"[\x00-\x1f\\\ud800-\udfff]")


def load_course(root: Path) -> Course:
    if not (root / FOLDER).is_dir():
        raise UsageError(
            f"there is no {FOLDER}/ folder in {root}. Go to your course, name it with --root, "
            "or start one with `init`."
        )
    settings, found = load_settings(root)
    problems = list(found)
    paths = sorted(list_files(root, [key_of(entry) for entry in settings.contents], problems))
    slugs = {
        path: slug for path in paths if not path.endswith(PINS_ENDING) and (slug := slug_of(path))
    }
    log = Log(FILE)
    places = place_lectures(settings.contents, slugs.values(), log)
    problems += log.in_order()
    listed = {slug.casefold() for slug in places}
    sources: dict[str, Source] = {}
    for path, slug in slugs.items():
        if "/" not in slug or slug.casefold() in listed:
            source = Source(path, slug)
            if problem := _clash(source, sources.get(slug.casefold())):
                problems.append(problem)
            else:
                sources[slug.casefold()] = source
    if not sources.keys() - {INTRODUCTION}:
        advice = (
            f"Write {FOLDER}/SLUG.md or {FOLDER}/SLUG/index.md, bring in a notebook with "
            "`import FILE`, or start a draft with:"
        )
        problems.append(
            Problem(FOLDER, 1, "this course has no lectures", advice, command=("new", "SLUG"))
        )
    ordered = tuple(sorted(sources.values(), key=lambda source: source.slug))
    built = {path for source in ordered for path in (source.path, source.pins_path)}
    others = [path for path in paths if path not in built]
    problems += hidden_by_other_tools(root, _project_files(root, ordered, others), settings)

    # A pin file beside an unlisted or parked lecture is no orphan: it may be needed again.
    owned = {Source(path, slugs[path]).pins_path for path in others if path in slugs}
    pins = {
        path: slug.casefold()
        for path in others
        if path.endswith(PINS_ENDING) and path not in owned
        if (slug := lecture_at(path.removesuffix(PINS_ENDING) + ".md", settings))
    }
    folders = {source.folder for source in ordered} - {FOLDER}
    parked = tuple(parked_lectures(root, others, folders, pins.values()))
    problems += _unlisted(root, parked)
    orphans = tuple(find_orphans(pins, ordered, parked, folders))
    problems += stray_findings(paths, parked)
    # A file beside an index.md may be included by it, so don't treat it as a parked lecture.
    own = {each.folder for each in ordered if slug_of(f"{each.folder}.md") == each.slug}
    parked = tuple(source for source in parked if source.folder not in own)
    return Course(root, settings, ordered, orphans, tuple(problems), parked, places)


def select(course: Course, names: Sequence[str]) -> tuple[Source, ...]:
    """The lectures that these slugs or paths name, in the course's order; all, given none."""
    by_slug = {source.slug.casefold(): source for source in course.sources}
    chosen = set()
    for name in names:
        slugs = (slug.casefold() for slug in _readings(course.root, name) if slug)
        source = next((by_slug[slug] for slug in slugs if slug in by_slug), None)
        if source is None:
            known = [source.slug for source in course.sources]
            typed = next(filter(None, list(_readings(course.root, name))[1:]), "")
            if "/" in typed:
                hint = f'Add "{typed}" to `contents` in {FILE}.'
            elif known:
                hint = suggestion(os.path.splitext(name)[0].removeprefix(f"{FOLDER}/"), known)
            else:
                hint = "The course has none."
            raise UsageError(f"there is no lecture `{name}`. {hint}")
        chosen.add(source)
    return tuple(source for source in course.sources if source in chosen or not names)


def _readings(root: Path, name: str) -> Iterator[str | None]:
    yield unicodedata.normalize("NFC", name)
    if any((root / FOLDER / f"{name}.{ending}").is_file() for ending in ENDINGS):
        yield slug_of(f"{FOLDER}/{name}.md")
    for folder in (Path.cwd(), root, root / FOLDER):
        # A lecture may be a link to a file elsewhere, so only its folder is resolved.
        path = (folder / name).parent.resolve() / (folder / name).name
        if path.is_relative_to(lectures := (root / FOLDER).resolve()) and path.exists():
            inside = f"{FOLDER}/{path.relative_to(lectures).as_posix()}"
            inside = inside.replace(".pins.toml", ".md")
            yield slug_of(inside) or slug_of(f"{inside}/index.md")


def _project_files(root: Path, sources: Iterable[Source], others: Iterable[str]) -> list[str]:
    """Other tools' settings in the folders that hold a lecture, at whatever depth."""
    folders = {FOLDER, *(source.folder for source in sources)}
    above = {str(each) for folder in folders for each in PurePosixPath(folder, "_").parents}
    beside = [path for path in others if path.rpartition("/")[0] in above] + os.listdir(root)
    return [path for path in beside if PROJECT_FILE.fullmatch(path.rpartition("/")[2])]


def _clash(source: Source, earlier: Source | None) -> Problem | None:
    slug = source.slug
    if slug.lower().partition("/")[0] in (INTRODUCTION, "index.html") and (
        slug != INTRODUCTION or source.folder != FOLDER
    ):
        message = f"a lecture cannot be called `{slug}`, which is the syllabus"
        advice = f"Rename it. The syllabus's introduction goes in {FOLDER}/index.md."
    elif earlier:
        message = f"two lectures have the slug `{slug}`: this one and {earlier.path}"
        advice = "Rename or remove one. Slugs that differ only in case count as the same."
    elif _UNUSABLE.search(slug):
        message = "this name is not UTF-8, or has a backslash or a control character"
        advice = "Rename the file."
    else:
        return None
    return Problem(source.path, 1, message, advice)


def _unlisted(root: Path, parked: Sequence[Source]) -> Iterator[Problem]:
    """A nested file with code was probably meant to be built."""
    for source in parked:
        if (slug := slug_of(source.path)) and has_code(root / source.path):
            advice = f'Add "{slug}" to `contents` in {FILE}. If it is data, prefix it with _.'
            message = "this file is not built as a lecture"
            yield Problem(source.path, 1, message, advice, warning=True)
