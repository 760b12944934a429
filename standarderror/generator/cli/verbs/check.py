"""Run everything afresh and fail on all that `build` fails on, writing no site and no pins."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from standarderror.generator.build.pipeline import Options, Pipeline
from standarderror.generator.build.progress import Progress
from standarderror.generator.build.records import Ledger, Review, slowest_first
from standarderror.generator.build.store import Store
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.course.discover import select
from standarderror.generator.files import Digests
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.problems import has_errors
from standarderror.generator.site.model import RenderError


def check(
    course: Course, options: Options, names: Sequence[str], shard: tuple[int, int]
) -> Summary:
    """`shard` is (I, N): of the lectures in order of path, every Nth from the Ith."""
    named = set(select(course, names) if names else ())
    chosen = sorted(named or course.sources, key=lambda each: each.path)[shard[0] - 1 :: shard[1]]
    store = Store(course.root)
    ledger = store.get("ledger") or Ledger()
    pipeline = Pipeline(course, options, Progress(), Digests())
    with contextlib.closing(pipeline):
        reviews = pipeline.review(slowest_first(chosen, ledger.reviews), afresh=True, named=named)
    others = {
        source.path: _outline_only(pipeline, source)
        for source in course.sources
        if source.path not in reviews
    }
    problems = [each for each in pipeline.problems(reviews | others) if each.path not in others]
    if not has_errors(problems):
        try:
            for part in pipeline.plan(reviews | others):
                if not part.late:
                    part.make()
        except RenderError as error:
            problems.append(error.problem)

    # The fresh runs are in the cache now. What a build concluded from older ones may be wrong.
    doubtful = {path for path, review in reviews.items() if has_errors(review.problems)}
    if doubtful & ledger.reviews.keys():
        kept = {path: each for path, each in ledger.reviews.items() if path not in doubtful}
        store.put("ledger", "", replace(ledger, reviews=kept))
    if has_errors(problems):
        return Summary(f"{errors(problems)}.", problems)
    checked = sum(review.is_lecture for review in reviews.values())
    return Summary(f"Checked {count(checked, 'lecture')}: every result matches its pin.", problems)


def _outline_only(pipeline: Pipeline, source: Source) -> Review:
    """Enough of a lecture that is not being checked to test the links to it."""
    lecture = pipeline.parse(source)
    return (
        pipeline.leave_out(lecture) if pipeline.hides(lecture) else pipeline.conclude(lecture, None)
    )
