"""Finds a course's files. Runs on every build, so it reads no lecture and imports little."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from standarderror.generator.course.ignore import is_ignored
from standarderror.generator.course.names import FOLDER, PARKED, PINS_ENDING, slug_of, slug_of_pins
from standarderror.generator.course.other_tools import PROJECT_FILE, hidden_by_other_tools
from standarderror.generator.course.parked import has_code, parked_lectures
from standarderror.generator.course.settings import load_settings
from standarderror.generator.course.spelling import suggestion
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
    paths = sorted(_files(root, FOLDER, problems))
    sources: dict[str, Source] = {}
    for path in paths:
        if not path.endswith(PINS_ENDING) and (slug := slug_of(path)):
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
    folders = {FOLDER, *(source.folder for source in sources.values())}
    owned = {path for source in sources.values() for path in (source.path, source.pins_path)}
    others = [path for path in paths if path not in owned]
    beside = [path for path in others if path.rpartition("/")[0] in folders] + os.listdir(root)
    projects = (path for path in beside if PROJECT_FILE.fullmatch(path.rpartition("/")[2]))
    problems += hidden_by_other_tools(root, projects)

    unowned = {path: slug.casefold() for path in others if (slug := slug_of_pins(path))}
    parked = tuple(parked_lectures(root, others, folders, set(unowned.values())))
    problems += _misplaced(root, parked)
    # Where a lecture has the same slug as a parked copy, the pins are the lecture's.
    waiting = {source.slug.casefold() for source in parked} - sources.keys()
    orphans = tuple(path for path, slug in unowned.items() if slug not in waiting)
    ordered = tuple(sorted(sources.values(), key=lambda source: source.slug))
    return Course(root, settings, ordered, orphans, tuple(problems), parked)


def select(course: Course, names: Sequence[str]) -> tuple[Source, ...]:
    """The lectures that these slugs or paths name, in the course's order; all, given none."""
    by_slug = {source.slug.casefold(): source for source in course.sources}
    chosen = set()
    for name in names:
        slugs = (slug.casefold() for slug in _readings(course.root, name) if slug)
        source = next((by_slug[slug] for slug in slugs if slug in by_slug), None)
        if source is None:
            known = [source.slug for source in course.sources]
            hint = suggestion(Path(name).stem, known) if known else "The course has none."
            raise UsageError(f"there is no lecture `{name}`. {hint}")
        chosen.add(source)
    return tuple(source for source in course.sources if source in chosen or not names)


def _readings(root: Path, name: str) -> Iterator[str | None]:
    yield unicodedata.normalize("NFC", name)
    for folder in (Path.cwd(), root, root / FOLDER):
        # A lecture may be a link to a file elsewhere, so only its folder is resolved.
        path = (folder / name).parent.resolve() / (folder / name).name
        if path.is_relative_to(lectures := (root / FOLDER).resolve()) and path.exists():
            inside = f"{FOLDER}/{path.relative_to(lectures).as_posix()}"
            inside = inside.replace(".pins.toml", ".md")
            yield slug_of(inside) or slug_of(f"{inside}/index.md")


def _files(root: Path, folder: str, problems: list[Problem]) -> Iterator[str]:
    """The files of `lectures/` and its folders. A parked folder may hold lectures' folders."""
    is_parked = folder.startswith(f"{FOLDER}/{PARKED}")
    try:
        with os.scandir(root / folder) as listing:
            entries = sorted((entry.name, entry.is_dir()) for entry in listing)
    except OSError as error:
        if not is_parked:
            message = f"cannot list this folder: {error.strerror}"
            problems.append(Problem(folder, 1, message, "Make it readable."))
        return
    for name, is_folder in entries:
        if is_ignored(name):
            continue
        if not is_folder:
            yield f"{folder}/{name}"
        elif folder.count("/") < (2 if is_parked else 1):
            yield from _files(root, f"{folder}/{name}", problems)


def _clash(source: Source, earlier: Source | None) -> Problem | None:
    slug = source.slug
    if slug.lower() in (INTRODUCTION, "index.html") and (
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


def _misplaced(root: Path, parked: Sequence[Source]) -> Iterator[Problem]:
    """A file with code in a folder that has no index.md was probably meant to be built."""
    advice = f"Move it to {FOLDER}/, or call it index.md. If it is data, prefix it with _."
    for source in parked:
        name = source.path.rpartition("/")[2]
        on_purpose = f"/{PARKED}" in source.path or not slug_of(f"{FOLDER}/{name}")
        if not on_purpose and has_code(root / source.path):
            message = "this file is not built as a lecture"
            yield Problem(source.path, 1, message, advice, warning=True)
