"""Run what changed, compare with the pins, write the site."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from standarderror.generator.build.driver import Driver, LostArticle
from standarderror.generator.build.flags import Flags
from standarderror.generator.build.records import BuildRecord
from standarderror.generator.build.store import Store
from standarderror.generator.cli.verbs.contents import what_is_where
from standarderror.generator.cli.verbs.destination import check_destination, usual_folder
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.files import signature
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.site.folder import OutputFolder, Recipes
from standarderror.generator.site.model import Part, RenderError


def build(course: Course, flags: Flags, out: Path | None) -> Summary:
    out = out or usual_folder(course.root)
    check_destination(course.root, out, is_teachers=flags.solutions)
    store = Store(course.root)
    driver = Driver(course, flags, store.last_build())
    with contextlib.closing(driver):
        try:
            problems, recipes = _publish(driver, driver.reuse(), out)
        except LostArticle:
            problems, recipes = _publish(driver, course.sources, out)
    _remember(driver, recipes, store)
    problems = driver.located(problems)
    if has_errors(problems):
        return Summary(f"{errors(problems)}. The site is unchanged.", problems)
    records = (driver.records[source.path] for source in course.sources)
    outlines = [record.outline for record in records if record.outline and record.is_lecture]
    lectures = count(sum(outline.state != "withheld" for outline in outlines), "lecture")
    place = os.path.relpath(out) if out.is_relative_to(Path.cwd()) else out
    built = f"Built {lectures} in {place} ({driver.progress.runs} ran)."
    return Summary("\n".join([*what_is_where(outlines), built]), problems)


def _publish(driver: Driver, stale: Sequence[Source], out: Path) -> tuple[list[Problem], Recipes]:
    earlier, validity = driver.earlier, driver.validity
    if modules := earlier.modules(stale):
        driver.runner.preload(modules)
    driver.update(stale, lambda lecture: driver.runner.start(lecture, validity))
    driver.survey()
    if has_errors(problems := driver.problems()):
        return problems, earlier.recipes
    folder = OutputFolder(out, driver.course.root, validity.digests, validity.started_ns)
    try:
        recipes, obstacles = folder.publish(_plan(driver, out), earlier.recipes)
    except RenderError as error:
        return [*problems, error.problem], earlier.recipes
    if recipes != earlier.recipes:
        # Plan again: if a template was edited meanwhile, its parts have other keys now.
        parts = _plan(driver, out)
        recipes = {part.key: recipes[part.key] for part in parts if part.key in recipes}
    return problems + obstacles, recipes


def _plan(driver: Driver, out: Path) -> list[Part]:
    # So that `git add` cannot put the teacher's copy in the course's repository by accident.
    is_ignored = driver.flags.solutions and out.is_relative_to(driver.course.root)
    return driver.plan() + [Part("ignore", lambda: {".gitignore": b"*\n"})] * is_ignored


def _remember(driver: Driver, recipes: Recipes, store: Store) -> None:
    known = driver.validity.digests.known
    if not driver.articles and BuildRecord(driver.records, recipes, known) == driver.earlier:
        return
    for path, article in driver.articles.items():
        store.put("articles", path, article)
    # An error is looked into again each time: `check` or `pin` may have run the code since.
    records = {
        path: replace(record, dependencies=None) if has_errors(record.problems) else record
        for path, record in driver.records.items()
    }
    digests = {path: each for path, each in known.items() if signature(path)}
    store.keep_build(BuildRecord(records, recipes, digests))
    store.prune(records)
