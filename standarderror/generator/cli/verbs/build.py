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
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.files import signature
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.problems import Problem, UsageError, has_errors
from standarderror.generator.site.folder import OutputFolder, Recipes
from standarderror.generator.site.model import RenderError


def build(course: Course, flags: Flags, out: Path) -> Summary:
    _check_destination(course.root, out)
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
    lectures = count(sum(record.is_lecture for record in driver.records.values()), "lecture")
    place = os.path.relpath(out) if out.is_relative_to(Path.cwd()) else out
    return Summary(f"Built {lectures} in {place} ({driver.progress.runs} ran).", problems)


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
        recipes, obstacles = folder.publish(driver.plan(), earlier.recipes)
    except RenderError as error:
        return [*problems, error.problem], earlier.recipes
    if recipes != earlier.recipes:
        # Plan again: if a template was edited meanwhile, its parts have other keys now.
        recipes = {part.key: recipes[part.key] for part in driver.plan() if part.key in recipes}
    return problems + obstacles, recipes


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


def _check_destination(root: Path, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file. The site needs a folder.")
    if out == root or any(out.is_relative_to(root / name) for name in ("lectures", "templates")):
        raise UsageError(f"{out} holds the course's sources. Give --out a folder of its own.")
