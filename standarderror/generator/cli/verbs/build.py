"""Run what changed, compare with the pins, write the site."""

import contextlib
import os
from dataclasses import replace
from pathlib import Path

from standarderror.generator.build.pipeline import LostArticle, Options, Pipeline
from standarderror.generator.build.progress import Progress
from standarderror.generator.build.records import Ledger, slowest_first
from standarderror.generator.build.store import Store
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.files import Digests, signature
from standarderror.generator.model.course import Course
from standarderror.generator.model.problems import Problem, UsageError, has_errors
from standarderror.generator.site.folder import OutputFolder
from standarderror.generator.site.model import RenderError


def build(course: Course, options: Options, out: Path) -> Summary:
    _check_destination(course.root, out)
    store = Store(course.root)
    ledger = store.get("ledger") or Ledger()
    digests = Digests(ledger.digests)
    pipeline = Pipeline(course, options, Progress(), digests)
    updated = Ledger(pipeline.still_valid(ledger.reviews), ledger.recipes)
    with contextlib.closing(pipeline):
        try:
            problems = _review_and_publish(pipeline, ledger, updated, out)
        except LostArticle:
            updated.reviews.clear()
            problems = _review_and_publish(pipeline, ledger, updated, out)

    updated.digests = digests.known
    if updated != ledger or pipeline.articles:
        updated.digests = {path: known for path, known in digests.known.items() if signature(path)}
        for path, article in pipeline.articles.items():
            store.put("articles", path, article)
        # A problem is looked into again each time: `check` or `pin` may have run the code since.
        reviews = {
            path: replace(review, dependencies=None) if has_errors(review.problems) else review
            for path, review in updated.reviews.items()
        }
        store.put("ledger", "", replace(updated, reviews=reviews))
        store.prune(source.path for source in course.sources)
    if has_errors(problems):
        return Summary(f"{errors(problems)}. The site is unchanged.", problems)
    lectures = count(sum(review.is_lecture for review in updated.reviews.values()), "lecture")
    place = os.path.relpath(out) if out.is_relative_to(Path.cwd()) else out
    return Summary(f"Built {lectures} in {place} ({pipeline.progress.runs} ran).", problems)


def _review_and_publish(
    pipeline: Pipeline, earlier: Ledger, ledger: Ledger, out: Path
) -> list[Problem]:
    stale = [source for source in pipeline.course.sources if source.path not in ledger.reviews]
    pipeline.anticipate(earlier.reviews[s.path] for s in stale if s.path in earlier.reviews)
    ledger.reviews |= pipeline.review(slowest_first(stale, earlier.reviews), afresh=False)
    problems = pipeline.problems(ledger.reviews)
    try:
        if has_errors(problems):
            return problems
        folder = OutputFolder(out, pipeline.course.root, pipeline.digests, pipeline.started_ns)
        recipes, obstacles = folder.publish(pipeline.plan(ledger.reviews), earlier.recipes)
    except RenderError as error:
        return [*problems, error.problem]
    if recipes != earlier.recipes:
        # A template that was edited meanwhile gives its parts other keys now.
        ledger.recipes = {
            part.key: recipes[part.key]
            for part in pipeline.plan(ledger.reviews)
            if part.key in recipes
        }
    return problems + obstacles


def _check_destination(root: Path, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file. The site needs a folder.")
    if out == root or any(out.is_relative_to(root / name) for name in ("lectures", "templates")):
        raise UsageError(f"{out} holds the course's sources. Give --out a folder of its own.")
